//go:build release

package movie

import "errors"

// An aacEncoder cannot be had in a release build, which leaves out LGPL code.
type aacEncoder interface {
	config() []byte
	encode(dst []byte, mix []float32) ([]byte, error)
}

func newAACEncoder() (aacEncoder, error) {
	return nil, errors.New("this release build has no AAC encoder; build without the release tag")
}
