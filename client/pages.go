package client

import "iter"

// paged yields the converted items of each page of a list. It stops after yielding an error.
func paged[Wire, T any](
	fetch func(token string) (items []Wire, next string, err error), convert func(Wire) T,
) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		for token := ""; ; {
			items, next, err := fetch(token)
			if err != nil {
				var none T
				yield(none, err)
				return
			}
			for _, item := range items {
				if !yield(convert(item), nil) {
					return
				}
			}
			if next == "" {
				return
			}
			token = next
		}
	}
}
