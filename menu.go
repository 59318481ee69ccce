package retake

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
)

// The actions of a menu.
const menuUp, menuDown, menuChoose, menuClick = "menu_up", "menu_down", "menu_choose", "menu_click"

// MenuActions returns the game's own actions followed by those that a [Menu] reads, for [Spec.Actions].
// They are menu_up, menu_down, menu_choose and menu_click. To give one other keys, declare it yourself.
func MenuActions(own ...Action) []Action {
	own = slices.Clip(own)
	for _, a := range []Action{
		{menuUp, []string{"ArrowUp", "KeyW", "PadUp"}},
		{menuDown, []string{"ArrowDown", "KeyS", "PadDown"}},
		{menuChoose, []string{"Enter", "NumpadEnter", "Space", "PadA"}},
		{menuClick, []string{"MouseLeft"}},
	} {
		if !slices.ContainsFunc(own, func(other Action) bool { return strings.EqualFold(other.Name, a.Name) }) {
			own = append(own, a)
		}
	}
	return own
}

// Menu is a column of items, of which one has the focus. It works by keys, pad and mouse, through [MenuActions].
// It is plain data, so as an exported field of a game it is declared state.
type Menu struct {
	Items []string
	// Box is where it lies in the picture. The items share its height equally.
	Box fmath.Rect
	// Focus is an index into Items.
	Focus int
	// Color is that of an item's text, and of the bar behind the one in focus. Zero means white.
	// Background is the other way round. Zero means nearly black.
	Color, Background gfx.Color

	pointer fmath.Vec
	awake   bool // pointer is known
}

// Update moves the focus, and returns the index of the item that was chosen in this tick, or -1.
// The focus wraps round, and follows the pointer only when that moves.
func (m *Menu) Update(r *Run) (chosen int) {
	if !r.loop().HasAction(menuChoose) {
		r.Fail(errors.New("a Menu needs its actions: set the game's Spec.Actions to retake.MenuActions(your own)"))
		return -1
	}
	count, at := len(m.Items), r.Pointer()
	moved := m.awake && at != m.pointer
	if m.pointer, m.awake = at, true; count == 0 {
		return -1
	}
	m.Focus = min(max(m.Focus, 0), count-1)
	for i := range count {
		if clicked := r.Pressed(menuClick); m.row(i).Contains(at) && (moved || clicked) {
			if m.Focus = i; clicked {
				return i
			}
		}
	}
	if r.Pressed(menuUp) {
		m.Focus = (m.Focus + count - 1) % count
	}
	if r.Pressed(menuDown) {
		m.Focus = (m.Focus + 1) % count
	}
	if r.Pressed(menuChoose) {
		return m.Focus
	}
	return -1
}

func (m *Menu) row(i int) fmath.Rect {
	height := m.Box.Size().Y / float64(len(m.Items))
	return fmath.R(m.Box.Min.X, m.Box.Min.Y+fmath.Mul(float64(i), height), m.Box.Size().X, height)
}

// Draw paints the menu on the current layer, which should be a Screen layer. Text is as large as the longest item allows.
func (m *Menu) Draw(c *gfx.Canvas) {
	if len(m.Items) == 0 {
		return
	}
	light, dark := cmp.Or(m.Color, gfx.RGB(255, 255, 255)), cmp.Or(m.Background, gfx.RGB(22, 20, 36))
	room := m.row(0).Size()
	text := gfx.TextOptions{Size: max(fmath.Round(room.Y*0.36), 1), Align: gfx.AlignCenter, Font: c.Font()}
	for _, item := range m.Items {
		for text.Size > 1 && float64(gfx.TextWidth(item, text)) > room.X-fmath.Mul(room.Y, 0.5) {
			text.Size--
		}
	}
	for i, item := range m.Items {
		bar, color := m.row(i).Grow(-max(room.Y/16, 1)), dark
		if text.Color = light; i == m.Focus {
			color, text.Color = light, dark
			text.Color.A = light.A
		}
		c.RoundRect(bar, room.Y/6, color)
		c.Text(item, bar.Center().Sub(fmath.V(0, float64(text.Size/2))), text)
	}
}
