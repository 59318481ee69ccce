package render

import (
	"context"
	"fmt"
	"image"
	"math"
	"path/filepath"
	"sync/atomic"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/engine/raster"
	"github.com/retake-engine/retake/internal/video/h264"
	"github.com/retake-engine/retake/internal/video/movie"
)

// The MP4 that needs no ffmpeg.

// Qualities has the names that --quality takes.
var Qualities = []string{"draft", "good", "best"}

var qualities = map[string]h264.Quality{"draft": h264.Draft, "good": h264.Good, "best": h264.Best}

func (j *job) stream(scale, fps int) h264.Stream {
	size := j.session.PictureSize()
	return h264.Stream{Width: size.X, Height: size.Y, Scale: scale, FPS: fps}
}

func writeMP4(ctx context.Context, j *job) error {
	mp4, err := movie.NewWriter(filepath.Dir(j.file.Name()), j.stream(j.Scale, j.FPS))
	if err != nil {
		return err
	}
	defer mp4.Close() //nolint:errcheck // it only removes scratch space
	limited, err := j.encode(ctx, mp4, 0, func(ctx context.Context) error {
		read, samples, err := j.mix(ctx)
		if err != nil {
			return err
		}
		return mp4.AddAudio(ctx, j.helpers, read, samples)
	})
	if err == nil && j.MaxSize > 0 {
		noted := false
		err = fit(j.MaxSize, mp4.Size, func(coarser int) (err error) {
			if size, _, _ := mp4.Size(); !noted {
				j.session.Note(fmt.Sprintf("at --quality %s the file takes %s, so its picture is made coarser to fit %s", j.Quality, sizeText(size), sizeText(j.MaxSize)))
				noted = true
			}
			mp4.DropPicture()
			j.framesDone = 0
			limited, err = j.encode(ctx, mp4, coarser, nil)
			return err
		})
	}
	if err != nil {
		return err
	}
	if limited > 0 {
		within := "the bit rate that players can take"
		if j.stream(j.Scale, j.FPS).Fits() && j.Quality != "best" {
			within = "the 25 Mbit/s that upload sites take; --quality best allows more"
		}
		j.session.Note(fmt.Sprintf("%d of %d frames are coarser than asked for, to keep within %s", limited, j.plan.frames, within))
	}
	return mp4.Finish(j.file.File)
}

// encode draws every frame into the movie, and returns how many of them the bit rate made coarser.
func (j *job) encode(ctx context.Context, mp4 *movie.Writer, coarser int, sound func(context.Context) error) (int64, error) {
	var limited atomic.Int64
	err := j.drawAll(ctx, j.Jobs, sound, func() (consumer, error) {
		encoder, err := h264.NewEncoder(j.stream(j.Scale, j.FPS), h264.Options{Quality: qualities[j.Quality], Coarser: coarser})
		var data []byte
		var sizes []int
		return consumer{
			frame: func(_ int, picture *image.RGBA, hints raster.Hints) error {
				before := len(data)
				data = encoder.Encode(data, picture, len(sizes) == 0, &h264.Hints{Changed: hints.Changed, Scroll: hints.Scroll})
				sizes = append(sizes, len(data)-before)
				return nil
			},
			endGroup: func(group int) error {
				limited.Add(int64(encoder.Limited()))
				err := mp4.AddGroup(group, data, sizes)
				data, sizes = data[:0], sizes[:0]
				return err
			},
		}, err
	})
	return limited.Load(), err
}

// fit encodes the picture again, coarser, until the file is within a size and not far below it.
// The whole video gets the same quality, so busy parts are no worse than quiet ones.
func fit(maxSize int64, measure func() (file, picture int64, err error), encode func(coarser int) error) error {
	const closeEnough = 0.9
	tooFine, fits := -1, h264.MaxCoarser+1 // the closest known on each side
	stepsToHalve := 8.0
	var lastCoarser int
	var lastPicture int64
	for coarser := 0; ; {
		file, picture, err := measure()
		room := maxSize - (file - picture)
		switch {
		case err != nil:
			return err
		case room <= 0:
			return fmt.Errorf("--max-size %s is too small: the sound and the index alone take %s; make the video shorter, with --from and --to",
				sizeText(maxSize), sizeText(file-picture))
		case picture > room && coarser == h264.MaxCoarser:
			return fmt.Errorf("--max-size %s is too small: at its coarsest this video takes %s; make it shorter, or lower --scale or --fps",
				sizeText(maxSize), sizeText(file))
		case picture > room:
			tooFine = coarser
		case coarser == tooFine+1 || float64(picture) >= closeEnough*float64(room):
			return nil
		default:
			fits = coarser
		}
		if coarser > 0 {
			stepsToHalve = fmath.Clamp(math.Abs(float64(coarser-lastCoarser)/log2(lastPicture, picture)), 2, 1000)
		}
		lastCoarser, lastPicture = coarser, picture
		coarser += 1 + fmath.Floor(fmath.Mul(stepsToHalve, log2(picture, room)))
		coarser = max(min(coarser, fits-1), tooFine+1)
		if err := encode(coarser); err != nil {
			return err
		}
	}
}

func log2(a, b int64) float64 { return fmath.Log(float64(a)/float64(b)) / fmath.Log(2) }

func sizeText(bytes int64) string {
	switch {
	case bytes < 1e3:
		return fmt.Sprintf("%d B", bytes)
	case bytes < 1e6:
		return fmt.Sprintf("%.4g kB", float64(bytes)/1e3)
	case bytes < 1e9:
		return fmt.Sprintf("%.4g MB", float64(bytes)/1e6)
	}
	return fmt.Sprintf("%.4g GB", float64(bytes)/1e9)
}
