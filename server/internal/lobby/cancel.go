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

// ErrCanceled rejects a request that its player has canceled.
var ErrCanceled = errors.New("the matchmaking request with this request id was canceled")

// Cancel returns the game that a request has made. If there is none, it makes sure that there will be none,
// and returns ErrCanceled. A cancellation and a game compete for the request's one row, so the store decides a race.
//
// If noRoom is not nil, only a request that is in the queue is canceled, and any other that has no outcome gets noRoom.
func (l *Lobby) Cancel(ctx context.Context, by *match.Player, requestID string, noRoom error) (*match.Snapshot, error) {
	r := requestOf(by, requestID)
	w := store.WriteOf(
		store.InsertCancellation(store.Request(r), time.Now().Add(cancellationLifetime)),
		store.DeleteEphemeral(r.keyOf(seekerKind)),
	)
	w.Require(store.GameRequestIsNew(store.Request(r)))
	if noRoom != nil {
		w.Require(store.EphemeralExists(r.keyOf(seekerKind)))
	}
	l.config.Bus.Attach(&w, cluster.Change{Topic: cluster.Matchmaking})
	if err := l.config.DB.WriteMetered(ctx, w); err != nil && !errors.Is(err, store.ErrConflict) {
		return nil, err
	} else if err != nil && noRoom != nil {
		return l.Recall(ctx, by, requestID, noRoom)
	}
	l.answer(r, nil)
	return l.Recall(ctx, by, requestID, ErrCanceled)
}

// expiryJob returns the job that deletes expired cancellations. All of them share one key.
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
			return false, db.Write(w) // The next poll finds any that are left.
		},
		Workers: 1,
	}
}
