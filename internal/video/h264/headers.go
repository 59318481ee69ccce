package h264

import (
	"fmt"
	"image"
)

// The first byte of each kind of NAL unit; all are used for reference.
const (
	nalSlice    = 0x61
	nalKeySlice = 0x65
	nalSPS      = 0x67
	nalPPS      = 0x68
)

const (
	baselineProfile = 66
	constrained     = 0xc0 // constraint_set0_flag and constraint_set1_flag
	frameNumBits    = 8
	bt709           = 1 // as primaries, as transfer and as matrix
	allPSlices      = 5
	allISlices      = 7
)

// A level is a row of table A-1.
type level struct {
	idc          int
	mbsPerSecond int
	mbsPerFrame  int
	kilobitsPerS int
}

// levels starts at the first that allows our longest vectors with room to spare.
var levels = [...]level{
	{30, 40500, 1620, 10000},
	{31, 108000, 3600, 14000},
	{32, 216000, 5120, 20000},
	{40, 245760, 8192, 20000},
	{41, 245760, 8192, 50000},
	{42, 522240, 8704, 50000},
	{50, 589824, 22080, 135000},
	{51, 983040, 36864, 240000},
	{52, 2073600, 36864, 240000},
	{60, 4177920, 139264, 240000},
	{61, 8355840, 139264, 480000},
	{62, 16711680, 139264, 800000},
}

const (
	phoneLevel  = 42 // what phones and browsers decode in hardware
	commonLevel = 52 // some decoders refuse a stream that claims more
	maxSide     = 1 << 16
)

// holds reports whether the level allows pictures of this size and rate (A.3.1).
func (l level) holds(width, height, scale, fps int) bool {
	if min(width, height, scale, fps) < 1 || max(width, height) > maxSide/scale {
		return false
	}
	cols, rows := ceilDiv(width*scale, 16), ceilDiv(height*scale, 16)
	side := max(cols, rows)
	return cols*rows <= l.mbsPerFrame && side*side <= 8*l.mbsPerFrame && fps <= l.mbsPerSecond/(cols*rows)
}

// Fits reports whether a game of this size, enlarged by scale, is within level
// 4.2, which phones and browsers decode in hardware.
func Fits(width, height, scale, fps int) bool {
	for _, l := range levels {
		if l.idc == phoneLevel {
			return l.holds(width, height, scale, fps)
		}
	}
	return false
}

// A Stream describes what an Encoder makes from frames of a size, in game pixels.
type Stream struct{ Width, Height, Scale, FPS int }

// Size returns the size of the video, which is even.
func (s Stream) Size() image.Point { return image.Pt((s.Width*s.Scale+1)&^1, (s.Height*s.Scale+1)&^1) }

// Check returns an error if no level of H.264 can hold the stream.
func (s Stream) Check() error {
	if min(s.Width, s.Height, s.FPS) < 1 {
		return fmt.Errorf("cannot encode %dx%d frames at %d fps; each must be at least 1", s.Width, s.Height, s.FPS)
	}
	if !levels[len(levels)-1].holds(s.Width, s.Height, Scale, s.FPS) {
		return fmt.Errorf("%dx%d at scale %d and %d fps is more than H.264 can hold; use a smaller --scale, which needs ffmpeg",
			s.Width, s.Height, Scale, s.FPS)
	}
	return nil
}

// level returns the lowest level that holds the stream. Bit rate alone never
// raises it past commonLevel.
func (s Stream) level(peakBitRate int64) int {
	for _, l := range levels {
		if l.holds(s.Width, s.Height, Scale, s.FPS) && (peakBitRate <= 1000*int64(l.kilobitsPerS) || l.idc >= commonLevel) {
			return l.idc
		}
	}
	return levels[len(levels)-1].idc
}

// SPS returns the sequence parameter set (7.3.2.1), given the bytes in each frame.
func (s Stream) SPS(sizes []uint32) []byte {
	var sum, peakBitRate int64
	for i, size := range sizes {
		if sum += int64(size); i >= s.FPS {
			sum -= int64(sizes[i-s.FPS])
		}
		peakBitRate = max(peakBitRate, 8*sum)
	}
	cols, rows := ceilDiv(s.Width, mbSide), ceilDiv(s.Height, mbSide)
	var w bitWriter
	w.reset()
	w.fixed(nalSPS, 8)
	w.fixed(baselineProfile, 8)
	w.fixed(constrained, 8)
	w.fixed(s.level(peakBitRate), 8)
	w.unsigned(0) // seq_parameter_set_id
	w.unsigned(frameNumBits - 4)
	w.unsigned(2) // pic_order_cnt_type: shown in the order decoded
	w.unsigned(1) // max_num_ref_frames
	w.fixed(0, 1) // no gaps in frame_num
	w.unsigned(cols - 1)
	w.unsigned(rows - 1)
	w.fixed(0b11, 2) // frame_mbs_only_flag, direct_8x8_inference_flag
	if right, bottom := cols*mbSide-s.Width, rows*mbSide-s.Height; right+bottom > 0 {
		w.fixed(1, 1)
		for _, crop := range [...]int{0, right, 0, bottom} {
			w.unsigned(crop * Scale / 2)
		}
	} else {
		w.fixed(0, 1)
	}
	w.fixed(1, 1)
	w.usability(s.FPS)
	return appendEscaped(nil, w.finish())
}

// usability writes the VUI (E.1.1).
func (w *bitWriter) usability(fps int) {
	w.fixed(1, 1)    // aspect_ratio_info_present_flag
	w.fixed(1, 8)    // square pixels
	w.fixed(0b01, 2) // no overscan; a video signal type follows
	w.fixed(5, 3)    // video_format: unspecified
	w.fixed(0b01, 2) // limited range; a colour description follows
	for range 3 {
		w.fixed(bt709, 8)
	}
	w.fixed(1, 1) // chroma_loc_info_present_flag
	w.unsigned(1) // centred among its luma samples, so inside its own game pixel
	w.unsigned(1)
	w.fixed(1, 1)  // timing_info_present_flag
	w.fixed(1, 32) // num_units_in_tick, which is half a frame
	w.fixed(2*fps, 32)
	w.fixed(1, 1)    // fixed_frame_rate_flag
	w.fixed(0, 3)    // no HRD parameters, no picture structure
	w.fixed(0b11, 2) // restrictions follow; vectors may cross the picture's edge
	w.unsigned(0)    // max_bytes_per_pic_denom
	w.unsigned(0)    // max_bits_per_mb_denom
	w.unsigned(9)    // log2 of the longest vector across, in quarter samples
	w.unsigned(9)    // and down
	w.unsigned(0)    // max_num_reorder_frames, so that a player shows each frame at once
	w.unsigned(1)    // max_dec_frame_buffering
}

// PPS returns the picture parameter set (7.3.2.2).
func (Stream) PPS() []byte {
	var w bitWriter
	w.reset()
	w.fixed(nalPPS, 8)
	w.unsigned(0) // pic_parameter_set_id
	w.unsigned(0) // seq_parameter_set_id
	w.fixed(0, 2) // CAVLC, no field order
	w.unsigned(0) // one slice group
	w.unsigned(0) // one reference in list 0
	w.unsigned(0) // and in list 1
	w.fixed(0, 3) // no weighted prediction
	w.signed(lumaQP - 26)
	w.signed(0) // pic_init_qs_minus26
	w.signed(chromaQP - lumaQP)
	w.fixed(0b100, 3) // slices control deblocking; intra may use inter neighbours; no redundant pictures
	return appendEscaped(nil, w.finish())
}

// sliceHeader begins the one slice of a frame (7.3.3).
func (w *bitWriter) sliceHeader(key bool, frameNum int) {
	nal, sliceType := nalSlice, allPSlices
	if key {
		nal, sliceType = nalKeySlice, allISlices
	}
	w.fixed(nal, 8)
	w.unsigned(0) // first_mb_in_slice
	w.unsigned(sliceType)
	w.unsigned(0) // pic_parameter_set_id
	w.fixed(frameNum%(1<<frameNumBits), frameNumBits)
	if key {
		w.unsigned(0) // idr_pic_id
		w.fixed(0, 2) // earlier pictures are still shown; not a long-term reference
	} else {
		w.fixed(0, 3) // the default reference count, list and marking
	}
	w.signed(0)   // slice_qp_delta
	w.unsigned(1) // no deblocking, which would blur the pixels' edges
}
