package render

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/retake-engine/retake/internal/base/atomicfile"
)

// stageTake writes the take beside the output. It returns nil if that name is the take being read.
func (j *job) stageTake() (file *atomicfile.File, path string, err error) {
	if j.session.Reads(j.takePath) {
		j.session.Note(j.takePath + " is read by this run, so it is left as it is")
		return nil, "", nil
	}
	j.take.Files = j.session.ListFiles(filepath.Dir(j.takePath)) // drawing may have read more
	path, old := j.session.PlaceTake(j.take, j.takePath)
	if old != nil && old.StateHash != j.take.StateHash {
		if _, err := os.Stat(j.Path); err != nil { // then it was the take of another output
			j.session.Note(fmt.Sprintf("%s is replaced; it was the take of seed %d, %d ticks long", path, old.Seed, old.Ticks))
		}
	}
	file, err = j.session.StageTake(j.take, path)
	return file, path, err
}
