package render

import (
	"strings"
	"testing"

	"github.com/retake-engine/retake/internal/video/h264"
)

// fitting runs the search on a picture that keeps some hundredths of its bytes at each step, down to a floor.
func fitting(maxSize, kept, floor int64) (size int64, passes int, err error) {
	const sound, picture = 1e6, 20e6
	coarser := 0
	measure := func() (file, part int64, err error) {
		part = picture
		for range coarser {
			part = max(part*kept/100, floor)
		}
		size = sound + part
		return size, part, nil
	}
	err = fit(maxSize, measure, func(steps int) error {
		if coarser, passes = steps, passes+1; steps < 1 || steps > h264.MaxCoarser || passes > 20 {
			panic("the search is lost")
		}
		return nil
	})
	return size, passes, err
}

func TestFitEndsJustUnderTheSize(t *testing.T) {
	for _, kept := range []int64{80, 90, 96} {
		for maxSize := int64(4e6); maxSize < 22e6; maxSize += 137e3 {
			size, passes, err := fitting(maxSize, kept, 0)
			if least := 1e6 + (maxSize-1e6)*min(kept, 90)/100; err != nil || size > maxSize || size < least || passes > 4 || (passes == 0) != (maxSize >= 21e6) {
				t.Fatalf("keeping %d%%, within %d: %d bytes after %d more passes (%v)", kept, maxSize, size, passes, err)
			}
		}
	}
}

func TestFitSaysWhatIsTooLarge(t *testing.T) {
	for maxSize, want := range map[int64]string{900e3: "the sound and the index alone take 1 MB", 3.9e6: "at its coarsest this video takes 4 MB"} {
		if _, passes, err := fitting(maxSize, 90, 3e6); err == nil || !strings.Contains(err.Error(), want) || passes > 5 {
			t.Errorf("within %d: %v after %d more passes, want %q", maxSize, err, passes, want)
		}
	}
}
