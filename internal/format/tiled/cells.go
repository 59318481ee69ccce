package tiled

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"io"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/klauspost/compress/zstd"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/base/pasted"
)

const cellBytes = 4

// cells decodes data, which must hold count cells.
func (d *dataDocument) cells(count int) (cells []Cell, err error) {
	switch d.Encoding {
	case "":
		for _, tile := range d.Tiles {
			cells = append(cells, tile.GID)
		}
	case "csv":
		cells, err = parseCSV(d.Text)
	case "base64":
		cells, err = parseBase64(d.Text, d.Compression, count)
	default:
		err = asset.Unknown("encoding", d.Encoding, []string{"csv", "base64"})
	}
	if err == nil && len(cells) != count {
		err = fmt.Errorf("its data does not hold the map's %d cells; save the map again", count)
	}
	return cells, err
}

// A chunk is a rectangle of a layer's cells. A finite layer is one chunk.
type chunk struct {
	area  image.Rectangle
	cells []Cell
}

func (r *reader) readChunks(d *layerDocument) (chunks []chunk, err error) {
	docs := slices.Concat(d.Chunks, d.Data.Chunks)
	if !r.infinite {
		docs = []chunkDocument{{Width: r.Area.Dx(), Height: r.Area.Dy(), Data: &d.Data}}
	}
	for _, c := range docs {
		if min(c.Width, c.Height) < 1 || max(c.Width, c.Height, c.X, c.Y) > maxSide || min(c.X, c.Y) < -maxSide {
			return nil, fmt.Errorf("its chunk at (%d, %d) is empty, or over the limit of %d tiles from the origin", c.X, c.Y, maxSide)
		}
		if r.cells += c.Width * c.Height; r.cells > maxCells {
			return nil, errTooManyCells()
		}
		data := cmp.Or(c.Data, &dataDocument{cellsDocument: c.cellsDocument, Encoding: d.Data.Encoding})
		data.Compression = cmp.Or(d.Data.Compression, d.Compression)
		cells, err := data.cells(c.Width * c.Height)
		if err != nil {
			return nil, err
		}
		chunks = append(chunks, chunk{image.Rect(c.X, c.Y, c.X+c.Width, c.Y+c.Height), cells})
	}
	return chunks, nil
}

func errTooManyCells() error {
	return fmt.Errorf("the map is over the limit of %d layers or %d cells in all", maxLayers, maxCells)
}

// tiles yields the places of a chunk that hold a tile.
func (c chunk) tiles(yield func(image.Point, Cell) bool) {
	for i, cell := range c.cells {
		if cell != 0 && !yield(c.area.Min.Add(image.Pt(i%c.area.Dx(), i/c.area.Dx())), cell) {
			return
		}
	}
}

// joinChunks gives each tile layer its cells. An infinite map is cut down to the tiles that it has.
func (r *reader) joinChunks() error {
	var used image.Rectangle
	for _, chunks := range r.chunks {
		for i := 0; r.infinite && i < len(chunks); i++ {
			for at := range chunks[i].tiles {
				used = used.Union(image.Rect(at.X, at.Y, at.X+1, at.Y+1))
			}
		}
	}
	r.Area = cmp.Or(used, r.Area)
	if len(r.chunks) > maxCells/r.Area.Dx()/r.Area.Dy() {
		return errTooManyCells()
	}
	next := r.chunks
	for _, l := range r.Layers {
		if l.Kind != TileLayer {
			continue
		}
		l.Cells = make([]Cell, r.Area.Dx()*r.Area.Dy())
		for _, c := range next[0] {
			for at, cell := range c.tiles {
				at = at.Sub(r.Area.Min)
				l.Cells[at.Y*r.Area.Dx()+at.X] = cell
			}
		}
		next = next[1:]
	}
	return nil
}

func parseCSV(text string) (cells []Cell, err error) {
	for field := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
		n, ok := pasted.Whole(strings.Trim(field, `"`))
		if !ok || n < 0 || n > math.MaxUint32 {
			return nil, fmt.Errorf("cell %d is %.20q, which is not a tile's number", len(cells), field)
		}
		cells = append(cells, Cell(n))
	}
	return cells, nil
}

func parseBase64(text, compression string, count int) ([]Cell, error) {
	data, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(text), ""))
	if err != nil {
		return nil, fmt.Errorf("its data is damaged (%w); save the map again", err)
	}
	var in io.Reader = bytes.NewReader(data)
	switch compression {
	case "":
	case "gzip":
		in, err = gzip.NewReader(in)
	case "zlib":
		in, err = zlib.NewReader(in)
	case "zstd":
		var decoder *zstd.Decoder
		if decoder, err = zstd.NewReader(in, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(maxCells*cellBytes)); err == nil {
			defer decoder.Close()
			in = decoder
		}
	default:
		return nil, asset.Unknown("compression", compression, []string{"gzip", "zlib", "zstd"})
	}
	if err == nil {
		// One cell more than there should be is enough to tell that there are too many.
		data, err = io.ReadAll(io.LimitReader(in, int64(count+1)*cellBytes))
	}
	if err != nil {
		return nil, fmt.Errorf("its %s data is damaged (%w); save the map again", compression, err)
	}
	cells := make([]Cell, len(data)/cellBytes)
	for i := range cells {
		cells[i] = Cell(binary.LittleEndian.Uint32(data[i*cellBytes:]))
	}
	return cells, nil
}
