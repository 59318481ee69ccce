package render

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/retake-engine/retake/internal/base/atomicfile"
	"github.com/retake-engine/retake/internal/engine/take"
)

// commit puts the outputs in place. The main one goes last, so that it vouches for the
// others; if it cannot take its name, they go back to what they were.
func (j *job) commit() (r Result, err error) {
	j.noteLength()
	r = Result{Seed: j.take.Seed, Seconds: float64(j.plan.frames) / float64(j.FPS)}
	if !j.kind.soundOnly {
		size := j.session.PictureSize().Mul(j.Scale)
		if j.kind.padded {
			size.X, size.Y = (size.X+1)&^1, (size.Y+1)&^1
		}
		r.Width, r.Height, r.FPS, r.Frames = size.X, size.Y, j.FPS, j.plan.frames
		j.take.Video = &take.Video{Width: r.Width, Height: r.Height, FPS: r.FPS, Frames: r.Frames, FirstFrame: j.plan.first}
	}
	if j.folder != nil {
		r.Path, r.Bytes = j.Path, j.folder.bytes.Load()
		r.Take, err = j.place(func() error { return j.folder.commit(j.plan.frames) })
		return r, err
	}
	info, err := os.Stat(j.file.Name())
	if err == nil && j.unnamed {
		err = j.findName("is another video")
	}
	if err == nil {
		r.Take, err = j.place(j.file.Replace)
	}
	if errors.Is(err, atomicfile.ErrBusy) {
		if err = j.avoidBusy(); err == nil {
			r.Take, err = j.place(j.file.Replace)
		}
	}
	if err != nil {
		return Result{}, err
	}
	r.Path, r.Bytes, j.claimed = j.Path, info.Size(), nil
	return r, nil
}

// place commits the take and the other small files with the main one, and returns the take's path.
func (j *job) place(commitMain func() error) (string, error) {
	takeFile, takePath, err := j.stageTake()
	if err != nil {
		return "", err
	}
	if takeFile != nil {
		defer takeFile.Discard()
	}
	beside := slices.DeleteFunc([]*atomicfile.File{j.thumbnailFile, j.descriptionFile, takeFile}, func(f *atomicfile.File) bool { return f == nil })
	return takePath, atomicfile.CommitWith(beside, commitMain)
}

// findName moves the finished output to the first of a.mp4, a-2.mp4 and so on where it
// replaces nothing but itself: a free name, or one that has these very bytes.
func (j *job) findName(why string) error {
	wanted, ending := j.Path, filepath.Ext(j.Path)
	for stem := range atomicfile.Stems(strings.TrimSuffix(wanted, ending)) {
		path, takePath := stem+ending, stem+".json"
		if !j.unnamed && path == wanted || j.session.HoldsOtherRun(takePath, j.take) {
			continue
		}
		claimed, err := atomicfile.Claim(path)
		if err != nil {
			return err
		}
		if claimed {
			j.claimed = append(j.claimed, path)
		} else if !j.unnamed || !sameBytes(path, j.file.Name()) {
			continue
		}
		j.Path, j.takePath = path, takePath
		break
	}
	if j.file.Redirect(j.Path); j.Path != wanted {
		j.session.Note(fmt.Sprintf("%s %s, so this one is %s", wanted, why, j.Path))
	}
	return nil
}

// avoidBusy gives every output a free name, since Windows will not replace one that is being read.
func (j *job) avoidBusy() error {
	j.unnamed = false
	for path, file := range map[*string]*atomicfile.File{&j.Thumbnail: j.thumbnailFile, &j.Description: j.descriptionFile} {
		if file == nil {
			continue
		}
		free, err := atomicfile.ClaimLike(*path)
		if err != nil {
			return err
		}
		*path, j.claimed = free, append(j.claimed, free)
		file.Redirect(free)
	}
	return j.findName("or a file beside it is open in another program")
}

func sameBytes(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA != nil || errB != nil || infoA.Size() != infoB.Size() {
		return false
	}
	sum := digest(a)
	return sum != nil && bytes.Equal(sum, digest(b))
}

func digest(path string) []byte {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close() //nolint:errcheck // only read
	sum := sha256.New()
	if _, err := io.Copy(sum, file); err != nil {
		return nil
	}
	return sum.Sum(nil)
}
