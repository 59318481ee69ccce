package mix

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"sync"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/format/flac"
	"github.com/retake-engine/retake/internal/format/pcm"
	"github.com/retake-engine/retake/internal/format/wav"
)

// Load reads a sound file, whose name without its extension names the sound.
func Load(fsys fs.FS, name string) (*Sound, error) {
	src, err := loadFile(fsys, name)
	if err != nil {
		return nil, err
	}
	return &Sound{name: stem(name), sources: []source{src}}, nil
}

func stem(name string) string {
	base := path.Base(strings.ReplaceAll(name, `\`, "/"))
	return strings.TrimSuffix(base, path.Ext(base))
}

func loadFile(fsys fs.FS, name string) (source, error) {
	data, err := asset.Bytes(fsys, name, pcm.MaxBytes)
	if err != nil {
		return nil, err
	}
	samples, err := decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return &recording{samples: samples}, nil
}

// decode goes by a file's content, since extensions often lie.
func decode(data []byte) (*pcm.Samples, error) {
	switch {
	case len(data) == 0:
		return nil, errors.New("the file is empty")
	case flac.Is(data):
		return flac.Decode(data)
	case wav.Is(data):
		// A WAV file may hold a compressed format, which ffmpeg can read.
		if samples, err := wav.Decode(data); !errors.Is(err, wav.ErrCompressed) {
			return samples, err
		}
	}
	return decodeCompressed(data)
}

// recording is a file's samples as they were stored. Only the part that is
// heard is ever converted, so a long song costs no more memory than its file.
type recording struct{ samples *pcm.Samples }

func (r *recording) shape() (frames int, stereo bool) {
	rate := int64(r.samples.Rate)
	return int((int64(r.samples.Frames())*SampleRate + rate - 1) / rate), r.samples.Channels > 1
}

func (r *recording) open(loop bool) reader {
	frames, stereo := r.shape()
	rate := int64(r.samples.Rate)
	if rate == SampleRate {
		return extend(frames, loop, r.samples.Stereo)
	}
	stored := extend(r.samples.Frames(), loop, r.samples.Stereo)
	f := fileFilter(r.samples.Rate)
	// A loop is read a lap late, so that the filter sees round both ends and the join is seamless.
	first := -f.lead()
	if loop {
		first += r.samples.Frames()
	}
	var scratch [2][]float32
	return extend(frames, loop, func(left, right []float32, from int) {
		at := int64(from) * rate
		p := glide{at: at % SampleRate * oneFrame / SampleRate, step: rate * oneFrame / SampleRate}
		storedLeft, storedRight := grow(&scratch, f.span(p, len(left)))
		stored(storedLeft, storedRight, first+int(at/SampleRate))
		resample(left, storedLeft, f, p)
		if stereo {
			resample(right, storedRight, f, p)
		}
	})
}

// fileFilters caches a *filter for each rate.
var fileFilters sync.Map

func fileFilter(rate int) *filter {
	rate = max(rate, SampleRate)
	f, ok := fileFilters.Load(rate)
	if !ok {
		f, _ = fileFilters.LoadOrStore(rate, fileLowpass().filter(float64(rate)/SampleRate, filePhases))
	}
	return f.(*filter)
}
