package live

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/engine/take"
	"github.com/retake-engine/retake/scene"
)

const (
	slowest, fastest = 0.01, 8.0
	// maxEcho is how many characters of a bad command its error repeats.
	maxEcho = 200
	// maxCoordinate is far outside any picture.
	maxCoordinate = 1e6
)

// call is one command being carried out.
type call struct {
	*Host
	ctx    context.Context
	client *Client
	args   []string
}

// command is one word of the protocol.
type command struct {
	name string
	// usage names its arguments. Those in brackets may be left out, and one that ends in … is the rest of the line.
	usage string
	about string
	do    func(call) error
}

func commands() []command {
	return []command{
		{"watch", "", "Reports stats and the tree, again and again", call.watch},
		{"unwatch", "", "Stops those reports", func(c call) error { c.client.watching = false; return nil }},
		{"select", "[ID]", "Describes a node, or selects none", call.selectNode},
		{"set", "ID PROPERTY [VALUE…]", "Sets a property", func(c call) error { return c.set(false) }},
		{"hold", "ID PROPERTY [VALUE…]", "Sets a property now and after every tick", func(c call) error { return c.set(true) }},
		{"grab", "ID [PROPERTY]", "Starts a drag", call.grab},
		{"drag", "DX DY", "Moves what was grabbed", call.drag},
		{"pieces", "", "Lists what can be added", call.pieces},
		{"add", "PIECE X Y", "Adds a piece at a pixel", call.add},
		{"remove", "ID", "Removes a node", call.remove},
		{"undo", "", "Takes a change back", call.undo},
		{"redo", "", "Makes it again", call.redo},
		{"diff", "", "Shows what write would change", call.diff},
		{"write", "[DIGEST]", "Saves the edits into the script", call.write},
		{"disable", "ID", "Holds a node's updates", func(c call) error { return c.enable(false) }},
		{"enable", "ID", "Resumes them", func(c call) error { return c.enable(true) }},
		{"pause", "", "Pauses", func(c call) error { c.player.Pause(); return nil }},
		{"resume", "", "Plays on", func(c call) error { c.player.Resume(); return c.player.Err() }},
		{"step", "[N]", "Runs some frames", call.step},
		{"back", "[N]", "Goes back some frames", call.back},
		{"seek", "TICK", "Goes to a tick", call.seek},
		{"restart", "", "Goes to tick 0", call.restart},
		{"speed", "FACTOR", "Sets the speed of play", call.speed},
		{"break", "EVENT…", "Pauses at an event, or at an overlap", call.addBreakpoint},
		{"unbreak", "[EVENT…]", "Removes one breakpoint, or all", call.removeBreakpoint},
		{"press", "ACTION…", "Holds an action down", func(c call) error { return c.act(1) }},
		{"release", "ACTION…", "Lets it go", func(c call) error { return c.act(0) }},
		{"key", "CONTROL VALUE", "Gives a key, button or stick a value", call.key},
		{"pointer", "X Y", "Moves the pointer", call.pointer},
		{"type", "TEXT…", "Types text", call.typeText},
		{"show", "WHAT", "Shows a kind of shape, or the overlay", func(c call) error { return c.show(true) }},
		{"hide", "WHAT", "Hides it", func(c call) error { return c.show(false) }},
		{"shot", "[PATH…]", "Writes the picture as a PNG", call.shot},
		{"save", "[PATH…]", "Writes the take so far", call.save},
		{"source", "", "Gives the script text of what was edited", call.source},
		{"game", "", "Describes the game", call.describeGame},
		{"frame", "", "Describes the next frame that differs", func(c call) error { c.client.wantsFrame = true; return nil }},
		{"pick", "X Y", "Selects the node at a pixel", call.pick},
		{"timeline", "", "Lists events, cues and edits", call.timeline},
		{"profile", "", "Gives the times of the last frames", call.frameTimes},
		{"help", "", "Lists the commands", call.help},
		{"quit", "", "Ends the program", func(c call) error { c.quit = true; return nil }},
	}
}

func (c call) help() error {
	type entry struct {
		Usage string `json:"usage"`
		About string `json:"about"`
	}
	var all []entry
	for _, c := range commands() {
		all = append(all, entry{c.typed(), c.about})
	}
	c.client.send(struct {
		Type     string  `json:"type"`
		Commands []entry `json:"commands"`
	}{"help", all})
	return nil
}

func (c command) typed() string {
	return strings.TrimSpace(c.name + " " + strings.ReplaceAll(c.usage, "…", ""))
}

func (h *Host) execute(ctx context.Context, client *Client, line string) {
	line = strings.TrimFunc(line, func(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' })
	if line == "" || h.ended {
		return
	}
	h.guard(client, line, func() error {
		word, rest := cutWord(line)
		all := commands()
		i := slices.IndexFunc(all, func(c command) bool { return strings.EqualFold(c.name, word) })
		if i < 0 {
			names := make([]string, len(all))
			for i, c := range all {
				names[i] = c.name
			}
			return asset.Unknown("command", fmt.Sprintf("%.40s", word), names)
		}
		args, ok := splitArgs(all[i].usage, rest)
		if !ok {
			return errors.New("usage: " + all[i].typed())
		}
		return all[i].do(call{h, ctx, client, args})
	})
}

// guard answers a failed command with an error. Describing a node calls the
// game's own code, so that may even be a panic.
func (h *Host) guard(client *Client, line string, do func() error) {
	refuse := func(reason string) {
		client.send(errorMessage{Type: "error", Command: fmt.Sprintf("%.*s", maxEcho, line), Message: reason})
	}
	defer func() {
		if value := recover(); value != nil {
			client.selected = ""
			refuse(fmt.Sprint("the game panicked: ", value))
		}
	}()
	if err := do(); err != nil {
		refuse(err.Error())
	}
}

func cutWord(text string) (word, rest string) {
	if i := strings.IndexFunc(text, unicode.IsSpace); i >= 0 {
		return text[:i], strings.TrimSpace(text[i:])
	}
	return text, ""
}

// splitArgs returns one argument for each name in a usage, and "" for one that was left out.
func splitArgs(usage, text string) (args []string, ok bool) {
	for name := range strings.FieldsSeq(usage) {
		arg := text
		if text = ""; !strings.Contains(name, "…") {
			arg, text = cutWord(arg)
		}
		if arg == "" && name[0] != '[' {
			return nil, false
		}
		args = append(args, arg)
	}
	return args, text == ""
}

func whole(text string, most int) (int, error) {
	n, err := strconv.Atoi(text)
	if err != nil || n < 0 || n > most {
		return 0, fmt.Errorf("%.40q is not a whole number from 0 to %d", text, most)
	}
	return n, nil
}

func number(text string, least, most float64) (float64, error) {
	x, err := strconv.ParseFloat(strings.TrimSuffix(text, ","), 64)
	if err != nil || !(x >= least && x <= most) {
		return 0, fmt.Errorf("%.40q is not a number from %g to %g", text, least, most)
	}
	return x, nil
}

func (c call) point() (fmath.Vec, error) {
	x, errX := number(c.args[0], -maxCoordinate, maxCoordinate)
	y, errY := number(c.args[1], -maxCoordinate, maxCoordinate)
	return fmath.V(x, y), cmp.Or(errX, errY)
}

func (h *Host) find(id string) (*scene.Node, error) {
	if node := h.player.Run().Find(strings.ToLower(id)); node != nil {
		return node, nil
	}
	return nil, fmt.Errorf("there is no node %.40q; watch lists them", id)
}

func (c call) watch() error {
	now := time.Now()
	c.client.watching, c.client.nextStats, c.client.nextTree = true, now.Add(statsEvery), now.Add(treeEvery)
	c.client.send(c.stats())
	c.sendTree(c.client)
	return nil
}

func (c call) selectNode() error {
	if c.client.selected = ""; c.args[0] == "" {
		return nil
	}
	node, err := c.find(c.args[0])
	if err == nil {
		c.client.selected = node.ID()
		c.client.send(describeNode(node))
	}
	return err
}

func (c call) step() error {
	frames, err := whole(cmp.Or(c.args[0], "1"), max(0, take.MaxTicks-c.player.Run().Tick())/loop.TicksPerFrame)
	if err != nil {
		return err
	}
	if c.player.Err() != nil {
		return errFailed
	}
	c.player.Step(c.ctx, frames)
	return c.arrive()
}

func (c call) back() error {
	frames, err := whole(cmp.Or(c.args[0], "1"), take.MaxTicks/loop.TicksPerFrame)
	if err != nil {
		return err
	}
	c.history.update(c.player)
	c.player.Back(c.ctx, frames)
	return c.arrive()
}

func (c call) seek() error {
	tick, err := whole(c.args[0], take.MaxTicks)
	if err != nil {
		return err
	}
	c.history.update(c.player)
	c.history.jump(tick, c.known())
	c.player.Seek(c.ctx, tick)
	return c.arrive()
}

// arrive says where a jump in time ended. A failed run has no state to hash.
func (c call) arrive() error {
	run := c.player.Run()
	at := atMessage{Type: "at", Tick: run.Tick()}
	if c.player.Err() == nil {
		at.StateHash = run.Hash().String()
	}
	c.reportFailure()
	c.client.send(at)
	return nil
}

func (c call) speed() error {
	speed, err := number(c.args[0], slowest, fastest)
	if err == nil {
		c.player.Speed = speed
	}
	return err
}

func (c call) act(value float64) error {
	if c.player.Err() != nil {
		return errFailed
	}
	return c.player.Hold(c.args[0], value)
}

func (c call) key() error {
	value, err := number(c.args[1], -1, 1)
	if err == nil && !c.player.Control(c.args[0], value) {
		return fmt.Errorf("none of the game's actions has the key %.40q", c.args[0])
	}
	if err == nil {
		c.client.down[strings.ToLower(c.args[0])] = value != 0
	}
	return err
}

func (c call) pointer() error {
	at, err := c.point()
	if err == nil {
		c.player.Point(image.Pt(fmath.Floor(at.X), fmath.Floor(at.Y)))
	}
	return err
}

// typeText takes the text as it stands or, for spaces at its ends and for escapes, as a JSON string.
func (c call) typeText() error {
	text := c.args[0]
	if strings.HasPrefix(text, `"`) && json.Unmarshal([]byte(text), &text) != nil {
		return errors.New(`text that starts with a quote must be a JSON string, such as "Ada\n"`)
	}
	if c.player.Err() != nil {
		return errFailed
	}
	if !c.player.Type(text) {
		return errors.New("the game is not asking for text")
	}
	return nil
}

// overlays lists what show and hide take, besides "overlay".
func overlays() []loop.BoxStyle {
	styles := loop.BoxStyles()
	return append(styles[:], loop.BoxStyle{Kind: "debug", Overlay: loop.DebugShapes, Color: gfx.RGB(80, 255, 120)})
}

func (c call) show(on bool) error {
	what, names := strings.ToLower(c.args[0]), []string{"overlay"}
	if what == "overlay" {
		c.Overlay = on
		return nil
	}
	for _, style := range overlays() {
		if names = append(names, style.Kind); style.Kind != what {
			continue
		}
		if c.player.Show &^= style.Overlay; on {
			c.player.Show |= style.Overlay
		}
		return nil
	}
	return asset.Unknown("thing to show", fmt.Sprintf("%.40s", what), names)
}
