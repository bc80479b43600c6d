package admit

import (
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/server/limits"
)

func TestConcurrentGuessesCannotExceedTheLimit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { // Time is paused, so the token bucket does not refill.
		guesses := NewLimits(limits.Limits{}, false).WrongSecrets
		for n := range 250 {
			from := nthAddress(n)
			must.NoError(t, checkGuess(guesses, from, "sesame", "sesame", ErrSecret))
			var answered atomic.Int32
			var wg sync.WaitGroup
			for range 8 {
				wg.Go(func() {
					for range 20 {
						if errors.Is(checkGuess(guesses, from, "guess", "sesame", ErrSecret), ErrSecret) {
							answered.Add(1)
						}
					}
				})
			}
			wg.Wait()
			must.Equal(t, "the incorrect guesses that were not rate-limited", answered.Load(), 20)
			_, limited := errors.AsType[*Error](checkGuess(guesses, from, "sesame", "sesame", ErrSecret))
			must.Equal(t, "whether the correct secret is then rate-limited", limited, true)
		}
	})
}
