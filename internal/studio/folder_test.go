//go:build !release

package studio

import (
	"bytes"
	"encoding/json"
	"image"
	"image/gif"
	"image/jpeg"
	"io"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/retake-engine/retake/internal/dev/testenv"
)

func photo(t *testing.T) []byte {
	img := image.NewGray(image.Rect(0, 0, 60, 40))
	for i := range img.Pix {
		img.Pix[i] = uint8(i)
	}
	var data bytes.Buffer
	must(t, jpeg.Encode(&data, img, nil))
	return data.Bytes()
}

// song is a WAV file of a buzz.
func song() []byte {
	const header = "RIFF\x24\x20\x00\x00WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00\x40\x1f\x00\x00\x40\x1f\x00\x00\x01\x00\x08\x00data\x00\x20\x00\x00"
	return []byte(header + strings.Repeat("aaaa\xa0\xa0\xa0\xa0", 0x2000/8))
}

func TestNothingOutsideTheFolderIsRead(t *testing.T) {
	s := start(t)
	for name, data := range map[string][]byte{"outside.toml": []byte(shortDuel), "outside.png": photo(t), "outside.wav": song()} {
		must(t, os.WriteFile(s.folder.path("../"+name), data, 0o666))
	}
	testenv.Symlink(t, "..", s.folder.path("link"))
	for _, name := range []string{"..%2Foutside.png", "link/outside.png", duel.Name} {
		reply, err := http.Get(s.server.URL + "file/" + name)
		must(t, err)
		if must(t, reply.Body.Close()); reply.StatusCode != http.StatusNotFound {
			t.Errorf("%s gives %s", name, reply.Status)
		}
	}
	refused := func(name, text string) {
		t.Helper()
		must(t, s.folder.write(duel.Name, text))
		if p, _ := s.open(t.Context(), ref{Name: name}); p.Problem == nil || !strings.Contains(p.Problem.Message, "copy it in") || p.Match.Text != text {
			t.Errorf("%s with %q gives %+v", name, text, p.Problem)
		}
	}
	for _, outside := range []string{"../outside", "link/outside", "LINK/outside", s.folder.path("../outside")} {
		refused(outside+".toml", "")
		refused(duel.Name, shortDuel+"face = '"+outside+".png'")
		refused(duel.Name, "channel = '"+outside+".toml'\n"+shortDuel)
		refused(duel.Name, "font = ['"+outside+".wav']\n"+shortDuel)
		refused(duel.Name, "sounds = '"+outside+"'\n"+shortDuel)
		refused(duel.Name, "# Render with: --music '"+outside+".wav'\n"+shortDuel)
		refused(duel.Name, "music = '"+outside+".wav'\n"+shortDuel)
		for _, flag := range []string{"match", "cast"} {
			must(t, s.folder.write("batch/"+orderFile, "ebb "+posix.join(order{count: 1, bestOf: 1, options: options{flag: outside + ".toml"}}.words("batch")...)))
			if _, err := s.resumeBatch(t.Context(), ref{Name: "batch"}); err == nil {
				t.Errorf("a batch has started with --%s %s.toml", flag, outside)
			}
		}
	}
}

func TestNothingOutsideTheFolderIsWritten(t *testing.T) {
	s, outside := start(t), t.TempDir()
	for _, name := range []string{videoFolder, "pictures", trashFolder, "link"} {
		testenv.Symlink(t, outside, s.folder.path(name))
	}
	_, saving := s.save(t.Context(), seen(s))
	_, discarding := s.discard(t.Context(), duel)
	must(t, s.folder.write(duel.Name, "channel = 'link/new.toml'\n"+shortDuel))
	_, editing := s.edit(t.Context(), change{ref: seen(s), Edits: []edit{top(channelFile, "hook", "Hi")}})
	uploading := upload(t, s, "picture", bytes.NewReader(photo(t)))
	if left, _ := os.ReadDir(outside); len(left) > 0 || saving == nil || discarding == nil || editing == nil || !strings.Contains(uploading, "outside") {
		t.Errorf("%v was written; the errors are %v, %v, %v and %v", left, saving, discarding, editing, uploading)
	}
}

// upload returns the name that a file was given, or why it was refused.
func upload(t *testing.T, s *studio, kind string, body io.Reader) string {
	reply, err := http.Post(s.server.URL+"api/upload?name=../A.png&kind="+kind, "", body)
	must(t, err)
	var got struct{ Value, Error string }
	must(t, json.NewDecoder(reply.Body).Decode(&got))
	must(t, reply.Body.Close())
	return got.Value + got.Error
}

func TestUploadsAreToldByContentAndReplaceNothing(t *testing.T) {
	s := start(t)
	var drawing bytes.Buffer
	must(t, gif.Encode(&drawing, image.NewGray(image.Rect(0, 0, 4, 4)), nil))
	for _, c := range []struct {
		kind string
		body []byte
		want string
	}{
		{"picture", photo(t), "pictures/a.jpg"},
		{"picture", photo(t), "pictures/a-2.jpg"},
		{"picture", drawing.Bytes(), "pictures/a.gif"},
		{"song", song(), "songs/a.wav"},
		{"picture", song(), "PNG"},
		{"picture", []byte("<svg/>"), "PNG"},
		{"song", photo(t), "MP3"},
		{"picture", make([]byte, maxUploadMB<<20+1), "larger than the limit of 100 MB"},
	} {
		if got := upload(t, s, c.kind, bytes.NewReader(c.body)); !strings.Contains(got, c.want) || strings.Contains(got, ownFolder) {
			t.Errorf("%.8q as a %s gives %q; want %q", c.body, c.kind, got, c.want)
		}
	}
	if kept, _ := os.ReadDir(s.folder.path("pictures")); len(kept) != 3 {
		t.Errorf("the pictures are %v", kept)
	}
}

func TestTheTrashKeepsAllThatItIsGiven(t *testing.T) {
	s := start(t)
	for _, text := range []string{"first", "second"} {
		must(t, s.folder.write("videos/a.mp4", text))
		must(t, s.folder.write("videos/a.png", text))
		_, err := s.discard(t.Context(), ref{Name: "videos/a.mp4"})
		must(t, err)
	}
	l, err := s.library(t.Context(), nothing{})
	if must(t, err); len(l.Videos) > 0 || textOf(t, s, "trash/videos/a.png")+textOf(t, s, "trash/videos/a-2.mp4") != "firstsecond" {
		t.Errorf("the library has %v", l.Videos)
	}
}
