package live

import (
	"bytes"
	"errors"
	"fmt"
	"image/png"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/engine/loop"
	"github.com/retake-engine/retake/internal/engine/property"
	"github.com/retake-engine/retake/internal/engine/take"
	"github.com/retake-engine/retake/scene"
)

func (c call) pieces() error {
	type piece struct {
		Name  string `json:"name"`
		Label string `json:"label"`
		PNG   []byte `json:"png"`
	}
	all := []piece{}
	if script, _ := scriptOf(c.player.Run()); script != nil {
		for _, p := range script.Pieces() {
			var file bytes.Buffer
			if err := png.Encode(&file, p.Picture); err != nil {
				return err
			}
			all = append(all, piece{p.Name, p.Label, file.Bytes()})
		}
	}
	c.client.send(struct {
		Type   string  `json:"type"`
		Pieces []piece `json:"pieces"`
	}{"pieces", all})
	return nil
}

// add puts a piece at a pixel of the picture, and selects it.
func (c call) add() error {
	name := c.args[0]
	c.args = c.args[1:]
	at, err := c.point()
	if err != nil {
		return err
	}
	script, run := scriptOf(c.player.Run())
	if script == nil {
		return errors.New("this game has nothing that can be added")
	}
	c.player.Pause()
	at = run.Camera(loop.View{}).ToWorld(at, run.Size())
	order := take.Edit{Node: run.Root().ID(), Property: property.AddOrder, Value: take.Text(fmt.Sprint(name, " ", fmath.Floor(at.X), fmath.Floor(at.Y)))}
	if err := c.edit(order, "the new "+name); err != nil {
		return err
	}
	for node := range run.Root().All() {
		c.client.selected = node.ID()
	}
	c.sendSelected(c.client)
	return nil
}

func removable(node *scene.Node) bool {
	orders := property.EditingOf(node).Orders
	return orders.Get(property.RemoveOrder) != ""
}

func (c call) remove() error {
	node, err := c.find(c.args[0])
	if err != nil {
		return err
	}
	if !removable(node) {
		return fmt.Errorf("node %s cannot be removed; disable it and make it invisible instead", node.ID())
	}
	return c.edit(take.Edit{Node: node.ID(), Property: property.RemoveOrder, Value: "true"}, "the removal of "+node.Name)
}
