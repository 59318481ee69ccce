// Package wav reads WAV files as people have them, and writes the engine's mix.
// It imports only the standard library.
package wav

const tagPCM = 1
