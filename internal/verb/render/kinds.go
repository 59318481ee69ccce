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
	"github.com/retake-engine/retake/internal/engine/raster"
)

// ffmpegScale is the largest default scale of what ffmpeg writes, which takes far longer for each pixel.
const ffmpegScale = 4

// kind is a kind of output.
type kind struct {
	write     func(context.Context, *job) error
	folder    bool
	soundOnly bool
	padded    bool // to an even width and height
	ours      bool // written by the built-in encoder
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
	if format == "mp4" && j.Encoder != "x264" {
		j.chooseScale(MaxScale)
		j.kind = kind{write: writeMP4, padded: true, ours: true}
		return j.stream(j.Scale, j.FPS).Check()
	}
	if j.Encoder == "retake" {
		return fmt.Errorf("--encoder retake writes only .mp4; leave the flag out to make %s with ffmpeg", j.Path)
	}
	if _, err := ffmpeg.Find(); err != nil {
		return fmt.Errorf("%s: %w", j.Path, err)
	}
	j.chooseScale(ffmpegScale)
	j.kind = kind{write: func(ctx context.Context, j *job) error { return writeThroughFFmpeg(ctx, j, format) }, padded: format != "gif"}
	return nil
}

// chooseScale settles an unset scale as the largest, up to a limit, that any player can show.
// The size is judged at 60 frames a second, so that --fps does not change it.
func (j *job) chooseScale(limit int) {
	if j.Scale != 0 {
		return
	}
	for j.Scale = limit; j.Scale > 1 && !j.stream(j.Scale, 60).Fits(); {
		j.Scale--
	}
}

func writeRaw(ctx context.Context, j *job) error {
	return j.drawAll(ctx, j.Jobs, j.recordOnly, func() (consumer, error) {
		var large enlarger
		return consumer{frame: func(n int, picture *image.RGBA, _ raster.Hints) error {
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
		return consumer{frame: func(_ int, picture *image.RGBA, _ raster.Hints) error {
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
