package trace

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/retake-engine/retake/internal/kit/story/library"
	"github.com/retake-engine/retake/internal/kit/story/vm"
)

func example(t testing.TB) *library.Library {
	t.Helper()
	l, err := library.Open(library.Config{Scene: library.File{FS: os.DirFS("../../../../examples/story/scene"), Name: "lamp.asm"}}, vm.NewProfile(vm.Rules))
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func TestTheBackgroundWithoutDrawing(t *testing.T) {
	var calls []Call
	summary, err := Run(t.Context(), example(t), Reader{}, func(c Call) error { calls = append(calls, c); return nil })
	if err != nil || len(summary.Unresolved) > 0 {
		t.Fatal(summary, err)
	}
	i := slices.IndexFunc(calls, func(c Call) bool { return c.Call == "set-texture" })
	set, draw := calls[i], calls[i+1]
	if set.ID != "0x21" || set.File != "dusk.png" || draw.Call != "draw-texture" || *draw.Slot != *set.Slot || !slices.Equal(draw.Size, []int{800, 600}) {
		t.Errorf("%+v\n%+v", set, draw)
	}
}

func FuzzRun(f *testing.F) {
	f.Add(example(f).Scene.Bytes())
	f.Fuzz(func(t *testing.T, file []byte) {
		l, err := library.Open(library.Config{Scene: library.File{FS: fstest.MapFS{"a.bin": {Data: file}}, Name: "a.bin"}}, vm.NewProfile(vm.Rules))
		if err == nil {
			enough, calls := context.Canceled, 0
			_, err = Run(t.Context(), l, Reader{}, func(Call) error {
				if calls++; calls > 1000 {
					return enough
				}
				return nil
			})
		}
		if err != nil && !errors.Is(err, context.Canceled) && !strings.HasPrefix(err.Error(), "a.bin: ") {
			t.Errorf("the error does not name the file: %v", err)
		}
	})
}
