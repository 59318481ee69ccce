// Package shots takes a game's screenshots, checks them against baselines and
// against each other, and explains each failure in text, JSON, a diff image and
// a web page. It compares any two pictures or folders in the same way.
//
// It imports session and what is below it.
package shots

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/retake-engine/retake/internal/base/atomicfile"
	"github.com/retake-engine/retake/internal/session"
	"github.com/retake-engine/retake/internal/verb/shots/diff"
)

// DefaultWarmup is the usual warm-up, in frames.
const DefaultWarmup = 10

// Options says which shots to take and what to do with them.
type Options struct {
	// Table is the path of a shot table. Empty means the game's own.
	Table string
	// Warmup is how many frames come before a shot that names no tick.
	Warmup int
	// Dir is the folder to write to.
	Dir string
	// OnlyOnFailure leaves Dir alone if all is well, but for removing what an earlier run wrote.
	OnlyOnFailure bool
	// Baseline is the folder to compare with, if any. Update makes it match the shots.
	Baseline string
	Update   bool
	Slack    diff.Slack
	// Show, if set, passes the frames through a window.
	Show  func([]*image.RGBA) ([]*image.RGBA, error)
	Debug bool
	// Jobs is the number of workers. Zero means one for each core.
	Jobs int
}

// Run takes and checks the shots. A failed check is in the report, and is not an error.
func Run(ctx context.Context, s *session.Session, o Options) (*Report, error) {
	var t table
	var err error
	if o.Table == "" {
		t = gameTable(ctx, s)
	} else if t, err = readTable(session.NewFiles(), filepath.ToSlash(o.Table)); err != nil {
		return nil, err
	}
	if err := t.check(s.Size(), s.Density(), s.Spec().Modes); err != nil {
		return nil, err
	}
	var baselines []string
	if o.Baseline != "" {
		if sameFolder(o.Baseline, o.Dir) {
			return nil, fmt.Errorf("%s cannot hold both the baselines and the new shots; choose another folder with -o", o.Dir)
		}
		if baselines, err = list(o.Baseline); err != nil {
			return nil, err
		}
	}
	photos, err := shoot(ctx, s, t, o)
	if err != nil {
		return nil, err
	}
	r := &Report{Shots: make([]Entry, len(photos))}
	err = each(ctx, len(photos), o.Jobs, func(i int) (err error) {
		p := photos[i]
		if o.Baseline != "" {
			p.unshown = nil // the baseline is the judge of the window too
		}
		r.Shots[i] = Entry{Label: p.Label, Status: Taken, Failures: p.selfCheck(photos[max(0, t.find(p.SameAs))])}
		if o.Baseline == "" {
			return nil
		}
		return r.Shots[i].judge(p, slices.Contains(baselines, shotName(p.Label)), o)
	})
	if err != nil {
		return nil, err
	}
	r.addLeftOvers(baselines, o)
	if o.Update {
		if err := r.update(photos); err != nil {
			return nil, err
		}
	}
	return r, r.save(ctx, s, photos, o)
}

// judge compares a shot with its baseline. Under Update it only marks one that is to be accepted.
func (e *Entry) judge(p photo, exists bool, o Options) error {
	e.Baseline = filepath.Join(o.Baseline, shotName(p.Label))
	accept := o.Update && len(e.Failures) == 0 // a shot that fails its own checks never becomes a baseline
	var want diff.Picture
	var err error
	if exists {
		want, err = diff.Read(session.NewFiles(), filepath.ToSlash(e.Baseline))
	}
	switch got := diff.Frame(p.picture); {
	case accept && (!exists || err != nil || !diff.Compare(want, got, diff.Slack{}).Exact()):
		e.Status = Updated
	case err != nil:
		return err
	case !exists:
		e.Status = Missing
		e.Failures = append(e.Failures, Failure{Check: baselineCheck, Message: "it has no baseline, " + e.Baseline, got: encode(p.picture)})
	default:
		e.compare(want, got, o.Slack)
	}
	return nil
}

func (r *Report) addLeftOvers(baselines []string, o Options) {
	for _, name := range baselines {
		if slices.ContainsFunc(r.Shots, func(e Entry) bool { return shotName(e.Label) == name }) {
			continue
		}
		path := filepath.Join(o.Baseline, name)
		label, ok := baselineLabel(path)
		if !ok {
			continue
		}
		e := Entry{Label: label, Status: Removed, Baseline: path}
		if !o.Update {
			e.Status, e.Failures = LeftOver, []Failure{{Check: baselineCheck, Message: "no shot has the baseline " + path, want: preview(path)}}
		}
		r.Shots = append(r.Shots, e)
	}
}

// preview returns a picture as a PNG file for the page, or nil if it cannot be read.
func preview(path string) []byte {
	p, err := diff.Read(session.NewFiles(), filepath.ToSlash(path))
	if err != nil {
		return nil
	}
	return encode(p.Image())
}

// update carries out what the statuses say. It goes backwards, so that left-overs
// go first: where case is ignored, one of them may share its file with a new baseline.
func (r *Report) update(photos []photo) error {
	for i, e := range slices.Backward(r.Shots) {
		var err error
		switch e.Status {
		case Removed:
			err = atomicfile.Explain(e.Baseline, os.Remove(e.Baseline))
		case Updated:
			err = store(e.Baseline, encode(photos[i].picture))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *Report) save(ctx context.Context, s *session.Session, photos []photo, o Options) error {
	out := &output{dir: o.Dir}
	if !o.OnlyOnFailure || r.failed() > 0 {
		files := make([][]byte, 1+len(photos))
		err := each(ctx, len(files), o.Jobs, func(i int) error {
			if i == 0 {
				files[i] = encode(contactSheet(s, photos, r.Shots))
			} else {
				files[i] = encode(photos[i-1].picture)
			}
			return nil
		})
		if err != nil {
			return err
		}
		r.Dir, r.Sheet = o.Dir, out.addPNG(sheetName, files[0])
		for i, p := range photos {
			r.Shots[i].Path = out.addPNG(shotName(p.Label), files[1+i])
		}
	}
	r.explain(out, wording{title: strings.Join(append([]string{subject(s)}, s.Chosen()...), ", "), want: "Expected", got: "Now", hasBaselines: true})
	return out.write(signed, func(path string) bool { return s.Reads(path) || atomicfile.Same(path, o.Table) })
}

func subject(s *session.Session) string {
	return fmt.Sprintf("%s, seed %d", s.Spec().Name, s.Script().Seed)
}

// each calls f for 0 to n-1 on several workers, and returns the error of the lowest number.
func each(ctx context.Context, n, jobs int, f func(i int) error) error {
	if jobs == 0 {
		jobs = runtime.GOMAXPROCS(0)
	}
	errs := make([]error, n)
	var workers sync.WaitGroup
	for first := range min(jobs, n) {
		workers.Go(func() {
			for i := first; i < n && ctx.Err() == nil; i += jobs {
				errs[i] = f(i)
			}
		})
	}
	workers.Wait()
	return cmp.Or(ctx.Err(), cmp.Or(errs...))
}
