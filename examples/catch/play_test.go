//go:build linux && !nowindow && !release

package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/cli"
	"github.com/retake-engine/retake/internal/dev/testenv"
)

// TestMain lets the test binary stand in for the program, whose window needs the main goroutine.
func TestMain(m *testing.M) {
	switch os.Getenv("CATCH_PROGRAM") {
	case "panicking":
		game.New = func(r *retake.Run) retake.Game {
			r.Root().After(0.25, func() { panic("dropped the basket") })
			return newCatch(r)
		}
		fallthrough
	case "plain":
		cli.Main(game)
	}
	os.Exit(m.Run())
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// desk is a folder to work in, and perhaps a display.
type desk struct {
	*testing.T
	dir, display string
}

func (d desk) command(name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(d.Context(), name, args...)
	cmd.Dir, cmd.Env = d.dir, append(os.Environ(), "DISPLAY="+d.display, "CATCH_PROGRAM=plain")
	return cmd
}

func (d desk) catch(args ...string) *exec.Cmd { return d.command(must(os.Executable()), args...) }

func (d desk) run(cmd *exec.Cmd) []byte {
	d.Helper()
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		d.Fatalf("%v: %v\n%s", cmd.Args, err, &stderr)
	}
	return out
}

func (d desk) until(what string, done func() bool) {
	d.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(30 * time.Millisecond) {
		if time.Now().After(deadline) {
			d.Fatalf("gave up waiting for %s", what)
		}
	}
}

type savedTake struct {
	Ticks     int
	StateHash string `json:"state_hash"`
	Inputs    []struct{ Action string }
}

func (d desk) take(name string) (t savedTake) {
	d.Helper()
	if err := json.Unmarshal(must(os.ReadFile(filepath.Join(d.dir, name))), &t); err != nil {
		d.Fatal(err)
	}
	return t
}

func deskWithDisplay(t *testing.T) desk {
	d := desk{T: t, dir: t.TempDir()}
	server := d.command(testenv.Program(t, "Xvfb"), "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset")
	server.Cancel = func() error { return server.Process.Signal(os.Interrupt) }
	out := must(server.StdoutPipe())
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() })
	d.display = ":" + strings.TrimSpace(must(bufio.NewReader(out).ReadString('\n')))
	return d
}

// shows reports whether a window holds a frame at a scale, in the middle of black bars.
func shows(window, frame image.Image, scale int) bool {
	corner := window.Bounds().Size().Sub(frame.Bounds().Size().Mul(scale)).Div(2)
	for y := range window.Bounds().Dy() {
		for x := range window.Bounds().Dx() {
			var want color.Color = color.Black
			if at := image.Pt(x, y).Sub(corner); at.X >= 0 && at.Y >= 0 && at.Div(scale).In(frame.Bounds()) {
				want = frame.At(at.X/scale, at.Y/scale)
			}
			if color.RGBAModel.Convert(window.At(x, y)) != color.RGBAModel.Convert(want) {
				return false
			}
		}
	}
	return true
}

func TestAPlayInTheWindowRendersTheSame(t *testing.T) {
	testenv.Heavy(t)
	xdotool, grab := testenv.Program(t, "xdotool"), testenv.Program(t, "import")
	d := deskWithDisplay(t)
	x := func(args ...string) string { return strings.TrimSpace(string(d.run(d.command(xdotool, args...)))) }

	// The live link only looks on here; all that is done is done with keys.
	play := d.catch("--live", "--record", "run.json", "--scale", "1", "--mute")
	commands, replies := must(play.StdinPipe()), bufio.NewScanner(must(play.StdoutPipe()))
	play.Stderr = t.Output()
	if err := play.Start(); err != nil {
		t.Fatal(err)
	}
	var stats struct {
		Tick   int
		Paused bool
	}
	look := func() {
		fmt.Fprintln(commands, "watch\nunwatch\nsource")
		for replies.Scan() && !strings.Contains(replies.Text(), `"type":"source"`) {
			if line, ok := strings.CutPrefix(replies.Text(), `@@live {"type":"stats",`); ok {
				_ = json.Unmarshal([]byte("{"+line), &stats)
			}
		}
	}
	playFor := func(ticks int) {
		look()
		end := stats.Tick + ticks
		d.until("the game to go on", func() bool { look(); return stats.Tick >= end })
	}
	playFor(2)
	id := x("search", "--sync", "--name", "^catch$")
	x("windowmove", id, "0", "0", "windowfocus", "--sync", id, "mousemove", "--window", id, "100", "50", "keydown", "Left")
	playFor(50)
	x("keydown", "space")
	playFor(10)
	x("keyup", "Left", "keyup", "space", "click", "1", "keydown", "d")
	playFor(80)
	x("keyup", "d", "key", "p")
	d.until("the pause", func() bool { look(); return stats.Paused })
	paused := stats.Tick
	for _, step := range []struct {
		key  string
		tick int
	}{{"period", paused + 2}, {"F8", paused + 4}, {"comma", paused + 2}} {
		x("key", step.key)
		d.until("the key "+step.key, func() bool { look(); return stats.Tick == step.tick })
	}

	fmt.Fprintln(commands, "save so-far.json")
	look()
	d.run(d.catch("render", "--take", "so-far.json", "--from", fmt.Sprint(float64(paused)/retake.TickRate), "-o", "frames/"))
	frames := must(filepath.Glob(filepath.Join(d.dir, "frames", "*.png")))
	if len(frames) != 1 {
		t.Fatalf("rendered %v, want the last frame alone", frames)
	}
	offline := must(png.Decode(bytes.NewReader(must(os.ReadFile(frames[0])))))
	windowShows := func(scale int) bool {
		return shows(must(png.Decode(bytes.NewReader(d.run(d.command(grab, "-silent", "-window", id, "-quality", "10", "png24:-"))))), offline, scale)
	}
	d.until("the window to show the offline frame", func() bool { return windowShows(1) })
	x("key", "F10")
	d.until("the overlay", func() bool { return !windowShows(1) })
	x("key", "F12", "key", "F10", "windowsize", "--sync", id, "1100", "600")
	d.until("the resized window to show it at twice the size", func() bool { return windowShows(2) })
	shot := must(png.Decode(bytes.NewReader(must(os.ReadFile(filepath.Join(d.dir, fmt.Sprintf("catch-1-%d.png", stats.Tick)))))))
	if !shows(shot, offline, 1) {
		t.Error("the screenshot is not the offline frame")
	}

	x("key", "Escape")
	if err := play.Wait(); err != nil {
		t.Fatal(err)
	}
	d.run(d.catch("render", "--take", "run.json", "-o", "again.mp4"))
	played, rendered := d.take("run.json"), d.take("again.json")
	if played.StateHash == "" || played.StateHash != rendered.StateHash || played.Ticks != stats.Tick || rendered.Ticks != stats.Tick {
		t.Errorf("played %+v\nrendered %+v", played, rendered)
	}
	for action, want := range map[string]int{"move": 4, "dash": 4, "pointer": 1} {
		if got := strings.Count(fmt.Sprint(played.Inputs), action); got < want {
			t.Errorf("the take has %d inputs for %s, want %d", got, action, want)
		}
	}
}

func TestNoAudioDeviceIsOneNote(t *testing.T) {
	testenv.Heavy(t)
	if _, err := os.Stat("/dev/snd"); err == nil {
		t.Skip("this machine has a sound card")
	}
	d := deskWithDisplay(t)
	play := d.catch("--live", "--scale", "1")
	play.Env = append(play.Env, "PULSE_SERVER=unix:"+filepath.Join(d.dir, "none"), "XDG_RUNTIME_DIR="+d.dir)
	commands, notes := must(play.StdinPipe()), bufio.NewReader(must(play.StderrPipe()))
	if err := play.Start(); err != nil {
		t.Fatal(err)
	}
	defer time.AfterFunc(time.Minute, func() { fmt.Fprintln(commands, "quit") }).Stop()
	first, _ := notes.ReadString('\n')
	fmt.Fprintln(commands, "quit")
	said := first + string(must(io.ReadAll(notes)))
	if err := play.Wait(); err != nil || said != "note: no audio device could be opened, so the game is silent\n" {
		t.Errorf("it ended with %v, and said:\n%s", err, said)
	}
}

func TestNoDisplayIsAnErrorThatHelps(t *testing.T) {
	d := desk{T: t, dir: t.TempDir()}
	play := d.catch("play", "--record", "run.json")
	out, _ := play.CombinedOutput()
	if play.ProcessState.ExitCode() != 2 || !bytes.Contains(out, []byte("render")) || !bytes.Contains(out, []byte("--no-window")) || bytes.Count(out, []byte("\n")) > 2 {
		t.Errorf("exit status %d: %s", play.ProcessState.ExitCode(), out)
	}
	if files := must(os.ReadDir(d.dir)); len(files) > 0 {
		t.Errorf("it left %v", files)
	}
}

func TestAPanicStillSavesTheTake(t *testing.T) {
	d := desk{T: t, dir: t.TempDir()}
	play := d.catch("play", "--no-window", "--record", "run.json")
	play.Env = append(play.Env, "CATCH_PROGRAM=panicking")
	out, _ := play.CombinedOutput()
	if play.ProcessState.ExitCode() != 2 || !bytes.Contains(out, []byte("panicked at tick 29 of seed 1: dropped the basket")) || d.take("run.json").Ticks != 29 {
		t.Errorf("exit status %d: %s", play.ProcessState.ExitCode(), out)
	}
}

func TestAClosedPipeAndCtrlC(t *testing.T) {
	d := desk{T: t, dir: t.TempDir()}
	play := d.catch("--live", "--no-window", "--paused", "--record", "run.json")
	commands, replies := must(play.StdinPipe()), must(play.StdoutPipe())
	if err := play.Start(); err != nil {
		t.Fatal(err)
	}
	_ = replies.Close()
	must(io.WriteString(commands, "watch\nstep 10\nshot done.png\n"))
	d.until("the commands", func() bool { _, err := os.Stat(filepath.Join(d.dir, "done.png")); return err == nil })
	_ = play.Process.Signal(os.Interrupt)
	if _ = play.Wait(); play.ProcessState.ExitCode() != 130 || d.take("run.json").Ticks != 20 {
		t.Errorf("it ended with %v", play.ProcessState)
	}
}
