//go:build !release

package studio

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/retake-engine/retake/internal/dev/browser"
	"github.com/retake-engine/retake/internal/dev/testenv"
	"github.com/retake-engine/retake/internal/ebb/weapons"
)

const trio = `# Music: none yet
rules = 3
sudden_death = 1

[[fighter]]
weapon = "saw"
hp = 2

[[fighter]]
weapon = "gun"
hp = 3

[[fighter]]
weapon = "bow"
hp = 4
`

func startTrio(t *testing.T) (*studio, browser.ChromiumTab) {
	t.Helper()
	testenv.Heavy(t)
	s := start(t)
	must(t, s.folder.write(duel.Name, trio))
	p := browser.Chromium(t, s.server.URL)
	open(p.Tab)
	return s, p
}

// slowTyping has a page's pause after a key last until the test ends it, so that a text surely waits while something else happens.
func slowTyping(p browser.Tab) {
	p.Await("body", `((wait) => (window.setTimeout = (then, ms) => wait(then, ms === 600 ? 1e8 : ms)))(setTimeout)`)
}

func typeAtEnd(p browser.Tab, selector, text string) {
	p.Click(selector)
	p.Await(selector, "e.setSelectionRange(1e6, 1e6), true")
	p.Type(text)
}

func TestTwoTabsKeepEachOthersWork(t *testing.T) {
	s, one := startTrio(t)
	two := browser.Chromium(t, s.server.URL)
	open(two.Tab)
	slowTyping(one.Tab)

	// A name goes to its fighter, and the keys follow it, though the other tab moves it.
	typeAtEnd(one.Tab, id("fighter[0].name"), "Ha")
	two.Click(id("fighter[0]-more"))
	two.Click(id("fighter[0]-down"))
	one.Expect(id("fighter[1].name"), "Ha")
	one.Type("l\r")
	awaitFile(s, one.Tab, duel.Name, "\"saw\"\nhp = 2\nname = \"Hal\"")

	one.Enter(id("fighter[1].hp"), "many")
	two.Click(id("fighter[1]-down"))
	one.Expect(id("fighter[2].hp-mistake"), "Give a whole number in digits")
	one.Click("#drop-draft")

	one.Click("#tab-File")
	typeAtEnd(one.Tab, "#matchText", "# mine")
	two.Enter(id("fighter[0].name"), "Theirs")
	awaitFile(s, one.Tab, duel.Name, "Theirs")
	before := textOf(t, s, duel.Name)
	one.Click("#match-name")
	one.ExpectPart("#refused", "# mine")
	one.Photograph("conflict")
	typeAtEnd(one.Tab, "#matchText", "!")
	one.Click("#match-name")
	one.ExpectPart("#refused", "# mine!")
	one.Click("#drop-draft")
	if one.Expect("#matchText", before); textOf(t, s, duel.Name) != before {
		t.Errorf("the file is now:\n%s", textOf(t, s, duel.Name))
	}

	// Half a name, and a reload.
	typeAtEnd(one.Tab, "#matchText", "\rface = \"Ha")
	one.Do(chromedp.Reload())
	one.ExpectPart("#matchText", `face = "Ha`)
	one.Await(`[data-name="duel.toml"]`, "true")

	slowTyping(one.Tab)
	typeAtEnd(one.Tab, "#matchText", "lf")
	s.server.Close()
	one.ExpectPart("#unstored-0", `face = "Half`)
	one.Await("#stopped", `!e.querySelector("img")`)
	one.Photograph("stopped")
}

func TestADoubleClickActsOnce(t *testing.T) {
	s, p := startTrio(t)
	twice := func(selector string) {
		t.Helper()
		p.DoubleClick(selector)
		p.Await("#editor", `e.ariaBusy === "false"`)
		p.Await("#alerts", `!e.querySelector(".failed")`)
	}
	count := func(name, part string, want int) {
		t.Helper()
		if text := textOf(t, s, name); strings.Count(text, part) != want {
			t.Fatalf("%s should have %q %d times:\n%s", name, part, want, text)
		}
	}
	twice("#add")
	twice("#add")
	count(duel.Name, "[[fighter]]", 5)
	twice(id("fighter[3]-more"))
	twice(id("fighter[3]-down"))
	twice(id("fighter[4]-up"))
	twice(id("fighter[3]-remove"))
	count(duel.Name, "[[fighter]]", 4)
	twice(id("fighter[3]-more"))
	twice(id("fighter[3].traits-crit"))
	count(duel.Name, "crit", 1)
	twice(id("fighter[3]-custom"))
	twice("#new-weapon")
	twice("#fuse")
	twice("#invent")
	// Its chip can start a new row, which moves the buttons, so wait for the page and not the file.
	p.Await(".makers", `e.previousElementSibling.children.length === 4`)
	count(collectionName, "about", 1)
	twice("#paste")
	p.Type("[[weapon]]\rname = 'last'\rbase = 'saw'")
	twice("#confirm")
	count(collectionName, "[[weapon]]", 5)
	const last = "weapons.weapon[4]"
	twice(id(last + "-add-move"))
	twice(id(last + "-add-move"))
	twice(id(last + ".move[0]-remove"))
	if moves := s.read(duel.Name).Weapons.Values.List("weapon")[4].List("move"); len(moves) != 1 {
		t.Errorf("the moves are %v", moves)
	}
	twice("#remove-weapon")
	twice("#confirm")
	count(collectionName, "[[weapon]]", 4)
	twice("#tab-Fighters")
	twice(id("fighter[3]-remove"))
	twice("#save")
	p.ExpectPart("#job", "Saved")
	twice("#show-job")
	twice("#reopen")
	twice("#tab-Library")
	p.Enter("#count", "1")
	twice("#batch")
	p.ExpectPart("#job", "Saved batch")
	twice("#dismiss")
	twice(id("discard-batch"))
	twice("#confirm")
	twice("#new-Cup")
	twice("#surprise")
	l, err := s.library(t.Context(), nothing{})
	must(t, err)
	if got := fmt.Sprint(len(l.Matches), len(l.Videos), len(l.Batches)); got != "4 1 0" {
		t.Errorf("the matches, videos and batches are %s: %+v", got, l)
	}
}

func choose(p browser.Tab, name, value string) {
	p.T.Helper()
	p.Await(id(name), fmt.Sprintf(`e.value = %q, e.dispatchEvent(new Event("change"))`, value))
}

func TestAMagnetFromCardsAlone(t *testing.T) {
	s, p := startTrio(t)
	const magnet = "weapons.weapon[0]"
	p.Click("#tab-Weapons")
	p.Click("#new-weapon")
	p.Enter(id(magnet+".name"), "Magnet")
	p.ExpectPart(id(magnet+".name-mistake"), "built-in")
	p.Enter(id(magnet+".name"), "my magnet")
	p.Click(id(magnet + ".emoji"))
	p.Type("magnet")
	p.Expect("#faces button", "Magnet")
	p.Type("\r")
	choose(p.Tab, magnet+".base", "dagger")
	p.Click(id(magnet + "-add-move"))
	choose(p.Tab, magnet+".move[0].do", "pull")
	p.Enter(id(magnet+".move[0].amount"), "40")
	p.Click(id(magnet + ".move[0]-grow"))
	p.Expect(id(magnet+".move[1].add"), "8")
	p.Enter(id(magnet+".damage"), "5")
	p.Click("#give-0")
	p.ExpectPart("#verdict", "Too strong")
	p.Await("#loop", "e.currentTime > 0")
	p.Click("#fair")
	p.ExpectPart("#verdict", "Fair")
	p.Photograph("magnet")
	save(t, s, p.Tab)
	if got := textOf(t, s, collectionName); !strings.Contains(got, "[[weapon.move]]\nwhen = \"every\"\ndo = \"pull\"\nseconds = 2\namount = \"pull\"\n") {
		t.Errorf("the collection is:\n%s", got)
	}
}

func TestAStoryIsLitOnlyWhileTheFightTellsIt(t *testing.T) {
	testenv.Heavy(t)
	s := start(t)
	must(t, s.folder.write(duel.Name, "[[fighter]]\nweapon = 'sword'\nhp = 20\n[[fighter]]\nweapon = 'web'\nhp = 20\n"))
	p := browser.Chromium(t, s.server.URL)
	open(p.Tab)
	p.Click("#tab-Fight")
	p.Click("#story-stomp")
	awaitFile(s, p.Tab, duel.Name, "seed")
	if c, err := s.course(t.Context(), seen(s)); !c.Tells {
		t.Errorf("the chip chose %+v, %v", c, err)
	}
	// With one HP each, there is no hail of hits.
	must(t, s.folder.write(duel.Name, "story = 'storm'\n[[fighter]]\nweapon = 'sword'\nhp = 1\n[[fighter]]\nweapon = 'sword'\nhp = 1\n"))
	p.Click("#find-story")
	p.ExpectPart("#notice", "None of 200 fights was a real storm")
	p.Await("#untold", `document.getElementById("story-storm").ariaPressed === "false"`)

	p.Click("#tab-Fighters")
	p.Enter(id("fighter[0].name"), "Brazil")
	for query, want := range map[string]string{"united states": "USA", "england": "England", "ivory": "Côte d’Ivoire"} {
		p.Click(id("fighter[0].face"))
		p.Type(query)
		p.Expect("#faces button", want)
		p.Type("\r")
	}
	p.Await(".current video", "true")
	p.Expect(id("fighter[0].name"), "Brazil")
}

func TestEveryTabFitsAtThreeWidths(t *testing.T) {
	s, p := startTrio(t)
	_, err := s.edit(t.Context(), change{ref: seen(s), Paste: strings.Replace(textOfWeapon(t, "cluster"), "cluster", "mine", 1)})
	must(t, err)
	for _, size := range [][2]int64{{390, 844}, {900, 760}, {1560, 900}} {
		p.Do(chromedp.EmulateViewport(size[0], size[1]))
		for _, tab := range []string{"Fighters", "Weapons", "Match", "Look", "Channel", "Fight", "Library", "File"} {
			p.Click("#tab-" + tab)
			p.Await("#panel-"+tab, `e.scrollWidth <= e.clientWidth && document.body.scrollWidth <= innerWidth &&
				Math.abs(e.getBoundingClientRect().top - document.getElementById("tabs").getBoundingClientRect().bottom) < 2`)
			p.Photograph(fmt.Sprint(size[0], "-", tab))
			p.Await("#panel-"+tab, "e.lastElementChild.scrollIntoView(), true")
			p.Await("#save", "e.getBoundingClientRect().top >= 0")
		}
	}
}

func textOfWeapon(t *testing.T, name string) string {
	text, err := weapons.Files.ReadFile(name + ".toml")
	must(t, err)
	return string(text)
}
