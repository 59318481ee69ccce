package library

import "sync"

// cacheBytes is how much a cache holds before it starts afresh.
const cacheBytes = 256 << 20

// cache loads each thing once for all the runs that want it. Files never change,
// so what it forgets comes back the same.
type cache[K comparable, V any] struct {
	mu      sync.Mutex
	entries map[K]func() (V, error)
	bytes   int
}

// get calls load if it must, which also returns how many bytes to count.
func (c *cache[K, V]) get(key K, load func() (V, int, error)) (V, error) {
	c.mu.Lock()
	entry := c.entries[key]
	if entry == nil {
		if c.entries == nil || c.bytes > cacheBytes {
			c.entries, c.bytes = map[K]func() (V, error){}, 0
		}
		entry = sync.OnceValues(func() (V, error) {
			value, bytes, err := load()
			c.mu.Lock()
			defer c.mu.Unlock()
			c.bytes += bytes
			return value, err
		})
		c.entries[key] = entry
	}
	c.mu.Unlock()
	return entry()
}
