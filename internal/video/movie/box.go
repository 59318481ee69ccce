package movie

import (
	"bytes"
	"encoding/binary"

	"github.com/abema/go-mp4"
)

// A box is a node of an MP4 file: its own fields, then the boxes within it.
type box struct {
	fields mp4.IImmutableBox
	within []box
}

func newBox(fields mp4.IImmutableBox, within ...box) box { return box{fields, within} }

func (b box) write(out *bytes.Buffer) error {
	start, kind := out.Len(), b.fields.GetType()
	out.Write(append(make([]byte, 4), kind[:]...))
	if _, err := mp4.Marshal(out, b.fields, mp4.Context{}); err != nil {
		return err
	}
	for _, child := range b.within {
		if err := child.write(out); err != nil {
			return err
		}
	}
	binary.BigEndian.PutUint32(out.Bytes()[start:], uint32(out.Len()-start))
	return nil
}

func fourCC(name string) [4]byte { return [4]byte([]byte(name)) }

func flags(low byte) mp4.FullBox { return mp4.FullBox{Flags: [3]byte{2: low}} }

func anyType(name string) mp4.AnyTypeBox { return mp4.AnyTypeBox{Type: fourCC(name)} }

func sampleEntry(name string) mp4.SampleEntry {
	return mp4.SampleEntry{AnyTypeBox: anyType(name), DataReferenceIndex: 1}
}
