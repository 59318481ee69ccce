//go:build linux && (amd64 || arm64) && !nowindow

package window

import "github.com/ebitengine/purego"

// quietenDriver keeps ALSA from printing a screenful of its own on a machine with no sound card.
func quietenDriver() {
	library, err := purego.Dlopen("libasound.so.2", purego.RTLD_LAZY)
	if err != nil {
		return
	}
	if setHandler, err := purego.Dlsym(library, "snd_lib_error_set_handler"); err == nil {
		purego.SyscallN(setHandler, purego.NewCallback(func() {}))
	}
}
