//go:build !release

package command

import (
	"io"
	"time"

	"github.com/schollz/progressbar/v3"
)

type progressBar struct {
	bar   *progressbar.ProgressBar
	label string
	shown bool
}

func (p *progressBar) show(out io.Writer, label string, done, total int) {
	if p.label != label {
		p.label = label
		p.bar = progressbar.NewOptions(total, progressbar.OptionSetWriter(out), progressbar.OptionSetDescription(label),
			progressbar.OptionSetPredictTime(true), progressbar.OptionSetWidth(30), progressbar.OptionThrottle(80*time.Millisecond))
	}
	_ = p.bar.Set(done)
	p.shown = true
}

func (p *progressBar) erase() {
	if p.shown {
		_ = p.bar.Clear()
		p.shown = false
	}
}
