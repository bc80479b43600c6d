// Package lobby creates games for players: on request, as a rematch, or by matchmaking, which pairs two players who ask
// for the same rules.
package lobby

import (
	"context"
	"errors"
	"strings"
	"sync"

	"golang.org/x/sync/semaphore"

	"github.com/tictactoe/tictactoe/internal/book"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/cluster"
	"github.com/tictactoe/tictactoe/server/internal/games"
	"github.com/tictactoe/tictactoe/server/internal/jobs"
	"github.com/tictactoe/tictactoe/server/internal/players"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// Config holds the dependencies of a Lobby.
type Config struct {
	DB      store.DB
	Bus     *cluster.Bus
	Lease   *cluster.Lease
	Jobs    *jobs.Runner
	Referee *games.Referee
	Players *players.Registry
}

// A Lobby creates games on one server.
type Lobby struct {
	config Config
	// wake is signaled to make the pairer run a matchmaking round.
	wake    chan struct{}
	summary summary

	mu    sync.Mutex
	calls map[request][]*call
}

// New returns a new Lobby and registers its background jobs.
func New(config Config) *Lobby {
	l := &Lobby{
		config: config, wake: make(chan struct{}, 1), calls: map[request][]*call{},
		summary: summary{lock: semaphore.NewWeighted(1)},
	}
	config.Bus.SubscribeToPeers(cluster.Matchmaking, func(cluster.Change) { l.requestRoundIfWaiting() })
	config.Bus.OnResync(func(context.Context) error {
		l.requestRoundIfWaiting()
		return nil
	})
	config.Jobs.Go(l.runPairer)
	jobs.Add(config.Jobs, l.expiryJob())
	return l
}

// A request identifies an idempotent call, which must create at most one game. Its outcome, once stored, is either that
// game or a cancellation.
type request store.Request

func requestOf(by *match.Player, requestID string) request {
	return request{Player: by.ID, ID: requestID}
}

func (r request) keyOf(kind string) store.EphemeralKey {
	return store.EphemeralKey{Kind: kind, Name: []byte(r.Player + "/" + r.ID)}
}

// requestInKey is the inverse of keyOf.
func requestInKey(name string) (r request) {
	r.Player, r.ID, _ = strings.Cut(name, "/")
	return r
}

// recordGame makes w store game as the request's outcome, on condition that the request has no outcome yet. It also
// removes the request from the matchmaking queue.
func (r request) recordGame(w *store.Write, game match.ID) {
	w.Require(store.GameRequestIsNew(store.Request(r)))
	w.Add(store.InsertGameRequest(store.Request(r), game), store.DeleteEphemeral(r.keyOf(waiterKind)))
}

// Create creates a game for a player. If the player has used requestID before, it returns the existing game.
func (l *Lobby) Create(
	ctx context.Context, by *match.Player, requestID string, setup match.Setup,
) (game *match.Snapshot, err error) {
	err = store.RetryConflicts(func() error {
		id := match.NewID()
		var w store.Write
		if requestID != "" {
			requestOf(by, requestID).recordGame(&w, id)
		}
		game, err = l.config.Referee.Create(ctx, id, withOpening(setup), w)
		if errors.Is(err, store.ErrConflict) {
			// If the earlier outcome expires before it is read here, the request is retried as a new one.
			game, err = l.LookUpRequest(ctx, by, requestID, store.ErrConflict)
		}
		return err
	})
	return game, err
}

// withOpening returns the setup with a fair opening added, if its rules ask for one.
func withOpening(setup match.Setup) match.Setup {
	if setup.Rules.FairOpening {
		setup.Opening = book.Choose(setup.Rules.Board())
	}
	return setup
}

// LookUpRequest returns the game that a player's earlier request created, or ErrCanceled if the player canceled that
// request. If the request has no outcome, it returns notFound. This lets a retry succeed even when a new request would
// be rejected.
func (l *Lobby) LookUpRequest(
	ctx context.Context, by *match.Player, requestID string, notFound error,
) (*match.Snapshot, error) {
	outcome, err := l.config.DB.OutcomeOfRequest(ctx, store.Request(requestOf(by, requestID)))
	switch {
	case err != nil:
		return nil, err
	case outcome.Canceled:
		return nil, ErrCanceled
	case outcome.Game == "":
		return nil, notFound
	default:
		return l.config.Referee.Get(ctx, outcome.Game)
	}
}
