//go:build linux && (amd64 || arm64) && !nowindow

package window

import "github.com/ebitengine/purego"

// quietenDriver keeps ALSA from printing a screenful of its own on a machine with
// no sound card, and likewise JACK, which ALSA tries wherever its plugin is installed.
func quietenDriver() {
	ignore := purego.NewCallback(func() {})
	for _, printer := range [...]struct{ library, setter string }{
		{"libasound.so.2", "snd_lib_error_set_handler"},
		{"libjack.so.0", "jack_set_error_function"},
	} {
		library, err := purego.Dlopen(printer.library, purego.RTLD_LAZY)
		if err != nil {
			continue
		}
		if set, err := purego.Dlsym(library, printer.setter); err == nil {
			purego.SyscallN(set, ignore)
		}
	}
}
