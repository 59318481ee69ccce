//go:build !release

package studio

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/retake-engine/retake/audio"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/base/atomicfile"
	"github.com/retake-engine/retake/internal/ebb/picture"
)

const maxUploadMB = 100

// uploadKind is a kind of file that the page may bring.
type uploadKind struct {
	folder string
	// check decodes a file as the game will.
	check func(files fs.FS, name string) error
	// endings has that of each format, by a pattern for its first bytes. The last fits any.
	endings [][2]string
}

var uploadKinds = map[string]uploadKind{
	"picture": {
		"pictures", func(files fs.FS, name string) error { _, err := picture.Whole(files, name, 1); return err },
		[][2]string{{"^.PNG", ".png"}, {"^GIF", ".gif"}, {"^RIFF", ".webp"}, {"^BM", ".bmp"}, {"^II|^MM", ".tiff"}, {"ftypavi", ".avif"}, {"ftyp", ".heic"}, {"", ".jpg"}},
	},
	"song": {
		"songs", func(files fs.FS, name string) error { _, err := audio.Load(files, name); return err },
		[][2]string{{"^fLaC", ".flac"}, {"WAVE", ".wav"}, {"^OggS", ".ogg"}, {"ftyp", ".m4a"}, {"^FORM", ".aiff"}, {"webm|matroska", ".webm"}, {"", ".mp3"}},
	},
	"melody": {
		"melodies", func(files fs.FS, name string) error { _, err := audio.LoadMelody(files, name, 0); return err },
		[][2]string{{"", ".mid"}},
	},
	"font": {"fonts", checkFont, [][2]string{{"^OTTO", ".otf"}, {"^ttcf", ".ttc"}, {"^wOFF", ".woff"}, {"", ".ttf"}}},
}

func checkFont(files fs.FS, name string) error {
	data, err := fs.ReadFile(files, name)
	if err == nil {
		_, err = (*gfx.Font)(nil).With(data)
	}
	return err
}

func (k uploadKind) ending(data []byte) string {
	const looked = 48
	if k.folder == "songs" && len(data) > 1 && data[0] == 0xff && data[1]&0xf6 == 0xf0 { // an ADTS frame, which no pattern of text fits
		return ".aac"
	}
	i := slices.IndexFunc(k.endings, func(e [2]string) bool { return regexp.MustCompile(e[0]).Match(data[:min(len(data), looked)]) })
	return k.endings[i][1]
}

// upload keeps a file that the game can read, under a free name with the ending that its content calls for.
func (s *studio) upload(r *http.Request, _ func(any)) (any, error) {
	kind, known := uploadKinds[r.URL.Query().Get("kind")]
	if !known {
		return nil, errors.New("only pictures, songs, melodies and fonts can be uploaded")
	}
	data, err := io.ReadAll(io.LimitReader(r.Body, maxUploadMB<<20+1))
	if err != nil {
		return nil, err
	}
	if len(data) > maxUploadMB<<20 {
		return nil, fmt.Errorf("this file is larger than the limit of %d MB", maxUploadMB)
	}
	waiting := fmt.Sprintf("%s/upload-%d", scratchFolder, rand.Uint64())
	defer s.folder.root.Remove(waiting) //nolint:errcheck // it has been moved, or goes with the scratch folder
	if err := errors.Join(s.folder.makeFolder(scratchFolder), s.folder.root.WriteFile(waiting, data, 0o666)); err != nil {
		return nil, atomicfile.Explain("the upload", err)
	}
	if err := kind.check(s.folder.root.FS(), waiting); err != nil {
		return nil, errors.New(strings.TrimPrefix(err.Error(), waiting+": "))
	}
	name, err := s.folder.claim(kind.folder+"/"+slug(stemOf(r.URL.Query().Get("name"))), kind.ending(data))
	if err != nil {
		return nil, err
	}
	return name, s.folder.root.Rename(waiting, name)
}
