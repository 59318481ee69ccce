//go:build !unix

package live

// ignoreBrokenPipe has nothing to do where a write to a closed pipe only fails.
func ignoreBrokenPipe() {}
