package ffmpeg

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

const (
	maxSide = 16384 // pixels, after scaling: the most that x264 and VP9 take

	// MaxGIFRate is the fastest that a GIF plays: its delays are whole hundredths
	// of a second, and browsers stretch a delay of one hundredth to ten.
	MaxGIFRate = 50
)

// A Job describes one video file to write.
type Job struct {
	Path          string // the exact name to write; its extension is ignored
	Format        string // mp4, mov, mkv, webm or gif
	Width, Height int    // of the frames that are written to the Pipe
	Scale         int    // each of their pixels becomes a square of this side
	FPS           int
	WAV           string // the file that holds the sound; "" for none. A GIF ignores it
}

// A format gives the arguments of each of the runs that write a job's file. The
// first run reads the frames. Later ones may read what it left in scratch, a folder.
type format struct {
	passes       func(j Job, scratch string) [][]string
	needsScratch bool
}

func formats() map[string]format {
	const (
		// The tuning alone would keep six frames for reference, which takes 1080p60 past level 4.2.
		x264      = "-c:v libx264 -preset medium -tune animation -refs 4 -crf 18"
		vp9       = "-c:v libvpx-vp9 -deadline realtime -cpu-used 6 -row-mt 1 -tune-content screen -crf 20 -b:v 0"
		aac       = "-c:a aac -b:a 256k"
		faststart = " -movflags +faststart+write_colr"
	)
	return map[string]format{
		"mp4":  video(x264+faststart+" -f mp4", aac),
		"mov":  video(x264+faststart+" -f mov", aac),
		"mkv":  video(x264+" -f matroska", "-c:a flac -sample_fmt s16"), // AAC would start 21 ms late here
		"webm": video(vp9+" -f webm", "-c:a libopus -b:a 160k"),
		"gif":  {passes: gifPasses, needsScratch: true},
	}
}

// format checks the job and looks up its format.
func (j Job) format() (format, error) {
	all := formats()
	f, ok := all[j.Format]
	switch {
	case !ok:
		return f, fmt.Errorf("unknown video format %q; use one of %s", j.Format, strings.Join(slices.Sorted(maps.Keys(all)), ", "))
	case min(j.Width, j.Height, j.Scale, j.FPS) < 1:
		return f, fmt.Errorf("cannot write %dx%d frames at scale %d and %d fps; each must be at least 1", j.Width, j.Height, j.Scale, j.FPS)
	case max(j.Width, j.Height) > maxSide/j.Scale:
		return f, fmt.Errorf("%dx%d at scale %d has a side of more than %d pixels; use a smaller --scale", j.Width, j.Height, j.Scale, maxSide)
	}
	return f, nil
}

// frameInput is the arguments that read raw frames from standard input.
func (j Job) frameInput() []string {
	return []string{"-f", "rawvideo", "-pix_fmt", "rgb0", "-video_size", fmt.Sprintf("%dx%d", j.Width, j.Height),
		"-framerate", strconv.Itoa(j.FPS), "-i", "pipe:0"}
}

func (j Job) enlarge() string {
	return fmt.Sprintf("scale=%d:%d:flags=neighbor+accurate_rnd", j.Width*j.Scale, j.Height*j.Scale)
}

// toYUV is the filter that enlarges frames into tagged BT.709 4:2:0.
func (j Job) toYUV() string {
	filter := j.enlarge()
	if w, h := j.Width*j.Scale, j.Height*j.Scale; w%2+h%2 > 0 {
		// Pad while still in RGB: in 4:2:0 the odd row would be dropped first.
		filter += fmt.Sprintf(",format=rgb0,pad=%d:%d,scale=flags=neighbor+accurate_rnd", w+w%2, h+h%2)
	}
	return filter + ":out_color_matrix=bt709:out_range=tv,format=yuv420p,setsar=1," +
		"setparams=range=tv:color_primaries=bt709:color_trc=bt709:colorspace=bt709"
}

// video is a format that one run writes, given its arguments for picture and sound.
func video(picture, sound string) format {
	return format{passes: func(j Job, _ string) [][]string {
		args := j.frameInput()
		if j.WAV != "" {
			args = append(append(args, "-f", "wav", "-i", fileURL(j.WAV)), strings.Fields(sound)...)
		}
		args = append(args, "-vf", j.toYUV(),
			"-color_range", "tv", "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "bt709")
		return [][]string{append(append(args, strings.Fields(picture)...), fileURL(j.Path))}
	}}
}

// gifPasses chooses one palette from all the frames, then applies it. A single
// run would hold every frame in memory, so they wait on disk, losslessly packed.
func gifPasses(j Job, scratch string) [][]string {
	frames := fileURL(filepath.Join(scratch, "frames.mov"))
	palette := fileURL(filepath.Join(scratch, "palette.nut"))
	rate := min(j.FPS, MaxGIFRate)
	choose := fmt.Sprintf("fps=%d:eof_action=pass,format=rgb24,split[frames][all];[all]palettegen[palette]", rate)
	apply := "[0]" + j.enlarge() + "[large];[large][1]paletteuse=dither=none:diff_mode=rectangle"
	return [][]string{
		append(j.frameInput(), "-filter_complex", choose,
			"-map", "[frames]", "-c:v", "qtrle", "-g", "1000000", "-f", "mov", frames,
			"-map", "[palette]", "-c:v", "rawvideo", "-f", "nut", palette),
		{"-i", frames, "-i", palette, "-filter_complex", apply, "-r", strconv.Itoa(rate),
			"-final_delay", strconv.Itoa(100 / rate), "-loop", "0", "-f", "gif", fileURL(j.Path)},
	}
}
