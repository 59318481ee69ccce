package live

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"
	"time"
)

const (
	// maxUnread is how many bytes of replies wait for a client that does not read. Later ones are dropped.
	maxUnread = 32 << 20
	// maxBehind is how many unread bytes a client may have and still be sent periodic reports.
	maxBehind = 64 << 10
)

// Kind says what a client is.
type Kind int

const (
	// Editor is the program at the other end of standard input. It may name files to write.
	Editor Kind = iota
	// Browser is a page of the inspector. It is sent files to download, and pixels.
	Browser
)

// Reply is one JSON object or, for a Browser, the RGBA pixels of the "frame" reply after it.
type Reply struct {
	Data   []byte
	Pixels bool
}

// Client is one connection to a Host. Its methods are safe for concurrent use.
type Client struct {
	host *Host
	kind Kind

	mu      sync.Mutex
	replies []Reply
	unread  int // bytes
	dropped int // replies
	wake    chan struct{}

	// The rest belongs to the host's goroutine.
	selected            string
	watching            bool
	nextStats, nextTree time.Time
	wantsFrame          bool
	lastFrame           []byte
	lastPixels          []byte
	timeline            timelineCursor
	grip                *grip
	down                map[string]bool // the controls that it is pressing
}

// Connect adds a client.
func (h *Host) Connect(kind Kind) *Client {
	c := &Client{host: h, kind: kind, wake: make(chan struct{}, 1), down: map[string]bool{}}
	c.host.post(func(context.Context, *Host) { h.clients = append(h.clients, c) })
	return c
}

// Do queues one command line. It waits while the host has too many to do.
func (c *Client) Do(line string) {
	c.host.post(func(ctx context.Context, h *Host) { h.execute(ctx, c, line) })
}

// Close removes the client, once its queued commands are done.
func (c *Client) Close() {
	c.host.post(func(_ context.Context, h *Host) { h.drop(c) })
}

func (h *Host) post(r request) {
	select {
	case h.requests <- r:
	case <-h.done:
	}
}

// Next waits for a reply. It returns false when the context ends, or when the
// host has closed and every reply has been taken.
func (c *Client) Next(ctx context.Context) (Reply, bool) {
	for {
		if reply, ok := c.take(); ok {
			return reply, true
		}
		select {
		case <-c.wake:
		case <-c.host.done:
			return c.take()
		case <-ctx.Done():
			return Reply{}, false
		}
	}
}

func (c *Client) take() (Reply, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.replies) > 0 {
		reply := c.replies[0]
		c.replies[0], c.replies, c.unread = Reply{}, c.replies[1:], c.unread-len(reply.Data)
		return reply, true
	}
	if c.dropped > 0 {
		apology := errorMessage{Type: "error", Message: fmt.Sprintf("%d replies were dropped, because %d MB were waiting to be read", c.dropped, maxUnread>>20)}
		c.dropped = 0
		return Reply{Data: encode(apology)}, true
	}
	return Reply{}, false
}

func (c *Client) send(m message) { c.queue(Reply{Data: encode(m)}) }

func (c *Client) queue(reply Reply) {
	c.mu.Lock()
	defer c.mu.Unlock()
	// Once one is dropped, all are until the client catches up, so that it misses one stretch.
	if c.unread > maxUnread || c.dropped > 0 {
		c.dropped++
		return
	}
	c.replies, c.unread = append(c.replies, reply), c.unread+len(reply.Data)
	select {
	case c.wake <- struct{}{}:
	default:
	}
}

func (c *Client) behind() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.unread > maxBehind
}

func encode(m message) []byte {
	data, err := json.Marshal(m)
	if err != nil {
		return encode(errorMessage{Type: "error", Message: err.Error()})
	}
	return data
}
