// Package contract has no code of its own. Its tests hold the project to its
// word: which way imports point, what stays exported, and that old takes repeat.
package contract
