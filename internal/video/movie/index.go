package movie

import (
	"bytes"
	"encoding/binary"
	"math"

	"github.com/abema/go-mp4"
)

const (
	fixedOne   = 1 << 16 // in 16.16
	fullVolume = 1 << 8  // in 8.8
)

func identity() [9]int32 { return [9]int32{0: fixedOne, 4: fixedOne, 8: 1 << 30} }

// fileHeader returns all that comes before the samples, which take dataSize bytes.
func fileHeader(tracks []*track, dataSize int64) ([]byte, error) {
	// The index holds offsets, and so depends on its own size. That changes only
	// when an offset outgrows 32 bits, so this settles within a few rounds.
	for size := 0; ; {
		var out bytes.Buffer
		for _, b := range []box{fileType(), movieBox(tracks, int64(size))} {
			if err := b.write(&out); err != nil {
				return nil, err
			}
		}
		header := appendDataHeader(out.Bytes(), dataSize)
		if len(header) == size {
			return header, nil
		}
		size = len(header)
	}
}

func appendDataHeader(dst []byte, dataSize int64) []byte {
	const short, long, sizeFollows = 8, 16, 1
	if short+dataSize <= math.MaxUint32 {
		return append(binary.BigEndian.AppendUint32(dst, uint32(short+dataSize)), "mdat"...)
	}
	dst = append(binary.BigEndian.AppendUint32(dst, sizeFollows), "mdat"...)
	return binary.BigEndian.AppendUint64(dst, uint64(long+dataSize))
}

func fileType() box {
	ftyp := &mp4.Ftyp{MajorBrand: fourCC("isom"), MinorVersion: 512}
	for _, brand := range []string{"isom", "iso2", "avc1", "mp41"} {
		ftyp.AddCompatibleBrand(fourCC(brand))
	}
	return newBox(ftyp)
}

// movieBox is the index of a file whose samples start at dataStart. It holds no date.
func movieBox(tracks []*track, dataStart int64) box {
	boxes := []box{newBox(&mp4.Mvhd{
		Timescale: sampleRate, DurationV0: uint32(duration(tracks)),
		Rate: fixedOne, Volume: fullVolume, Matrix: identity(), NextTrackID: uint32(len(tracks) + 1),
	})}
	for i, t := range tracks {
		boxes = append(boxes, t.box(uint32(i+1), dataStart))
	}
	return newBox(&mp4.Moov{}, boxes...)
}

func (t *track) box(id uint32, dataStart int64) box {
	const enabledInMovie = 3
	boxes := []box{newBox(&mp4.Tkhd{
		FullBox: flags(enabledInMovie), TrackID: id, DurationV0: uint32(t.duration()), Volume: t.volume,
		Matrix: identity(), Width: uint32(t.width) * fixedOne, Height: uint32(t.height) * fixedOne,
	})}
	// Upload sites ask for no edit lists, so only a track with something to hide has one.
	if t.skip > 0 {
		boxes = append(boxes, newBox(&mp4.Edts{}, newBox(&mp4.Elst{EntryCount: 1, Entries: []mp4.ElstEntry{
			{SegmentDurationV0: uint32(t.duration()), MediaTimeV0: int32(t.skip), MediaRateInteger: 1},
		}})))
	}
	return newBox(&mp4.Trak{}, append(boxes,
		newBox(&mp4.Mdia{},
			newBox(&mp4.Mdhd{
				Timescale: uint32(t.timescale), DurationV0: uint32(t.skip + t.length),
				Language: [3]byte{'u' - 0x60, 'n' - 0x60, 'd' - 0x60},
			}),
			newBox(&mp4.Hdlr{HandlerType: fourCC(t.handler), Name: t.name}),
			newBox(&mp4.Minf{},
				t.mediaHeader,
				newBox(&mp4.Dinf{}, newBox(&mp4.Dref{EntryCount: 1}, newBox(&mp4.Url{FullBox: flags(mp4.UrlSelfContained)}))),
				t.sampleTables(dataStart),
			),
		),
	)...)
}

func (t *track) sampleTables(dataStart int64) box {
	sizes := sampleSizes(t.chunks)
	var times []mp4.SttsEntry
	total := t.skip + t.length
	for _, e := range [][2]int64{{total / t.step, t.step}, {1, total % t.step}} {
		if e[0]*e[1] > 0 {
			times = append(times, mp4.SttsEntry{SampleCount: uint32(e[0]), SampleDelta: uint32(e[1])})
		}
	}
	var runs []mp4.StscEntry
	for i, c := range t.chunks {
		if i == 0 || len(c.sizes) != len(t.chunks[i-1].sizes) {
			runs = append(runs, mp4.StscEntry{FirstChunk: uint32(i + 1), SamplesPerChunk: uint32(len(c.sizes)), SampleDescriptionIndex: 1})
		}
	}
	return newBox(&mp4.Stbl{}, append([]box{
		newBox(&mp4.Stsd{EntryCount: 1}, t.description),
		newBox(&mp4.Stts{EntryCount: uint32(len(times)), Entries: times}),
		newBox(&mp4.Stsc{EntryCount: uint32(len(runs)), Entries: runs}),
		newBox(&mp4.Stsz{SampleCount: uint32(len(sizes)), EntrySize: sizes}),
		t.chunkOffsets(dataStart),
	}, t.extras...)...)
}

func (t *track) chunkOffsets(dataStart int64) box {
	var long []uint64
	var short []uint32
	for _, c := range t.chunks {
		long, short = append(long, uint64(dataStart+c.offset)), append(short, uint32(dataStart+c.offset))
	}
	if long[len(long)-1] > math.MaxUint32 {
		return newBox(&mp4.Co64{EntryCount: uint32(len(long)), ChunkOffset: long})
	}
	return newBox(&mp4.Stco{EntryCount: uint32(len(short)), ChunkOffset: short})
}
