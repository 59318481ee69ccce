package render

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/base/atomicfile"
	"github.com/retake-engine/retake/internal/base/ffmpeg"
	"github.com/retake-engine/retake/internal/video/h264"
	"github.com/retake-engine/retake/internal/video/movie"
)

// nativeScale is the enlargement that our own encoder does.
const nativeScale = 4

// kind is a kind of output.
type kind struct {
	write     func(context.Context, *job) error
	folder    bool
	soundOnly bool
	padded    bool // to an even width and height
}

func (j *job) chooseKind() error {
	if encoders := []string{"retake", "x264"}; j.Encoder != "" && !slices.Contains(encoders, j.Encoder) {
		return asset.Unknown("--encoder", j.Encoder, encoders)
	}
	format := strings.ToLower(strings.TrimPrefix(filepath.Ext(j.Path), "."))
	if os.IsPathSeparator(j.Path[len(j.Path)-1]) {
		format = "folder"
	}
	switch format {
	case "mp4", "mov", "mkv", "webm", "gif":
		j.noteUploadLimits(format)
		return j.chooseEncoder(format)
	case "folder":
		j.kind = kind{write: writePNGs, folder: true}
	case "rgba":
		j.kind = kind{write: writeRaw}
	case "wav":
		j.kind = kind{write: func(ctx context.Context, j *job) error { return j.writeWAV(ctx, j.file) }, soundOnly: true}
	default:
		return fmt.Errorf("-o %s: the name must end in .mp4, .wav, .rgba, .gif, .webm, .mov or .mkv, or in / for a folder of PNGs", j.Path)
	}
	j.Scale = cmp.Or(j.Scale, 1)
	return nil
}

func (j *job) chooseEncoder(format string) error {
	size := j.session.PictureSize()
	ours := format == "mp4" && j.Encoder != "x264"
	if j.Scale == 0 {
		j.Scale = nativeScale
		// The size is judged at 60 frames a second, so that --fps does not change it.
		for j.Scale > 1 && j.Encoder != "retake" && !h264.Fits(size.X, size.Y, j.Scale, 60) {
			j.Scale--
		}
		if ours && j.Scale != nativeScale {
			if _, err := ffmpeg.Find(); err != nil {
				j.session.Note(fmt.Sprintf("without ffmpeg this game is enlarged 4x to %dx%d, which some players cannot show; with ffmpeg it would be %dx",
					size.X*nativeScale, size.Y*nativeScale, j.Scale))
				j.Scale = nativeScale
			} else {
				j.session.Note(fmt.Sprintf("ffmpeg enlarges this game %dx, which any player can show; --encoder retake is far faster, at 4x", j.Scale))
			}
		}
	}
	if ours && j.Scale == nativeScale {
		j.kind = kind{write: writeMP4}
		return nil
	}
	if j.Encoder == "retake" {
		return fmt.Errorf("--encoder retake writes only .mp4 at --scale %d; leave the flag out to use ffmpeg", nativeScale)
	}
	if _, err := ffmpeg.Find(); err != nil {
		return fmt.Errorf("%s at --scale %d: %w", j.Path, j.Scale, err)
	}
	j.kind = kind{write: func(ctx context.Context, j *job) error { return writeThroughFFmpeg(ctx, j, format) }, padded: format != "gif"}
	return nil
}

func writeMP4(ctx context.Context, j *job) error {
	size := j.session.PictureSize()
	mp4, err := movie.NewWriter(filepath.Dir(j.file.Name()), h264.Stream{Width: size.X, Height: size.Y, Scale: j.Scale, FPS: j.FPS})
	if err != nil {
		return err
	}
	defer mp4.Close() //nolint:errcheck // it only removes scratch space
	sound := func(ctx context.Context) error {
		read, samples, err := j.mix(ctx)
		if err != nil {
			return err
		}
		return mp4.AddAudio(ctx, j.helpers, read, samples)
	}
	err = j.drawAll(ctx, j.Jobs, sound, func() (consumer, error) {
		encoder, err := h264.NewEncoder(size.X, size.Y, j.FPS)
		var data []byte
		var sizes []int
		return consumer{
			frame: func(_ int, picture *image.RGBA) error {
				before := len(data)
				data = encoder.Encode(data, picture, len(sizes) == 0)
				sizes = append(sizes, len(data)-before)
				return nil
			},
			endGroup: func(group int) error {
				err := mp4.AddGroup(group, data, sizes)
				data, sizes = data[:0], nil
				return err
			},
		}, err
	})
	if err != nil {
		return err
	}
	return mp4.Finish(j.file.File)
}

func writeRaw(ctx context.Context, j *job) error {
	return j.drawAll(ctx, j.Jobs, j.recordOnly, func() (consumer, error) {
		var large enlarger
		return consumer{frame: func(n int, picture *image.RGBA) error {
			pixels := large.of(picture, j.Scale).Pix
			_, err := j.file.WriteAt(pixels, int64(n)*int64(len(pixels)))
			return err
		}}, nil
	})
}

func writeThroughFFmpeg(ctx context.Context, j *job, format string) error {
	size := j.session.PictureSize()
	task := ffmpeg.Job{Path: j.file.Name(), Format: format, Width: size.X, Height: size.Y, Scale: j.Scale, FPS: j.FPS}
	if format == "gif" {
		if j.FPS > ffmpeg.MaxGIFRate {
			j.session.Note(fmt.Sprintf("a GIF shows at most %d frames a second, so some are left out; --fps 30 or 20 plays more evenly", ffmpeg.MaxGIFRate))
		}
		if err := j.recordOnly(ctx); err != nil {
			return err
		}
	} else {
		sound, err := atomicfile.Create(j.Path) // never committed: scratch space beside the output
		if err != nil {
			return err
		}
		defer sound.Discard()
		if err := j.writeWAV(ctx, sound); err != nil {
			return err
		}
		task.WAV = sound.Name()
	}
	ctx, kill := context.WithCancel(ctx)
	defer kill()
	pipe, err := ffmpeg.Start(ctx, task)
	if err != nil {
		return err
	}
	// One worker draws far faster than ffmpeg encodes.
	err = j.drawAll(ctx, 1, nil, func() (consumer, error) {
		return consumer{frame: func(_ int, picture *image.RGBA) error {
			_, err := pipe.Write(picture.Pix)
			return err
		}}, nil
	})
	if err != nil {
		kill()
	}
	if err := cmp.Or(err, pipe.Close()); err != nil {
		return err
	}
	if info, err := os.Stat(task.Path); err != nil || info.Size() == 0 {
		return fmt.Errorf("ffmpeg reported success, but wrote nothing for %s; check which ffmpeg is on the PATH", j.Path)
	}
	return nil
}
