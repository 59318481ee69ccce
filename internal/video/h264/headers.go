package h264

// The first byte of each kind of NAL unit; all are used for reference.
const (
	nalSlice    = 0x61
	nalKeySlice = 0x65
	nalSPS      = 0x67
	nalPPS      = 0x68
)

const (
	highProfile  = 100
	constrained  = 0x0c // constraint_set4_flag and constraint_set5_flag: no fields, no B slices
	frameNumBits = 8
	bt709        = 1 // as primaries, as transfer and as matrix
	allPSlices   = 5
	allISlices   = 7
	baseQP       = 26
)

// SPS returns the sequence parameter set (7.3.2.1), given the bytes in each frame.
func (s Stream) SPS(sizes []uint32) []byte {
	cols, rows := s.macroblocks()
	var w bitWriter
	w.fixed(nalSPS, 8)
	w.fixed(highProfile, 8)
	w.fixed(constrained, 8)
	w.fixed(s.level(sizes), 8)
	w.unsigned(0) // seq_parameter_set_id
	w.unsigned(1) // 4:2:0
	w.unsigned(0) // eight bits of luma
	w.unsigned(0) // and of chroma
	w.fixed(0, 2) // no lossless mode, no scaling matrices
	w.unsigned(frameNumBits - 4)
	w.unsigned(2)            // pic_order_cnt_type: shown in the order decoded
	w.unsigned(int(noFrame)) // max_num_ref_frames
	w.fixed(0, 1)            // no gaps in frame_num
	w.unsigned(cols - 1)
	w.unsigned(rows - 1)
	w.fixed(0b11, 2) // frame_mbs_only_flag, direct_8x8_inference_flag
	if right, bottom := cols*mbSize-s.Size().X, rows*mbSize-s.Size().Y; right+bottom > 0 {
		w.fixed(1, 1)
		for _, crop := range [...]int{0, right, 0, bottom} {
			w.unsigned(crop / 2)
		}
	} else {
		w.fixed(0, 1)
	}
	w.fixed(1, 1)
	w.usability(s.FPS)
	return w.finish()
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
	w.unsigned(1) // centred among its luma samples, whose mean it is
	w.unsigned(1)
	w.fixed(1, 1)  // timing_info_present_flag
	w.fixed(1, 32) // num_units_in_tick, which is half a frame
	w.fixed(2*fps, 32)
	w.fixed(1, 1)            // fixed_frame_rate_flag
	w.fixed(0, 3)            // no HRD parameters, no picture structure
	w.fixed(0b11, 2)         // restrictions follow; vectors may cross the picture's edge
	w.unsigned(0)            // max_bytes_per_pic_denom
	w.unsigned(0)            // max_bits_per_mb_denom
	w.unsigned(10)           // log2 of the longest vector across, in quarter samples
	w.unsigned(10)           // and down
	w.unsigned(0)            // max_num_reorder_frames, so that a player shows each frame at once
	w.unsigned(int(noFrame)) // max_dec_frame_buffering
}

// PPS returns the picture parameter set (7.3.2.2).
func (s Stream) PPS() []byte {
	var w bitWriter
	w.fixed(nalPPS, 8)
	w.unsigned(0)                // pic_parameter_set_id
	w.unsigned(0)                // seq_parameter_set_id
	w.fixed(0b10, 2)             // CABAC, no field order
	w.unsigned(0)                // one slice group
	w.unsigned(int(noFrame) - 1) // references in list 0
	w.unsigned(0)                // and one in list 1
	w.fixed(0, 3)                // no weighted prediction
	w.signed(baseQP - 26)
	w.signed(0) // pic_init_qs_minus26
	w.signed(chromaOffset(s.isFlat()))
	w.fixed(0b100, 3) // slices control deblocking; intra may use inter neighbours; no redundant pictures
	return w.finish()
}

// sliceHeader begins the one slice of a frame (7.3.3). A frame with no references is a key frame.
func (w *bitWriter) sliceHeader(frameNum, references, qp int) {
	nal, sliceType := nalSlice, allPSlices
	if references == 0 {
		nal, sliceType = nalKeySlice, allISlices
	}
	w.fixed(nal, 8)
	w.unsigned(0) // first_mb_in_slice
	w.unsigned(sliceType)
	w.unsigned(0) // pic_parameter_set_id
	w.fixed(frameNum%(1<<frameNumBits), frameNumBits)
	if references == 0 {
		w.unsigned(0)    // idr_pic_id
		w.fixed(0b01, 2) // earlier pictures are still shown; this one is a long-term reference
	} else {
		if references < int(noFrame) {
			w.fixed(1, 1)
			w.unsigned(references - 1)
		} else {
			w.fixed(0, 1) // the default count of references
		}
		w.fixed(0, 2) // the default list and marking
		w.unsigned(0) // cabac_init_idc
	}
	w.signed(qp - baseQP)
	w.unsigned(1) // no deblocking, which would blur sharp edges and change what was copied exactly
	for w.size%8 != 0 {
		w.fixed(1, 1) // cabac_alignment_one_bit
	}
}
