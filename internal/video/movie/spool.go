package movie

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"sync"
	"sync/atomic"
)

// A spool is a temporary file to which any goroutine can add.
type spool struct {
	file  *os.File
	dir   string
	size  atomic.Int64
	close func() error
}

func newSpool(dir string) (*spool, error) {
	s := &spool{dir: cmp.Or(dir, os.TempDir())}
	var err error
	if s.file, err = os.CreateTemp(s.dir, ".retake-*"); err != nil {
		return nil, s.explain(err)
	}
	// Where an open file can lose its name, not even a killed process leaves it behind.
	unnamed := os.Remove(s.file.Name()) == nil
	s.close = sync.OnceValue(func() error {
		err := s.file.Close()
		if !unnamed {
			err = errors.Join(err, os.Remove(s.file.Name()))
		}
		return err
	})
	return s, nil
}

// add stores data and returns where it is.
func (s *spool) add(data []byte) (int64, error) {
	at := s.size.Add(int64(len(data))) - int64(len(data))
	if _, err := s.file.WriteAt(data, at); err != nil {
		return 0, s.explain(err)
	}
	return at, nil
}

// copyTo must not run beside itself. Between files, the kernel does the copying.
func (s *spool) copyTo(out io.Writer, at, size int64) error {
	if _, err := s.file.Seek(at, io.SeekStart); err != nil {
		return s.explain(err)
	}
	_, err := io.CopyN(out, s.file, size)
	return err
}

// explain names the folder, since the file's own name would mean nothing to the user.
func (s *spool) explain(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return &fs.PathError{Op: "cannot write the video in", Path: s.dir, Err: err}
}
