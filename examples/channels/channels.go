// Package channels holds the example channel files, so that ebb studio can offer their languages.
package channels

import "embed"

// Files has a channel file for each language, named after it.
//
//go:embed *.toml
var Files embed.FS
