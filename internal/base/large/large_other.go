//go:build !linux

package large

const hasHugePages = false

func askForHugePages([]byte) {}
