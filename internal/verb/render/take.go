package render

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/retake-engine/retake/internal/base/atomicfile"
	"github.com/retake-engine/retake/internal/engine/take"
	"github.com/retake-engine/retake/internal/session"
)

// createTake starts the take's file. The user did not choose that name, so it
// replaces only a take that a program wrote, and never the one being read.
func (j *job) createTake() (err error) {
	if j.session.Reads(j.takePath) {
		j.session.Note(j.takePath + " is read by this run, so it is left as it is")
		return nil
	}
	if info, err := os.Stat(j.takePath); err == nil && info.Size() > 0 {
		old, err := take.Read(session.NewFiles(), filepath.ToSlash(j.takePath))
		if err != nil || old.Game == "" {
			foreign := j.takePath
			j.takePath = strings.TrimSuffix(foreign, ".json") + ".take.json"
			j.session.Note(fmt.Sprintf("%s is some other file, so the take is %s", foreign, j.takePath))
			return j.createTake()
		}
		j.replacedTake = old
	}
	j.takeFile, err = atomicfile.Create(j.takePath)
	return err
}

func (j *job) writeTake() error {
	if old := j.replacedTake; old != nil && old.StateHash != j.take.StateHash {
		if _, err := os.Stat(j.Path); err != nil { // then it was the take of another output
			j.session.Note(fmt.Sprintf("%s is replaced; it was the take of seed %d, %d ticks long", j.takePath, old.Seed, old.Ticks))
		}
	}
	j.take.Files = j.session.ListFiles(filepath.Dir(j.takePath)) // drawing may have read more
	data, err := j.take.Marshal()
	if err == nil {
		_, err = j.takeFile.Write(data)
	}
	return atomicfile.Explain(j.takePath, err)
}
