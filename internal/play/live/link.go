package live

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	// MaxLine is the length of the longest command, in bytes of UTF-8.
	MaxLine = 64 << 10
	// replyPrefix lets an editor tell replies from whatever else the game prints.
	replyPrefix = "@@live "
	// lastWords is how long the program waits at its end for a reader that has stopped taking replies.
	lastWords = 3 * time.Second
)

// Link connects a host to the editor at the other end of two streams. With
// quitAtEnd, the end of the commands quits. Call flush after closing the host.
func Link(h *Host, commands io.Reader, replies io.Writer, quitAtEnd bool) (flush func()) {
	if _, isFile := replies.(*os.File); isFile {
		ignoreBrokenPipe()
	}
	c := h.Connect(Editor)
	go func() {
		readLines(commands, c.Do, func(start string) {
			h.post(func(_ context.Context, h *Host) {
				h.guard(c, start, func() error { return fmt.Errorf("the line is longer than the limit of %d KB", MaxLine>>10) })
			})
		})
		if quitAtEnd {
			c.Do("quit")
		}
	}()
	wrote := make(chan struct{}, 1)
	go func() {
		defer close(wrote)
		for reply, ok := c.Next(context.Background()); ok; reply, ok = c.Next(context.Background()) {
			// One write to a line, so that the game's own printing cannot split it. If nobody listens, the game goes on.
			_, _ = replies.Write(slices.Concat([]byte(replyPrefix), reply.Data, []byte("\n")))
			select {
			case wrote <- struct{}{}:
			default:
			}
		}
	}()
	return func() {
		for busy := true; busy; {
			select {
			case _, busy = <-wrote:
			case <-time.After(lastWords):
				h.options.Note(fmt.Sprintf("the last replies are lost, because nothing read them for %v", lastWords))
				return
			}
		}
	}
}

// readLines passes on each line as soon as it is whole, whatever it ends with.
// Of a line that is too long it keeps only the start.
func readLines(in io.Reader, each, tooLong func(line string)) {
	text := decodeText(in)
	var line []byte
	for {
		b, err := text.ReadByte()
		if err == nil && b != '\n' && b != '\r' {
			if len(line) <= MaxLine {
				line = append(line, b)
			}
			continue
		}
		if len(line) > MaxLine {
			tooLong(string(line))
		} else if len(line) > 0 {
			each(string(line))
		}
		if line = line[:0]; err != nil {
			return
		}
	}
}

// decodeText reads UTF-8, or the UTF-16 that PowerShell pipes, which is known by
// its mark or by the zero half of its first letter.
func decodeText(in io.Reader) *bufio.Reader {
	raw := bufio.NewReader(in)
	b, err := raw.Peek(2)
	order := unicode.LittleEndian
	switch {
	case err != nil:
		return raw
	case b[0] == 0xfe && b[1] == 0xff, b[0] == 0 && isASCIIText(b[1]):
		order = unicode.BigEndian
	case b[0] == 0xff && b[1] == 0xfe, b[1] == 0 && isASCIIText(b[0]):
	default:
		return raw
	}
	return bufio.NewReader(transform.NewReader(raw, unicode.UTF16(order, unicode.IgnoreBOM).NewDecoder()))
}

func isASCIIText(b byte) bool { return b >= ' ' && b <= '~' || b == '\t' || b == '\r' || b == '\n' }
