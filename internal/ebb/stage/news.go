package stage

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/ebb/theme"
	"github.com/retake-engine/retake/internal/ebb/words"
	"github.com/retake-engine/retake/internal/ebb/world"
)

// fewTeams is how many can be followed one by one.
const fewTeams = 8

// news is the line that says what is happening. Its items wait their turn.
type news struct {
	queue []item
	age   float64 // of the first, in seconds
	told  map[string]bool
}

// item is some words, perhaps about a fighter.
type item struct {
	about *world.Entrant
	text  string
	kind  kind
}

// kind is what an item tells. The later ones go first.
type kind int

const (
	ruleNews kind = iota
	moveNews
	knockoutNews
)

// tell queues an item, unless the same words have been said or too many wait.
func (v *view) tell(it item) {
	const longest = 12
	n := &v.news
	if v.Channel.NoCaptions || n.told[it.text] && it.kind != knockoutNews || len(n.queue) >= longest {
		return
	}
	n.told[it.text] = true
	at := len(n.queue)
	for at > 1 && n.queue[at-1].kind < it.kind {
		at--
	}
	n.queue = slices.Insert(n.queue, at, it)
}

// tellRules queues those of the weapons, unless the panel has them or there are too many to read.
func (v *view) tellRules() {
	var rules []item
	if v.Match.Places > 1 {
		v.tell(item{nil, v.Channel.Words.Cut(len(v.sides) - v.Match.Places), ruleNews})
	} else if v.goal.Rule != "" {
		v.tell(item{nil, v.say(v.goal.Rule), ruleNews})
	}
	for team := range v.sides {
		for _, k := range kits(v.members(team)) {
			if rule := v.rule(k); !k.Gear.Bare() && !slices.ContainsFunc(rules, func(it item) bool { return it.text == rule }) {
				rules = append(rules, item{k.Owner.Def, rule, ruleNews})
			}
		}
	}
	for i := 0; i < len(rules) && len(rules) <= fewTeams && !v.rulesInPanel(); i++ {
		v.tell(rules[i])
	}
}

// Made implements world.Audience.
func (v *view) Made(b *world.Ball, move string) {
	if len(v.sides)-len(v.fallen) <= fewTeams {
		v.tell(item{b.Def, strings.TrimSuffix(v.Channel.Words.Capital(v.say(move)), "!") + "!", moveNews})
	}
}

// tellKnockout calls a fighter that is out, with all of its copies.
func (v *view) tellKnockout(b *world.Ball) {
	if b.Leader != nil || v.fight.Winner != world.Nobody {
		return
	}
	listed := v.listsFallen()
	if v.contest.Standing(b.Team).Living == 0 && !slices.Contains(v.fallen, b.Team) {
		v.fallen = append(v.fallen, b.Team)
	}
	if !listed && !slices.ContainsFunc(v.members(b.Team), func(m *world.Ball) bool { return !m.Out && m.Def.Name == b.Def.Name }) {
		v.tell(item{b.Def, v.Channel.Words.Name(words.Out, b.Def.Name), knockoutNews})
	}
}

// step moves on once an item has been read, and sooner if something more urgent waits.
func (n *news) step(dt float64) {
	const usual, hurried = 1.5, 0.7 // seconds
	if len(n.queue) == 0 {
		return
	}
	if n.age += dt; n.age >= usual || n.age >= hurried && len(n.queue) > 1 && n.queue[1].kind == knockoutNews {
		n.queue, n.age = n.queue[1:], 0
	}
}

// drawNews paints the most pressing thing that there is to say.
func (v *view) drawNews(c *gfx.Canvas, tick int) {
	const countdown, loud = 3, 1.5 // seconds before sudden death, and after it begins
	f, sudden := v.fight, v.Channel.Words.Upper(v.say(words.SuddenDeath))
	alarm := theme.Yellow
	left, timed := v.contest.TimeLeft()
	if v.alarmOn(tick) {
		alarm = lowColor
	}
	c.Use(theme.Interface(theme.OrderCardText))
	switch since := float64(tick)/retake.TickRate - f.Match.SuddenDeath; {
	case v.followed != nil:
		v.Write(c, v.Channel.Words.Upper(v.say(words.Replay)), v.News, 16, theme.Yellow)
	case f.Winner != world.Nobody: // the place is kept for "K.O."
	case timed && (len(v.news.queue) == 0 || left <= countdown):
		v.Write(c, strconv.Itoa(int(math.Ceil(left))), v.News, 30, theme.Yellow)
	case since >= -countdown && since < 0:
		v.Write(c, sudden+" "+strconv.Itoa(-fmath.Floor(since)), v.News, 16, theme.Yellow)
	case since >= 0 && (since < loud || len(v.news.queue) == 0):
		v.Write(c, sudden, v.News, 16, alarm)
	case len(v.news.queue) > 0:
		v.drawItem(c, v.news.queue[0])
	case len(v.sides) > 4 && v.goal.ByHP:
		v.Write(c, v.Channel.Words.Count(words.Left, len(v.sides)-len(v.fallen)), v.News, 20, theme.Yellow)
	}
}

// drawItem puts the face beside the words in a row, and over them in a column.
func (v *view) drawItem(c *gfx.Canvas, it item) {
	place, color := v.News, theme.White
	switch it.kind {
	case moveNews:
		color = theme.Yellow
	case knockoutNews:
		color = gfx.Mix(lowColor, theme.White, 0.3)
	}
	if it.about == nil {
		v.Write(c, it.text, place, 13, color)
		return
	}
	at := whole(place.Center())
	if place.Size().Y > 2*rowHeight {
		DrawFace(c, it.about, fmath.V(at.X, place.Min.Y+13), 11, false)
		place.Min.Y += 27
		v.Write(c, it.text, place, 13, color)
		return
	}
	const beside = 2*rowFace + 4 // px
	l := v.Fit(it.text, place.Size().X-beside, 0)
	at.X += beside/2 - math.Ceil(v.Width(l)/2)
	DrawFace(c, it.about, at.Sub(fmath.V(rowFace+4, 0)), rowFace-1, false)
	l.Draw(c, at, gfx.AlignLeft, color)
}
