//go:build !(linux && (amd64 || arm64)) && !nowindow

package window

func quietenDriver() {}
