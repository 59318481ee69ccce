// Package render turns a session into a video, frames or sound, with its take.
//
// A first pass simulates without cosmetics, for the length and a state hash for
// each group of frames. Then workers each own a run, advance it to their next
// group, and draw and encode that, while one of them first makes the sound.
// They help with that when no group is left.
//
// It imports session, the encoders and what is below them.
package render

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/base/atomicfile"
	"github.com/retake-engine/retake/internal/base/crew"
	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/engine/take"
	"github.com/retake-engine/retake/internal/session"
)

// Limits on the size of a picture.
const (
	MaxScale = 64
	maxSide  = 16384
)

const defaultTail = 2.0 // seconds

// Options shapes a render. capture.RenderOptions documents the fields.
type Options struct {
	Path        string
	From, To    float64
	Tail        float64
	FPS         int
	Scale       int
	Encoder     string
	Quality     string
	MaxSize     int64
	Thumbnail   string
	Description string
	Debug       bool
	Jobs        int
	Progress    func(done, total int)
}

// Result says what was written, and is what --json prints.
type Result struct {
	Path    string  `json:"path"`
	Take    string  `json:"take,omitempty"`
	Seed    uint64  `json:"seed"`
	Seconds float64 `json:"seconds"`
	Bytes   int64   `json:"bytes"`
	Width   int     `json:"width,omitempty"`
	Height  int     `json:"height,omitempty"`
	FPS     int     `json:"fps,omitempty"`
	Frames  int     `json:"frames,omitempty"`
}

// job is one render in progress.
type job struct {
	// isMovie says that it is of a kind that is uploaded.
	isMovie bool
	Options
	session *session.Session
	kind    kind
	plan    plan
	helpers *crew.Crew // the workers that are free to help with the sound

	// The files are unfinished until commit. A folder of frames has no file.
	file, thumbnailFile, descriptionFile *atomicfile.File
	folder                               *frameFolder
	// takePath is the take's usual name, which another file may keep.
	takePath string
	take     *take.Take
	// unnamed says that we chose Path, so it must replace nothing. Claimed is the empty files that hold names for the outputs.
	unnamed bool
	claimed []string

	mu         sync.Mutex
	framesDone int
}

// Check finds all that is wrong with the options and the outputs, and leaves nothing behind.
func Check(s *session.Session, o Options) error {
	j := &job{Options: o, session: s}
	defer j.discard()
	return j.prepare()
}

// Render writes the output, and its take beside it.
func Render(ctx context.Context, s *session.Session, o Options) (Result, error) {
	j := &job{Options: o, session: s}
	defer j.discard()
	if err := j.prepare(); err != nil {
		return Result{}, err
	}
	if s.Smooth() {
		defer collectSooner()()
	}
	var err error
	if j.plan, err = makePlan(ctx, s, j.Options); err != nil {
		return Result{}, err
	}
	if err := j.kind.write(ctx, j); err != nil {
		return Result{}, atomicfile.Explain(j.Path, err)
	}
	if err := j.writeDescription(ctx); err != nil {
		return Result{}, err
	}
	if j.thumbnailFile != nil {
		if err := j.writeThumbnail(); err != nil {
			return Result{}, atomicfile.Explain(j.Thumbnail, err)
		}
	}
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	return j.commit()
}

func (o *Options) settle() error {
	const longest = take.MaxTicks / loop.TickRate
	o.FPS, o.Jobs, o.Encoder = cmp.Or(o.FPS, 60), cmp.Or(o.Jobs, runtime.GOMAXPROCS(0)), asset.Fold(o.Encoder)
	o.Quality = asset.Fold(o.Quality)
	switch {
	case o.Quality != "" && !slices.Contains(Qualities, o.Quality):
		return asset.Unknown("--quality", o.Quality, Qualities)
	case o.MaxSize < 0:
		return fmt.Errorf("--max-size %d is less than 0", o.MaxSize)
	case o.FPS < 1 || loop.TickRate%o.FPS != 0:
		return fmt.Errorf("--fps %d is not a divisor of 120", o.FPS)
	case o.Scale < 0 || o.Scale > MaxScale:
		return fmt.Errorf("--scale %d is not from 1 to %d", o.Scale, MaxScale)
	case o.Jobs < 1:
		return fmt.Errorf("--jobs %d is less than 1", o.Jobs)
	case !(o.From >= 0 && o.From <= longest && o.To >= 0 && o.To <= longest && o.Tail <= longest):
		return fmt.Errorf("--from, --to and --tail must be from 0 to %d seconds", longest)
	case o.To != 0 && o.frameAt(o.To) <= o.frameAt(o.From):
		return fmt.Errorf("--to %g must be at least one frame after --from %g", o.To, o.From)
	}
	return nil
}

func (j *job) prepare() (err error) {
	if err := j.settle(); err != nil {
		return err
	}
	if j.unnamed = j.Path == ""; j.unnamed {
		j.Path = j.session.FileStem() + ".mp4"
	}
	if j.session.Smooth() { // the game is drawn large, so nothing is left to enlarge
		j.session, j.Scale = j.session.WithDensity(j.Scale), 1
	}
	if err := j.chooseKind(); err != nil {
		return err
	}
	if !j.kind.ours && (j.Quality != "" || j.MaxSize != 0) {
		return fmt.Errorf("--quality and --max-size need the built-in encoder, which writes .mp4; leave them out for %s", j.Path)
	}
	j.Quality = cmp.Or(j.Quality, "good")
	if size := j.session.PictureSize().Mul(j.Scale); max(size.X, size.Y) > maxSide {
		return fmt.Errorf("--scale %d would give %dx%d; the limit is %d on a side", j.Scale*j.session.Density(), size.X, size.Y, maxSide)
	}
	if j.kind.folder {
		j.takePath = takeBesideFolder(j.Path)
		j.folder, err = newFrameFolder(j.Path)
	} else {
		j.takePath = strings.TrimSuffix(j.Path, filepath.Ext(j.Path)) + ".json"
		j.file, err = j.session.Create(j.Path)
	}
	if err != nil {
		return err
	}
	if j.folder != nil { // its take goes in the folder above, which nothing has written to yet
		probe, err := atomicfile.Create(filepath.Join(filepath.Dir(j.takePath), atomicfile.TempPrefix+"take"))
		if err != nil {
			return fmt.Errorf("cannot write the take %s: its folder is read-only", j.takePath)
		}
		probe.Discard()
	}
	if err := j.prepareDescription(); err != nil {
		return err
	}
	if j.Thumbnail == "" {
		return nil
	}
	if !strings.EqualFold(filepath.Ext(j.Thumbnail), ".png") {
		return fmt.Errorf("--thumbnail %s: the name must end in .png", j.Thumbnail)
	}
	j.thumbnailFile, err = j.session.Create(j.Thumbnail)
	return err
}

func (j *job) discard() {
	for _, f := range []*atomicfile.File{j.descriptionFile, j.thumbnailFile, j.file} {
		if f != nil {
			f.Discard()
		}
	}
	if j.folder != nil {
		j.folder.discard()
	}
	for _, name := range j.claimed {
		_ = os.Remove(name)
	}
}

func (j *job) advance(frames int) {
	if j.Progress == nil {
		return
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	j.framesDone += frames
	j.Progress(j.framesDone, j.plan.frames)
}
