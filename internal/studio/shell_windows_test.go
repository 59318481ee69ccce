//go:build !release

package studio

import (
	"os/exec"
	"syscall"
)

var usualShell = cmdShell

func inShell(line string) *exec.Cmd {
	cmd := exec.Command("cmd")
	cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd /s /c "` + line + `"`}
	return cmd
}
