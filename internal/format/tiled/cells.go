package tiled

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"

	"github.com/klauspost/compress/zstd"

	"github.com/retake-engine/retake/asset"
)

const cellBytes = 4

// cells decodes a layer's data, which must hold count cells.
func (d *layerDocument) cells(count int) (cells []Cell, err error) {
	switch d.Data.Encoding {
	case "":
		for _, tile := range d.Data.Tiles {
			cells = append(cells, tile.GID)
		}
	case "csv":
		cells, err = parseCSV(d.Data.Text)
	case "base64":
		cells, err = parseBase64(d.Data.Text, cmp.Or(d.Data.Compression, d.Compression), count)
	default:
		err = asset.Unknown("encoding", d.Data.Encoding, []string{"csv", "base64"})
	}
	if err == nil && len(cells) != count {
		err = fmt.Errorf("its data does not hold the map's %d cells; save the map again", count)
	}
	return cells, err
}

func parseCSV(text string) (cells []Cell, err error) {
	for field := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
		n, err := strconv.ParseUint(field, 10, 32)
		if err != nil {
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
