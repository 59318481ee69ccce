package live

import (
	"bytes"
	"errors"
	"fmt"
	"image/png"
	"path/filepath"
	"strings"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/session"
	"github.com/retake-engine/retake/scene"
)

func (c call) shot() error {
	name := fmt.Sprintf("%s-%d.png", c.player.Session().FileStem(), c.player.Run().Tick())
	write := func(path string) (string, error) { return path, c.player.Screenshot(path) }
	return c.deliver("shot", name, write, func() ([]byte, error) {
		var file bytes.Buffer
		err := png.Encode(&file, c.player.Picture())
		return file.Bytes(), err
	})
}

func (c call) save() error {
	s := c.player.Session()
	return c.deliver("save", s.FileStem()+".json", func(path string) (string, error) { return s.SaveTake(c.player.Run(), path) }, c.portableTake)
}

// deliver writes a file where an editor asks, or hands it to a browser as a download
// with a name. The reply has the path that write says it used.
func (c call) deliver(kind, name string, write func(path string) (string, error), content func() ([]byte, error)) (err error) {
	reply := fileMessage{Type: kind, OK: true, Path: strings.Trim(c.args[0], `"`)}
	switch {
	case c.client.kind == Browser && c.args[0] != "":
		return errors.New("a page cannot name a file to write; leave the path out to download it")
	case c.client.kind == Browser:
		reply.Path = name
		reply.Data, err = content()
	case reply.Path == "":
		return fmt.Errorf("usage: %s PATH", kind)
	default:
		asked, used := filepath.FromSlash(asset.Resolve("", reply.Path)), ""
		if used, err = write(asked); used != asked {
			reply.Path = filepath.ToSlash(used)
		}
	}
	if err == nil {
		c.client.send(reply)
	}
	return err
}

// portableTake is the take with absolute paths, since nobody knows which folder a download lands in.
func (c call) portableTake() ([]byte, error) {
	s := c.player.Session()
	here, err := filepath.Abs(".")
	if err != nil {
		return nil, err
	}
	absolute := func(name string) string { return asset.Resolve(filepath.ToSlash(here)+"/", name) }
	t := s.Take(c.player.Run(), here)
	for i := range t.Files {
		t.Files[i].Path = absolute(t.Files[i].Path)
	}
	for _, o := range session.Options(s.Spec()) {
		if value, ok := t.Options[o.Name]; ok {
			t.Options[o.Name] = session.MapPaths(o, value, absolute)
		}
	}
	return t.Marshal()
}

// source sends the script text of every living node that has been edited so far.
func (c call) source() error {
	run := c.player.Run()
	edited := map[string]bool{}
	for _, e := range run.Script().Edits {
		edited[e.Node] = edited[e.Node] || e.Tick <= run.Tick()
	}
	var text strings.Builder
	eachNode(run, nil, func(node, _ *scene.Node) {
		if edited[node.ID()] && node.Source != nil {
			text.WriteString(strings.TrimRight(node.Source(), "\n") + "\n")
		}
	})
	c.client.send(struct {
		Type string `json:"type"`
		Text string `json:"text"`
	}{"source", text.String()})
	return nil
}
