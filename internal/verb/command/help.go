package command

import (
	"flag"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
)

func (a App) help(out io.Writer, verbs []Verb) {
	if a.About != "" {
		fmt.Fprintf(out, "%s\n\n", a.About)
	}
	fmt.Fprintf(out, "Usage: %s VERB%s [flags]\n\nVerbs:\n", a.Name, a.fileWord())
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for _, v := range verbs {
		fmt.Fprintf(table, "  %s\t%s\n", v.Name, v.Summary)
	}
	_ = table.Flush()
	if a.Game == nil {
		fmt.Fprintf(out, "\nFILE ends in %s.\n", strings.Join(a.extensions(), ", "))
	}
	fmt.Fprint(out, "\nExamples:\n")
	for _, v := range verbs {
		if len(v.Examples) > 0 {
			fmt.Fprintln(out, a.example(v, v.Examples[0]))
		}
	}
	fmt.Fprintf(out, "\n%s VERB --help lists a verb's flags. Exit status: 0 success, 1 a check found a difference, 2 an error.\n", a.Name)
}

func (a App) verbHelp(out io.Writer, v Verb, flags *flag.FlagSet) {
	args := a.fileWord()
	if v.Plain {
		args = strings.TrimRight(" "+v.Args, " ")
	}
	fmt.Fprintf(out, "%s\n\nUsage: %s %s%s [flags]\n\n", v.Summary, a.Name, v.Name, args)
	aliases := map[string]string{}
	flags.VisitAll(func(f *flag.Flag) {
		if name, ok := strings.CutPrefix(f.Usage, aliasPrefix); ok {
			aliases[name] += ", " + dashed(f.Name)
		}
	})
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	flags.VisitAll(func(f *flag.Flag) {
		if strings.HasPrefix(f.Usage, aliasPrefix) || f.Usage == hiddenUsage {
			return
		}
		value, help := flag.UnquoteUsage(f)
		if f.DefValue != "" && f.DefValue != "false" && f.DefValue != "0" {
			help += " (default " + f.DefValue + ")"
		}
		fmt.Fprintf(table, "  %s%s %s\t%s\n", dashed(f.Name), aliases[f.Name], strings.ToUpper(value), help)
	})
	_ = table.Flush()
	if len(v.Examples) > 0 {
		fmt.Fprint(out, "\nExamples:\n")
	}
	for _, example := range v.Examples {
		fmt.Fprintln(out, a.example(v, example))
	}
}

func (a App) fileWord() string {
	if a.Game == nil {
		return " FILE"
	}
	return ""
}

func (a App) example(v Verb, line string) string {
	if !v.Plain {
		line = strings.Replace(line, " FILE", a.fileWord(), 1)
	}
	return "  " + a.Name + " " + line
}
