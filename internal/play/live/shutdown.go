package live

import (
	"context"
	"slices"
	"time"
)

const (
	// lastMessageTime is how long a page has to take its last message.
	lastMessageTime = time.Second
	// catchUpTime is how long the way out may be held up by running to the end of what is known.
	catchUpTime = 5 * time.Second
)

// byeMessage tells a page that the program is ending, and hands it all that would be lost.
type byeMessage struct {
	Type   string `json:"type"`
	Reason string `json:"reason"`
	Edits  int    `json:"edits"`
	Source string `json:"source"`
	Path   string `json:"path"`
	Data   []byte `json:"data,omitempty"` // the take
}

// shutDown ends an inspection. It goes to the end of the known run, so that a take saved on the way out is whole.
func (h *Host) shutDown(ctx context.Context) {
	bye := byeMessage{Type: "bye", Reason: "quit", Path: h.player.Session().FileStem() + ".json"}
	if ctx.Err() != nil {
		bye.Reason = "interrupted"
	}
	ctx, stop := context.WithTimeout(context.WithoutCancel(ctx), catchUpTime)
	defer stop()
	if end := h.known(); end > h.player.Run().Tick() && h.player.Err() == nil {
		h.player.Seek(ctx, end)
	}
	for _, c := range h.clients {
		h.guard(c, "quit", func() (err error) {
			bye.Edits = len(h.unsavedEdits())
			bye.Source, _ = h.sourceText(ctx)
			bye.Data, err = h.portableTake(h.player.Run())
			return err
		})
		c.send(bye)
	}
	// A page hangs up once it has the message. Its other commands come too late.
	h.ended = true
	for deadline := time.After(lastMessageTime); slices.ContainsFunc(h.clients, func(c *Client) bool { return c.kind == Browser }); {
		select {
		case do := <-h.requests:
			do(ctx, h)
		case <-deadline:
			return
		}
	}
}
