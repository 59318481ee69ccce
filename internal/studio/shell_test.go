//go:build !release && !windows

package studio

import "os/exec"

var usualShell = posix

func inShell(line string) *exec.Cmd { return exec.Command("sh", "-c", line) }
