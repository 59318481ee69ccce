//go:build !release

package studio

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"path"
	"strings"
)

const maxUploadMB = 40

// upload keeps a picture or a song under a free name, with the ending that its content calls for.
func (s *studio) upload(r *http.Request) (any, error) {
	data, err := io.ReadAll(io.LimitReader(r.Body, maxUploadMB<<20+1))
	if err != nil {
		return nil, err
	}
	if len(data) > maxUploadMB<<20 {
		return nil, fmt.Errorf("this file is larger than the limit of %d MB", maxUploadMB)
	}
	place, ending, refusal := "pictures/", pictureEnding(data), "this is not a PNG or JPEG picture"
	if r.URL.Query().Get("kind") == "song" {
		place, ending, refusal = "songs/", songEnding(data), "this is not an MP3, WAV, FLAC or Ogg song"
	}
	if ending == "" {
		return nil, errors.New(refusal)
	}
	given := r.URL.Query().Get("name")
	s.writing.Lock()
	defer s.writing.Unlock()
	name := s.folder.freeStem(place+slug(strings.TrimSuffix(given, path.Ext(given))), ending) + ending
	return name, s.folder.write(name, data)
}

func pictureEnding(data []byte) string {
	return map[string]string{"image/png": ".png", "image/jpeg": ".jpg"}[http.DetectContentType(data)]
}

func songEnding(data []byte) string {
	switch {
	case bytes.HasPrefix(data, []byte("fLaC")):
		return ".flac"
	case len(data) > 1 && data[0] == 0xff && data[1]&0xe6 == 0xe2: // a frame of layer III, with no tag before it
		return ".mp3"
	}
	return map[string]string{"audio/mpeg": ".mp3", "audio/wave": ".wav", "application/ogg": ".ogg"}[http.DetectContentType(data)]
}
