package shots

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/retake-engine/retake/internal/base/fault"
	"github.com/retake-engine/retake/internal/verb/shots/diff"
)

// Status says how a picture stands to its baseline.
type Status string

// The statuses.
const (
	Taken    Status = "taken"     // there was no baseline to compare with
	Same     Status = "same"      // exactly
	Close    Status = "close"     // within the slack
	Changed  Status = "changed"   // beyond it
	Missing  Status = "missing"   // it has no baseline
	LeftOver Status = "left-over" // a baseline has no picture
	Updated  Status = "updated"   // it became the baseline
	Removed  Status = "removed"   // a left-over baseline was deleted
)

// Report is all that a run of shots or diff found. It is also what --json prints.
type Report struct {
	Passed bool    `json:"passed"`
	Shots  []Entry `json:"shots"`
	// The paths of what else was written.
	Dir   string `json:"dir,omitempty"`
	Sheet string `json:"contact_sheet,omitempty"`
	Page  string `json:"report,omitempty"`
}

// Entry is one picture.
type Entry struct {
	Label    string    `json:"label"`
	Status   Status    `json:"status"`
	Path     string    `json:"path,omitempty"`
	Baseline string    `json:"baseline,omitempty"`
	Failures []Failure `json:"failures,omitempty"`
	// Allowed is the difference that a Close picture has.
	Allowed *diff.Result `json:"allowed,omitempty"`
}

// Failure is one reason why a picture did not pass.
type Failure struct {
	// Check is "baseline", "window", or the key of a check in the table.
	Check   string `json:"check"`
	Message string `json:"message"`
	*diff.Result
	Image string `json:"diff,omitempty"` // the path of the diff image

	want, got, marked []byte // PNG files, each of which may be nil
}

const baselineCheck = "baseline"

func mismatch(check, message string, want, got diff.Picture, slack diff.Slack, r diff.Result) Failure {
	return Failure{
		Check: check, Message: strings.TrimPrefix(message+": "+r.String(), ": "), Result: &r,
		want: encode(want.Image()), got: encode(got.Image()), marked: encode(diff.Draw(want, got, slack, r.Box)),
	}
}

func (f Failure) hint() string {
	if f.Result == nil {
		return ""
	}
	return f.Hint.Text
}

// compare sets the entry's status from its two pictures.
func (e *Entry) compare(want, got diff.Picture, slack diff.Slack) {
	switch r := diff.Compare(want, got, slack); {
	case r.Exact():
		e.Status = Same
	case r.Pass:
		e.Status, e.Allowed = Close, &r
	default:
		e.Status, e.Failures = Changed, append(e.Failures, mismatch(baselineCheck, "", want, got, slack, r))
	}
}

// explain settles whether the report passed and, if not, adds the diff images and the page to out.
func (r *Report) explain(out *output, words wording) {
	if r.Passed = r.failed() == 0; r.Passed {
		return
	}
	for _, e := range r.Shots {
		for i, f := range e.Failures {
			if f.marked == nil {
				continue
			}
			name := strings.TrimSuffix(strings.Map(safeRune, e.Label), ".png")
			name = strings.ToValidUTF8(name[max(0, len(name)-maxLabelBytes):], "")
			if f.Check != baselineCheck {
				name += "." + f.Check
			}
			e.Failures[i].Image = out.addPNG("diff_"+name+".png", f.marked)
		}
	}
	r.Dir, r.Page = out.dir, out.add(pageName, r.page(words))
}

func (r *Report) failed() (n int) {
	for _, e := range r.Shots {
		if len(e.Failures) > 0 {
			n++
		}
	}
	return n
}

func (r *Report) verdict() string {
	return fmt.Sprintf("%d of %s failed", r.failed(), pictures(len(r.Shots)))
}

func pictures(n int) string {
	if n == 1 {
		return "1 picture"
	}
	return fmt.Sprintf("%d pictures", n)
}

// Acceptable reports whether updating the baselines would mend a failure.
func (r *Report) Acceptable() bool {
	return slices.ContainsFunc(r.Shots, func(e Entry) bool { return len(e.Failures) > 0 && e.Failures[0].Check == baselineCheck })
}

// Err returns a fault.Difference, unless the report passed.
func (r *Report) Err() error {
	if r.Passed {
		return nil
	}
	return fault.Differs("%s; see %s", r.verdict(), r.Page)
}

// Print writes a line for each picture, or only for each that failed, and the reasons.
func (r *Report) Print(w io.Writer, onlyFailures bool) {
	const line = "%-9s %s\n"
	for _, e := range r.Shots {
		switch {
		case len(e.Failures) > 0:
			fmt.Fprintf(w, line, "FAILED", e.Label)
		case onlyFailures:
		case e.Allowed != nil:
			fmt.Fprintf(w, line, e.Status, e.Label+": "+e.Allowed.String())
		case e.Status == Taken:
			fmt.Fprintf(w, line, e.Status, e.Path)
		case e.Status == Updated || e.Status == Removed:
			fmt.Fprintf(w, line, e.Status, e.Baseline)
		default:
			fmt.Fprintf(w, line, e.Status, e.Label)
		}
		for _, f := range e.Failures {
			fmt.Fprintf(w, line, "", f.Message)
			if f.hint() != "" {
				fmt.Fprintf(w, line, "", "hint: "+f.hint())
			}
			if f.Image != "" {
				fmt.Fprintf(w, line, "", "diff: "+f.Image)
			}
		}
	}
	if r.Sheet != "" && !onlyFailures {
		fmt.Fprintf(w, line, "sheet", r.Sheet)
	}
}
