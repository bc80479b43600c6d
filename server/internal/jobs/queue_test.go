package jobs

import (
	"context"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// Each step takes one second. The name of a key describes the outcome of its steps.
func TestQueueRequeuesAndSkipsKeys(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var steps []string
		found := []string{"long", "done", "raced", "failed", "damaged"}
		outcomes := map[string][]error{
			"long":    {nil, nil},
			"raced":   {store.ErrConflict},
			"failed":  {store.ErrUnavailable},
			"damaged": {store.ErrDamaged},
		}
		q := Add(&Runner{}, Job[string]{
			Find: func(context.Context, time.Time) ([]string, error) { return found, nil },
			Step: func(_ context.Context, key string) (more bool, err error) {
				steps = append(steps, key)
				time.Sleep(time.Second)
				if len(outcomes[key]) == 0 {
					return false, nil
				}
				err, outcomes[key] = outcomes[key][0], outcomes[key][1:]
				return err == nil, err
			},
			Workers: 1,
		})
		go q.serve(t.Context())
		wantSteps := func(want string) {
			t.Helper()
			time.Sleep(20 * time.Second)
			synctest.Wait()
			must.Equal(t, "the steps", strings.Join(steps, " "), want)
			steps = nil
		}

		q.find(t.Context(), time.Now())
		q.find(t.Context(), time.Now())
		wantSteps("long done raced failed damaged long raced long")

		found = []string{"failed", "damaged"}
		q.find(t.Context(), time.Now())
		q.Wake("damaged")
		wantSteps("failed")

		q.Wake("done")
		synctest.Wait()
		q.Wake("done") // The step is already running, so it might miss the work that these two calls announce.
		q.Wake("done")
		wantSteps("done done")

		time.Sleep(10 * time.Second)
		q.find(t.Context(), time.Now())
		wantSteps("failed damaged")
	})
}
