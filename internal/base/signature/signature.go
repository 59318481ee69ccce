// Package signature knows a file's format by its first bytes. In a signature, ?
// stands for any byte. It imports nothing.
package signature

// Agrees reports whether data agrees with the signature as far as both go.
func Agrees(data []byte, signature string) bool {
	for i := range min(len(data), len(signature)) {
		if c := signature[i]; c != '?' && c != data[i] {
			return false
		}
	}
	return true
}

// Starts reports whether data starts with the whole signature.
func Starts(data []byte, signature string) bool {
	return len(data) >= len(signature) && Agrees(data, signature)
}
