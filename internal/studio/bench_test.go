//go:build !release

package studio

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/retake-engine/retake/internal/dev/browser"
	"github.com/retake-engine/retake/internal/dev/testenv"
)

// BenchmarkPreview times a change in Chromium until its preview plays, and then the command that the page shows for it.
func BenchmarkPreview(b *testing.B) {
	const fighter = "\n[[fighter]]\nweapon = %q\n"
	pair := fmt.Sprintf("rules = 2\n"+fighter+fighter, "sword", "bow")
	cup := "format = 'knockout'\ntries = 10\n" + pair + strings.Repeat(fmt.Sprintf(fighter, "spear")+fmt.Sprintf(fighter, "gun"), 3)
	for _, c := range []struct{ name, look, text string }{
		{"pixel-duel", "", pair}, {"smooth-duel", "smooth = true", pair}, {"pixel-cup", "", cup},
	} {
		b.Run(c.name, func(b *testing.B) {
			testenv.Heavy(b)
			s := start(b)
			must(b, s.folder.write(duel.Name, "portrait = true\n"+c.look+"\n"+c.text))
			p := browser.Chromium(b, s.server.URL)
			p.Await(".current video", "e.currentTime > 0")
			var page, command []float64
			for b.Loop() {
				p.Click(id("fighter[0].name"))
				p.Type("a")
				began := time.Now()
				p.Type("\r")
				p.Await(".current video", "e.currentTime > 0")
				page = append(page, time.Since(began).Seconds())

				// A mistake stops the preview and the counting, which would slow the command.
				line := "ebb render --match copy.toml -o out.mp4"
				must(b, s.folder.write("copy.toml", textOf(b, s, duel.Name)))
				p.Enter(id("fighter[0].hp"), "0")
				p.Await("#show-mistake", "true")
				began = time.Now()
				runIn(b, s.folder.dir, line)
				command = append(command, time.Since(began).Seconds())
				p.Enter(id("fighter[0].hp"), "100")
				p.Await(".current video", "e.currentTime > 0")
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(median(page), "s-preview")
			b.ReportMetric(median(command), "s-render")
			b.ReportMetric(median(page)/median(command), "ratio")
		})
	}
}

func median(all []float64) float64 { return slices.Sorted(slices.Values(all))[len(all)/2] }
