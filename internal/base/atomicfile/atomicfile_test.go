package atomicfile

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"
)

// holdOpen makes renames fail as on Windows, so many times, while they involve a name.
func holdOpen(t *testing.T, name string, times int) {
	errHeld := errors.New("held")
	oldRename, oldSleep, oldBusy := renameOnce, sleep, isBusy
	t.Cleanup(func() { renameOnce, sleep, isBusy = oldRename, oldSleep, oldBusy })
	sleep, isBusy = func(time.Duration) {}, func(err error) bool { return errors.Is(err, errHeld) }
	renameOnce = func(from, to string) error {
		if (from == name || to == name) && times > 0 {
			times--
			return errHeld
		}
		return os.Rename(from, to)
	}
}

func contents(t *testing.T) (all string) {
	names, _ := filepath.Glob("*")
	for _, name := range names {
		data, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		all += fmt.Sprintf("%s=%s ", name, data)
	}
	return all
}

func TestABusyFileIsTriedAgainAndThenKeptUnderAnotherName(t *testing.T) {
	t.Chdir(t.TempDir())
	holdOpen(t, "a.txt", 5)
	if err := Write("a.txt", []byte("old")); err != nil {
		t.Fatal(err)
	}
	holdOpen(t, "a.txt", 1000)
	const want = "cannot write a.txt: another program has it open, so the finished file is a-2.txt"
	if err := Write("a.txt", []byte("new")); fmt.Sprint(err) != want || contents(t) != "a-2.txt=new a.txt=old " {
		t.Errorf("got %v, and %s", err, contents(t))
	}
}

func TestFilesThatCouldNotBeCommittedTogetherCanGoElsewhere(t *testing.T) {
	t.Chdir(t.TempDir())
	var files []*File
	for _, name := range []string{"a.json", "a.mp4"} {
		err := Write(name, []byte("old"))
		f, other := Create(name)
		if err != nil || other != nil {
			t.Fatal(err, other)
		}
		defer f.Discard()
		fmt.Fprint(f, "new")
		files = append(files, f)
	}
	holdOpen(t, "a.mp4", 1000)
	if err := CommitWith(files[:1], files[1].Replace); !errors.Is(err, ErrBusy) {
		t.Fatal(err)
	}
	files[0].Redirect("b.json")
	files[1].Redirect("b.mp4")
	if err := CommitWith(files[:1], files[1].Replace); err != nil || contents(t) != "a.json=old a.mp4=old b.json=new b.mp4=new " {
		t.Errorf("got %v, and %s", err, contents(t))
	}
}

func TestClaimsAtOnceGetDifferentNames(t *testing.T) {
	t.Chdir(t.TempDir())
	names := make([]string, 9)
	var group sync.WaitGroup
	for i := range names {
		group.Go(func() { names[i], _ = ClaimLike("a.png") })
	}
	group.Wait()
	if slices.Sort(names); fmt.Sprint(names) != "[a-2.png a-3.png a-4.png a-5.png a-6.png a-7.png a-8.png a-9.png a.png]" {
		t.Error(names)
	}
}
