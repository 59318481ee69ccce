package large

import "syscall"

const hasHugePages = true

func askForHugePages(memory []byte) {
	_ = syscall.Madvise(memory, syscall.MADV_HUGEPAGE) // a refusal costs only speed
}
