package lobby

import (
	"context"
	"errors"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/cluster"
	"github.com/tictactoe/tictactoe/server/internal/jobs"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// cancellationLifetime is how long a canceled request id is remembered.
const cancellationLifetime = 24 * time.Hour

// ErrCanceled is returned for a matchmaking request that its player has canceled.
var ErrCanceled = errors.New("the matchmaking request with this request id was canceled")

// Cancel cancels a matchmaking request. If the request has already created a game, Cancel returns that game. Otherwise
// it ensures that the request never creates one, and returns ErrCanceled. A cancellation and a game both insert the
// same row for the request, so the store decides any race between them.
//
// budgetErr is not nil if the caller's storage budget is used up. Because a cancellation is a stored row, Cancel then
// cancels the request only if it is in the queue. It returns budgetErr for a request that is not in the queue and has
// no outcome.
func (l *Lobby) Cancel(
	ctx context.Context, by *match.Player, requestID string, budgetErr error,
) (*match.Snapshot, error) {
	r := requestOf(by, requestID)
	w := store.WriteOf(
		store.InsertCancellation(store.Request(r), time.Now().Add(cancellationLifetime)),
		store.DeleteEphemeral(r.keyOf(waiterKind)),
	)
	w.Require(store.GameRequestIsNew(store.Request(r)))
	if budgetErr != nil {
		w.Require(store.EphemeralExists(r.keyOf(waiterKind)))
	}
	l.config.Bus.Attach(&w, cluster.Change{Topic: cluster.Matchmaking})
	if err := l.config.DB.WriteMetered(ctx, w); err != nil && !errors.Is(err, store.ErrConflict) {
		return nil, err
	} else if err != nil && budgetErr != nil {
		return l.LookUpRequest(ctx, by, requestID, budgetErr)
	}
	l.complete(r, nil)
	return l.LookUpRequest(ctx, by, requestID, ErrCanceled)
}

// expiryJob returns the job that deletes expired cancellations. The job has a single key for all of them.
func (l *Lobby) expiryJob() jobs.Job[struct{}] {
	db := l.config.DB
	return jobs.Job[struct{}]{
		Find: func(ctx context.Context, now time.Time) ([]struct{}, error) {
			if found, err := db.HasExpiredCancellations(ctx, now); !found {
				return nil, err
			}
			return []struct{}{{}}, nil
		},
		Step: func(context.Context, struct{}) (more bool, err error) {
			w := store.WriteOf(store.DeleteExpiredCancellations(time.Now()))
			w.FreesSpace = true
			return false, db.Write(w) // The next poll finds any remaining cancellations.
		},
		Workers: 1,
	}
}
