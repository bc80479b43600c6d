package admit

import lru "github.com/hashicorp/golang-lru/v2"

// maxTrackedCallers is the number of callers for which a limit keeps state. A caller that is evicted starts again with
// a full allowance.
const maxTrackedCallers = 1 << 15

// newCallerCache returns an empty cache for the state that a limit keeps about each caller.
func newCallerCache[K comparable, V any]() *lru.Cache[K, V] {
	cache, _ := lru.New[K, V](maxTrackedCallers) // New fails only if the size is below 1.
	return cache
}

// getOrCreate returns the cached value for a caller. If there is none, it creates one and adds it to the cache.
func getOrCreate[K comparable, V any](cache *lru.Cache[K, V], caller K, create func() V) V {
	if value, ok := cache.Get(caller); ok {
		return value
	}
	value := create()
	if existing, found, _ := cache.PeekOrAdd(caller, value); found {
		return existing
	}
	return value
}
