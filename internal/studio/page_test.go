//go:build !release

package studio

import (
	"encoding/base64"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/retake-engine/retake/internal/dev/browser"
	"github.com/retake-engine/retake/internal/dev/testenv"
)

// id is the selector of a control, whose id may be such as "fighter[0].hp".
func id(name string) string { return fmt.Sprintf("[id=%q]", name) }

// open waits for the first preview, and pauses, since playing takes the time of other tests.
func open(p browser.Tab) {
	p.T.Helper()
	p.Await(".current video", "e.currentTime > 0")
	p.Click("#play")
}

// save clicks Save video, and compares the files with those of the command that the page then shows, and of the match file.
func save(t *testing.T, s *studio, p browser.Tab) {
	t.Helper()
	must(t, s.folder.root.RemoveAll(videoFolder))
	p.Click("#save")
	p.Click("#show-job")
	p.ExpectPart("#saved-command", " render")
	again := strings.Fields(p.Read("#saved-command"))
	runIn(t, t.TempDir(), p.Read("#saved-command"))
	name := stemOf(again[len(again)-1])
	if textOf(t, s, name+".mp4") != textOf(t, s, name+"-again.mp4") {
		t.Errorf("%v makes another video", again)
	}
	must(t, errors.Join(s.folder.root.Remove(name+"-again.mp4"), s.folder.root.Remove(name+"-again.json")))
	compare(t, s, fmt.Sprintf("ebb render --match duel.toml -o %[1]s.mp4 --thumbnail %[1]s.png --description %[1]s.txt", name), videoFolder, 4)
}

func awaitFile(s *studio, p browser.Tab, name, part string) {
	p.T.Helper()
	p.Until(name+" to hold "+part, func() bool { text, _ := s.folder.text(name); return strings.Contains(text, part) })
}

// makeDuel is the main path: a mistake, a name, a face, a weapon, a fight, and saving.
func makeDuel(t *testing.T, s *studio, p browser.Tab) {
	t.Helper()
	open(p)
	p.Enter(id("fighter[0].hp"), "0")
	p.Expect(id("fighter[0].hp-mistake"), "HP is 0; give a number from 1 to 1000000")
	p.Await("#stage.stale", `document.getElementById("save").disabled`)
	p.Enter(id("fighter[0].name"), "<b>Zoe")
	p.Click(id("fighter[0].face"))
	p.Type("frog")
	p.Expect("#faces button", "Frog")
	p.Type("\r")
	p.Click(id("fighter[0].weapon"))
	p.Click("#weapon-sword")
	p.Enter(id("fighter[0].hp"), "1")
	p.Photograph(t.Name() + "-fighters")
	p.Click("#tab-Fight")
	p.Await("#searched", "true")
	p.Await(".candidates", `!e.textContent.includes("Zoe")`)
	p.Click("#winners")
	p.ExpectPart(".winner", " wins")
	p.Click(".candidate")
	p.Await(".current video", "e.currentTime > 0 && !e.muted")
	p.Click("#play")
	p.ExpectPart("#odds", "<b>Zoe")
	p.Photograph(t.Name() + "-fights")
	save(t, s, p)
	want := strings.Replace(shortDuel, "\"saw\"\nhp = 2 # frail\n", "\"sword\"\nhp = 1 # frail\nname = \"<b>Zoe\"\nface = \"🐸\"\n", 1)
	seed := browser.Eval[string](p, `document.querySelector(".candidate").id.slice("fight-".length)`)
	if got := textOf(t, s, duel.Name); got != strings.Replace(want, "death = 1\n", "death = 1\nseed = "+seed+"\n", 1) {
		t.Errorf("the file is now:\n%s", got)
	}
}

func TestADuelInFirefox(t *testing.T) {
	testenv.Heavy(t)
	s := start(t)
	makeDuel(t, s, browser.Firefox(t, s.server.URL))
}

func TestThePageInChromium(t *testing.T) {
	testenv.Heavy(t)
	s := start(t)
	p := browser.Chromium(t, s.server.URL)
	makeDuel(t, s, p.Tab)
	p.Type("\x1b")
	keepWork(t, s, p)
	makeBatch(t, s, p.Tab)
	makeCupWithPhoto(t, s, p)

	p.Click("#reopen")
	p.Expect("#match-name", "b-zoe-vs-gun.toml")
	p.Click("#quit")
	p.Click("#confirm")
	<-s.quitting.Done()
	s.server.Close()
	p.ExpectPart("#stopped", " studio .")
}

// keepWork reloads in the middle of typing, lets another program change the file, and undoes a change.
func keepWork(t *testing.T, s *studio, p browser.ChromiumTab) {
	p.Click("#tab-Channel")
	p.Click(id("channel.handle"))
	p.Type("@me")
	p.Do(chromedp.Reload())
	p.Expect(id("channel.handle"), "@me")
	open(p.Tab)
	must(t, s.folder.write("channel.toml", "handle = '@you' # mine\n"))
	p.Expect(id("channel.handle"), "@you")
	p.Click("#language-spanish")
	awaitFile(s, p.Tab, "channel.toml", `language = "spanish"`)
	p.Click("#undo")
	p.Await("#language-english", `e.ariaPressed === "true"`)
	if got := textOf(t, s, "channel.toml"); got != "handle = '@you' # mine\n" {
		t.Errorf("undoing leaves %q", got)
	}
}

func makeBatch(t *testing.T, s *studio, p browser.Tab) {
	p.Click("#tab-Library")
	p.Await("#cast", `e.value = "match", e.dispatchEvent(new Event("change"))`)
	p.Enter("#count", "1000")
	p.Click("#batch")
	p.Click("#cancel")
	p.ExpectPart("#job", "Cancelled batch")
	p.Click("#dismiss")

	// A batch that is short enough to compare could end before a click cancels it.
	p.Enter("#count", "2")
	go func() {
		for s.jobs.now().Target != "batch-2" && t.Context().Err() == nil {
			time.Sleep(time.Millisecond)
		}
		s.jobs.interrupt()
	}()
	p.Click("#batch")
	p.ExpectPart("#job", "Cancelled batch-2")
	p.Click("#dismiss")
	p.Click("#resume-batch-2")
	p.ExpectPart("#job", "Saved batch-2")
	p.Click("#dismiss")
	p.Click("#command-batch-2")
	compare(t, s, p.Read("#batch-command"), "batch-2", 9)
	p.Click("#close")
}

func makeCupWithPhoto(t *testing.T, s *studio, p browser.ChromiumTab) {
	p.Click("#tab-Fighters")
	p.Await(id("fighter[0]"), fmt.Sprintf(`((files) => (
		files.items.add(new File([Uint8Array.fromBase64(%q)], "Me.png")),
		e.dispatchEvent(new DragEvent("drop", { dataTransfer: files, bubbles: true }))
	))(new DataTransfer())`, base64.StdEncoding.EncodeToString(photo(t))))
	p.Await("#framing i", "e.offsetWidth > 10")
	p.Click("#zoom")
	p.Do(chromedp.MouseClickXY(5, 5)) // outside the dialog
	p.Click(id("fighter[0]-custom"))
	p.Click("#confirm")
	p.Enter(id("weapons.weapon[0].name"), "buzz")
	p.Click(id("weapons.weapon[0].traits-burn"))
	p.Click("#tab-Fighters")
	p.Expect(id("fighter[0].weapon"), "Buzz")

	tune := filepath.Join(t.TempDir(), "Tune.mp3")
	must(t, os.WriteFile(tune, song(), 0o666))
	p.Click("#tab-Channel")
	p.Do(chromedp.SetUploadFiles(chromedp.CSS(id("channel.music")), []string{tune}))
	p.Expect("#song", "tune.wav")
	p.Click("#tab-Match")
	p.Click("#format-knockout")
	p.ExpectPart("#kind", "This is the start")
	save(t, s, p.Tab)
	for _, part := range []string{"pictures/me.jpg", "songs/tune.wav", "zoom = 5.5", "burn = 2", `"fights"`} {
		if !strings.Contains(textOf(t, s, "videos/b-zoe-vs-gun.json"), part) {
			t.Errorf("the take lacks %s", part)
		}
	}
}
