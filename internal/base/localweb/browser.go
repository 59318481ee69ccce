package localweb

import (
	"os"
	"os/exec"
	"runtime"
)

// OpenBrowser shows a page in the user's browser, if this machine has one to show it in.
func OpenBrowser(url string) {
	var opener *exec.Cmd
	switch {
	case runtime.GOOS == "windows":
		opener = exec.Command("rundll32", "url.dll,FileProtocolHandler", url)
	case runtime.GOOS == "darwin":
		opener = exec.Command("open", url)
	case os.Getenv("DISPLAY") != "" || os.Getenv("WAYLAND_DISPLAY") != "":
		opener = exec.Command("xdg-open", url)
	default:
		return
	}
	go opener.Run() //nolint:errcheck // the address has been printed as well
}
