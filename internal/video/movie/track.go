package movie

import (
	"slices"

	"github.com/abema/go-mp4"

	"github.com/retake-engine/retake/internal/video/aac"
	"github.com/retake-engine/retake/internal/video/h264"
)

// A track is the picture or the sound, described for the index.
type track struct {
	handler       string
	name          string
	width, height int
	volume        int16
	timescale     int64 // the unit of the next three, per second
	step          int64 // the duration of a sample; the last may be shorter
	skip, length  int64 // what of the samples is played
	chunks        []chunk
	mediaHeader   box
	description   box
	extras        []box // the sample tables that only this kind has
}

// duration is the track's length in the movie's unit.
func (t *track) duration() int64 { return t.length * sampleRate / t.timescale }

func duration(tracks []*track) (longest int64) {
	for _, t := range tracks {
		longest = max(longest, t.duration())
	}
	return longest
}

func sampleSizes(chunks []chunk) (sizes []uint32) {
	for _, c := range chunks {
		sizes = append(sizes, c.sizes...)
	}
	return sizes
}

// peakBits returns the most bits in any n samples in a row.
func peakBits(sizes []uint32, n int) (peak int64) {
	var sum int64
	for i, size := range sizes {
		if sum += int64(size); i >= n {
			sum -= int64(sizes[i-n])
		}
		peak = max(peak, 8*sum)
	}
	return peak
}

func videoTrack(s h264.Stream, groups [][]chunk) *track {
	const step = sampleRate / maxFPS
	t := &track{
		handler: "vide", name: "Video", width: s.Size().X, height: s.Size().Y,
		timescale: int64(s.FPS) * step, step: step,
		mediaHeader: newBox(&mp4.Vmhd{FullBox: flags(1)}),
	}
	var keys []uint32
	for _, group := range groups {
		keys = append(keys, uint32(t.length/step)+1)
		for _, c := range group {
			c.start = t.duration()
			t.chunks = append(t.chunks, c)
			t.length += int64(len(c.sizes)) * step
		}
	}
	t.extras = []box{newBox(&mp4.Stss{EntryCount: uint32(len(keys)), SampleNumber: keys})}
	t.description = videoDescription(t, s.SPS(sampleSizes(t.chunks)), s.PPS())
	return t
}

func videoDescription(t *track, sps, pps []byte) box {
	const bt709, dpi72, fullColour = 1, 72 << 16, 24
	return newBox(&mp4.VisualSampleEntry{
		SampleEntry: sampleEntry("avc1"), Width: uint16(t.width), Height: uint16(t.height),
		Horizresolution: dpi72, Vertresolution: dpi72, FrameCount: 1, Depth: fullColour, PreDefined3: -1,
	},
		newBox(&mp4.AVCDecoderConfiguration{
			AnyTypeBox: anyType("avcC"), ConfigurationVersion: 1,
			Profile: sps[1], ProfileCompatibility: sps[2], Level: sps[3], LengthSizeMinusOne: 3,
			Reserved: 0x3f, Reserved2: 7, // ones, which go-mp4 does not fill in
			NumOfSequenceParameterSets: 1, SequenceParameterSets: []mp4.AVCParameterSet{{Length: uint16(len(sps)), NALUnit: sps}},
			NumOfPictureParameterSets: 1, PictureParameterSets: []mp4.AVCParameterSet{{Length: uint16(len(pps)), NALUnit: pps}},
			// 4:2:0 in eight bits. The reserved bits are ones.
			HighProfileFieldsEnabled: sps[1] == mp4.AVCHighProfile, Reserved3: 0x3f, ChromaFormat: 1, Reserved4: 0x1f, Reserved5: 0x1f,
		}),
		newBox(&mp4.Colr{ColourType: fourCC("nclx"), ColourPrimaries: bt709, TransferCharacteristics: bt709, MatrixCoefficients: bt709}),
		newBox(&mp4.PixelAspectRatioBox{AnyTypeBox: anyType("pasp"), HSpacing: 1, VSpacing: 1}),
	)
}

func soundTrack(s *sound) *track {
	sizes := sampleSizes(s.chunks)
	return &track{
		handler: "soun", name: "Sound", volume: fullVolume,
		timescale: sampleRate, step: aac.PacketFrames, skip: aac.Priming, length: int64(s.frames),
		chunks:      s.chunks,
		mediaHeader: newBox(&mp4.Smhd{}),
		description: soundDescription(sizes),
		// Each packet needs the one before. Apple's players trust the edit list only if told so.
		extras: []box{
			newBox(&mp4.Sgpd{FullBox: mp4.FullBox{Version: 1}, GroupingType: fourCC("roll"), DefaultLength: 2, EntryCount: 1, RollDistances: []int16{-1}}),
			newBox(&mp4.Sbgp{GroupingType: 'r'<<24 | 'o'<<16 | 'l'<<8 | 'l', EntryCount: 1, Entries: []mp4.SbgpEntry{{SampleCount: uint32(len(sizes)), GroupDescriptionIndex: 1}}}),
		},
	}
}

func soundDescription(sizes []uint32) box {
	const (
		mpeg4Audio, audioStream, inMP4File = 0x40, 5, 2
		header                             = 5 // bytes: a descriptor's tag and size
	)
	decoder := &mp4.DecoderConfigDescriptor{
		ObjectTypeIndication: mpeg4Audio, StreamType: audioStream, Reserved: true, BufferSizeDB: slices.Max(sizes),
		MaxBitrate: uint32(peakBits(sizes, sampleRate/aac.PacketFrames+1)),
		AvgBitrate: uint32(peakBits(sizes, len(sizes)) * sampleRate / (int64(len(sizes)) * aac.PacketFrames)),
	}
	// The descriptors nest, so each one's size includes those within it.
	configSize := uint32(len(aac.Config))
	decoderSize := 13 + header + configSize
	return newBox(&mp4.AudioSampleEntry{SampleEntry: sampleEntry("mp4a"), ChannelCount: channels, SampleSize: 16, SampleRate: sampleRate << 16},
		newBox(&mp4.Esds{Descriptors: []mp4.Descriptor{
			{Tag: mp4.ESDescrTag, Size: 3 + header + decoderSize + header + 1, ESDescriptor: &mp4.ESDescriptor{}},
			{Tag: mp4.DecoderConfigDescrTag, Size: decoderSize, DecoderConfigDescriptor: decoder},
			{Tag: mp4.DecSpecificInfoTag, Size: configSize, Data: []byte(aac.Config)},
			{Tag: mp4.SLConfigDescrTag, Size: 1, Data: []byte{inMP4File}},
		}}))
}
