// Package movie writes an MP4 file from the samples of package h264 and a stereo
// mix, which it encodes as AAC. The bytes depend only on the content, not on the
// order in which it arrives. It imports h264, aac and base.
package movie

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"sync"

	"github.com/retake-engine/retake/internal/video/h264"
)

const (
	sampleRate = 48000 // Hz; also the unit of the movie's own times
	channels   = 2

	// chunksPerSecond is how finely picture and sound alternate in the file, so that
	// a player streaming it never has to seek.
	chunksPerSecond = 2

	// maxSeconds keeps every duration within the 32 bits that all players read.
	maxSeconds = 24 * 60 * 60
	maxFPS     = 480
)

// A Writer gathers a movie. Samples wait in a spool file, so memory stays flat.
// It must be closed.
type Writer struct {
	stream h264.Stream
	spool  *spool

	mu     sync.Mutex
	groups map[int][]chunk
	sound  *sound // nil for a silent movie
}

// A chunk is a run of one track's samples, which lie together in the file.
type chunk struct {
	spooled int64 // where it is in the spool
	sizes   []uint32
	start   int64 // when it plays, in 1/sampleRate s
	offset  int64 // where it is in the file's data
}

func (c *chunk) size() (n int64) {
	for _, size := range c.sizes {
		n += int64(size)
	}
	return n
}

// NewWriter returns a writer for the samples of a stream. The
// spool file goes in spoolDir, or if that is "", with the system's temporary files.
func NewWriter(spoolDir string, stream h264.Stream) (*Writer, error) {
	if err := stream.Check(); err != nil {
		return nil, err
	}
	if stream.FPS > maxFPS {
		return nil, fmt.Errorf("cannot write an MP4 at %d fps; the most is %d", stream.FPS, maxFPS)
	}
	s, err := newSpool(spoolDir)
	if err != nil {
		return nil, err
	}
	return &Writer{stream: stream, spool: s, groups: map[int][]chunk{}}, nil
}

// AddGroup adds a group of frames, of which the first is a key frame. Its samples
// lie end to end in data and have the given sizes; neither slice is kept. Groups
// are numbered from 0, and may come in any order from any goroutine.
func (w *Writer) AddGroup(index int, data []byte, sizes []int) error {
	var chunks []chunk
	var total int64
	for part := range slices.Chunk(sizes, max(1, w.stream.FPS/chunksPerSecond)) {
		c := chunk{spooled: total, sizes: make([]uint32, len(part))}
		for i, size := range part {
			c.sizes[i] = uint32(size)
		}
		chunks, total = append(chunks, c), total+c.size()
	}
	if total == 0 || total != int64(len(data)) {
		return fmt.Errorf("movie: group %d has %d bytes, and its sizes add up to %d", index, len(data), total)
	}
	at, err := w.spool.add(data)
	if err != nil {
		return err
	}
	for i := range chunks {
		chunks[i].spooled += at
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.groups[index] != nil {
		return fmt.Errorf("movie: group %d was added twice", index)
	}
	w.groups[index] = chunks
	return nil
}

// DropPicture forgets every group, so that they can be added anew. The sound stays.
func (w *Writer) DropPicture() { clear(w.groups) }

// Size returns the bytes that Finish would write, and how many of those are the picture's samples.
func (w *Writer) Size() (file, picture int64, err error) {
	tracks, err := w.tracks()
	if err != nil {
		return 0, 0, err
	}
	_, size := interleave(tracks)
	header, err := fileHeader(tracks, size)
	for _, c := range tracks[0].chunks {
		picture += c.size()
	}
	return int64(len(header)) + size, picture, err
}

// Finish writes the file, with its index first. Call it once every AddGroup and
// AddAudio has returned.
func (w *Writer) Finish(out io.Writer) error {
	tracks, err := w.tracks()
	if err != nil {
		return err
	}
	chunks, size := interleave(tracks)
	header, err := fileHeader(tracks, size)
	if err != nil {
		return err
	}
	if _, err := out.Write(header); err != nil {
		return err
	}
	for _, c := range chunks {
		if err := w.spool.copyTo(out, c.spooled, c.size()); err != nil {
			return err
		}
	}
	return nil
}

// Close removes the spool file. Calling it again does nothing.
func (w *Writer) Close() error { return w.spool.close() }

func (w *Writer) tracks() ([]*track, error) {
	if len(w.groups) == 0 {
		return nil, errors.New("the video has no frames")
	}
	var groups [][]chunk
	for want, index := range slices.Sorted(maps.Keys(w.groups)) {
		if index != want {
			return nil, fmt.Errorf("movie: group %d is missing", want)
		}
		groups = append(groups, w.groups[index])
	}
	tracks := []*track{videoTrack(w.stream, groups)}
	if w.sound != nil {
		tracks = append(tracks, soundTrack(w.sound))
	}
	if duration(tracks) > maxSeconds*sampleRate {
		return nil, fmt.Errorf("the video is longer than %d hours; render it in parts, with --from and --to", maxSeconds/3600)
	}
	return tracks, nil
}

// interleave orders all the chunks by time, sets their offsets, and adds up their sizes.
func interleave(tracks []*track) (chunks []*chunk, size int64) {
	for _, t := range tracks {
		for i := range t.chunks {
			chunks = append(chunks, &t.chunks[i])
		}
	}
	slices.SortStableFunc(chunks, func(a, b *chunk) int { return cmp.Compare(a.start, b.start) })
	for _, c := range chunks {
		c.offset = size
		size += c.size()
	}
	return chunks, size
}
