package platformer

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/retake-engine/retake/asset"
)

// The variables that the engine uses.
const (
	varSpeedX  = 0x0
	varSpeedY  = 0x1
	varButtons = 0x3
	varOwedX   = 0xe
	varOwedY   = 0xf
)

// The bits of the directions in v3.
const (
	buttonRight = 1 << (4 + iota)
	buttonLeft
	buttonUp
	buttonDown
)

// The defaults of gravity and momentum, in 256ths of a pixel a frame.
const defaultTopSpeed, defaultAcceleration = 1024, 32

// Result is what a controller has to say about a frame.
type Result int

// The results.
const (
	Continue Result = iota
	Report
	Fail
)

// Controller is one use of a controller in a state. Runs share it.
type Controller struct {
	// Think, if set, is called before the gob moves.
	Think func(g *Gob) Result

	gait    gait
	failsOn bump
}

// Factory makes a controller from the text between the brackets after its name.
type Factory func(args string) (Controller, error)

// gait is how a state's controllers have a gob move.
type gait uint8

const (
	walks gait = 1 << iota
	overLedges
	falls
)

func builtIn() map[string]Factory {
	return map[string]Factory{"walker": walker, "gravity": gravity, "dpad": dpad, "momentum": momentum, "freemove": freemove}
}

func walker(args string) (Controller, error) {
	c := Controller{gait: walks, failsOn: bumpWall | bumpLedge}
	if asset.Fold(args) == "over" {
		c.gait |= overLedges
	} else if args != "" {
		return c, errors.New("write walker, or walker(over) for one that walks off ledges")
	}
	return c, nil
}

func freemove(args string) (Controller, error) {
	if args != "" {
		return Controller{}, errors.New("it takes no arguments")
	}
	return Controller{failsOn: bumpStuck}, nil
}

func gravity(args string) (Controller, error) {
	top, by, ok := parsePace(argWords(args))
	if !ok {
		return Controller{}, fmt.Errorf("write gravity(to MAX by INC), with numbers from 1 to %d", math.MaxInt16)
	}
	return Controller{gait: falls, failsOn: bumpFloor | bumpCeiling, Think: func(g *Gob) Result {
		approach(&g.env.Vars[varSpeedY], top, by)
		return Continue
	}}, nil
}

func momentum(args string) (Controller, error) {
	words := append(argWords(args), "")
	if words[0] != "x" && words[0] != "y" {
		words = append([]string{"x"}, words...)
	}
	top, by, ok := parsePace(words[1 : len(words)-1])
	if !ok {
		return Controller{}, fmt.Errorf("write momentum(x to MAX by INC), or y, with numbers from 1 to %d", math.MaxInt16)
	}
	variable, forward, backward := varSpeedX, int16(buttonRight), int16(buttonLeft)
	if words[0] == "y" {
		variable, forward, backward = varSpeedY, buttonDown, buttonUp
	}
	return Controller{Think: func(g *Gob) Result {
		held := g.env.Vars[varButtons]
		approach(&g.env.Vars[variable], top*(sign(int(held&forward))-sign(int(held&backward))), by)
		return Continue
	}}, nil
}

func dpad(args string) (Controller, error) {
	mask := uint64(math.MaxUint16)
	if args != "" {
		var err error
		if mask, err = strconv.ParseUint(strings.TrimPrefix(strings.TrimPrefix(asset.Fold(args), "$"), "0x"), 16, 16); err != nil {
			return Controller{}, errors.New("give the buttons as a mask in hex, such as dpad(f1)")
		}
	}
	return Controller{Think: func(g *Gob) Result {
		held := g.stage.held & int16(mask)
		if g.env.Vars[varButtons] == held {
			return Continue
		}
		g.env.Vars[varButtons] = held
		return Report
	}}, nil
}

func argWords(args string) []string {
	return strings.Fields(strings.ReplaceAll(asset.Fold(args), ",", " "))
}

// parsePace reads "to MAX by INC", of which either half may be left out.
func parsePace(words []string) (top, by int, ok bool) {
	top, by = defaultTopSpeed, defaultAcceleration
	for ; len(words) >= 2; words = words[2:] {
		digits, base := words[1], 10
		if hex, isHex := strings.CutPrefix(digits, "$"); isHex {
			digits, base = hex, 16
		}
		n, err := strconv.ParseInt(digits, base, 16)
		into := map[string]*int{"to": &top, "by": &by}[words[0]]
		if err != nil || n < 1 || into == nil {
			return 0, 0, false
		}
		*into = int(n)
	}
	return top, by, len(words) == 0
}

// approach changes a speed toward a target, by at most so much.
func approach(speed *int16, target, by int) {
	*speed += int16(min(max(target-int(*speed), -by), by))
}

// Idle returns controllers that do nothing, for a tool to stand in for a game's own. Commas or spaces part their names.
func Idle(names string) map[string]Factory {
	all := map[string]Factory{}
	for _, name := range argWords(names) {
		all[name] = func(string) (Controller, error) { return Controller{}, nil }
	}
	return all
}
