package main

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// bench runs programs in a scratch folder, and keeps the first error.
type bench struct {
	dir  string
	seed int
	env  []string
	err  error
}

// cost is what one run of a program took, in seconds and megabytes.
type cost struct {
	wall, cpu, memory float64
	output            string
}

func (b *bench) path(name string) string { return filepath.Join(b.dir, name) }

func (b *bench) once(program string, args ...string) cost {
	if b.err != nil {
		return cost{}
	}
	cmd := exec.Command(program, args...)
	cmd.Env = append(os.Environ(), b.env...)
	began := time.Now()
	out, err := cmd.CombinedOutput()
	wall := time.Since(began)
	if err != nil {
		b.err = fmt.Errorf("%s %v: %w\n%s", program, args, err, out)
		return cost{}
	}
	return cost{wall.Seconds(), (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds(), peakMegabytes(cmd.ProcessState), string(out)}
}

// repeats is how often each timed command runs. Ours and the baseline are treated alike.
const repeats = 3

func (b *bench) median(program string, args ...string) cost {
	costs := make([]cost, repeats)
	for i := range costs {
		costs[i] = b.once(program, args...)
	}
	slices.SortFunc(costs, func(x, y cost) int { return cmp.Compare(x.wall, y.wall) })
	return costs[repeats/2]
}

func (b *bench) megabytes(name string) float64 {
	info, err := os.Stat(b.path(name))
	if err != nil {
		b.err = cmp.Or(b.err, err)
		return 0
	}
	return float64(info.Size()) / 1e6
}

// number returns what the pattern's group matches in a program's output.
func (b *bench) number(c cost, pattern string) float64 {
	if m := regexp.MustCompile(pattern).FindStringSubmatch(c.output); m != nil {
		if x, err := strconv.ParseFloat(m[1], 64); err == nil {
			return x
		}
	}
	b.err = cmp.Or(b.err, fmt.Errorf("no %s in:\n%s", pattern, c.output))
	return 0
}

// footage is a run whose frames have been drawn to a raw file, for x264 to be handed.
type footage struct {
	program       string
	args          []string
	width, height int
	scale         int // from those to the video's
	frames        float64
}

func (b *bench) draw(program, flags string) footage {
	f := footage{program: b.path(program), scale: 4, args: append([]string{"render"}, strings.Fields(flags)...)}
	c := b.once(f.program, append(f.args, "--json", "-o", b.path("f.rgba"))...)
	f.width, f.height, f.frames = int(b.number(c, `"width":(\d+)`)), int(b.number(c, `"height":(\d+)`)), b.number(c, `"frames":(\d+)`)
	b.once("sync") // or writing that file back would compete with what is timed next
	return f
}

func (b *bench) rawInput(f footage) []string {
	return []string{"-f", "rawvideo", "-pix_fmt", "rgba", "-s", fmt.Sprintf("%dx%d", f.width, f.height), "-r", "60", "-i", b.path("f.rgba")}
}

// A scaler is one of ffmpeg's ways to enlarge a picture, and to halve its chroma.
type scaler string

const (
	nearest scaler = "neighbor" // the quickest; it drops every other row of chroma
	usual   scaler = "bicubic"  // ffmpeg's default
)

func (f footage) enlarge(by scaler) string {
	return fmt.Sprintf("scale=%d:%d:flags=%s:out_color_matrix=bt709", f.scale*f.width, f.scale*f.height, by)
}

func (b *bench) x264(f footage, input []string, preset, name string) []string {
	return slices.Concat([]string{"-y"}, input, []string{"-vf", f.enlarge(nearest), "-pix_fmt", "yuv420p", "-c:v", "libx264", "-preset", preset, "-crf", "18", b.path(name)})
}

// baseline is the fastest route through ffmpeg: finished frames, no sound, x264 ultrafast.
func (b *bench) baseline(f footage) cost {
	return b.median("ffmpeg", b.x264(f, b.rawInput(f), "ultrafast", "b.mp4")...)
}

func (b *bench) render(f footage, more ...string) cost {
	return b.median(f.program, slices.Concat(f.args, more, []string{"-o", b.path("a.mp4")})...)
}

// psnr compares a video with the enlarged frames, frame by frame.
func (b *bench) psnr(f footage, name string) float64 {
	by := nearest
	if f.scale == 1 { // only enlarged pixels have the same chroma in both rows
		by = usual
	}
	graph := "[0:v]settb=1/60,setpts=N[a];[1:v]" + f.enlarge(by) + ",format=yuv420p,settb=1/60,setpts=N[b];[a][b]psnr"
	return b.number(b.once("ffmpeg", slices.Concat([]string{"-i", b.path(name)}, b.rawInput(f), []string{"-an", "-lavfi", graph, "-f", "null", "-"})...), `average:([\d.]+)`)
}
