// Package lobby makes games for players: on request, as a rematch, or by pairing
// two who ask for the same rules.
package lobby

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/book"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/cluster"
	"github.com/tictactoe/tictactoe/server/internal/games"
	"github.com/tictactoe/tictactoe/server/internal/jobs"
	"github.com/tictactoe/tictactoe/server/internal/players"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// Config is what a Lobby needs.
type Config struct {
	DB      store.DB
	Bus     *cluster.Bus
	Lease   *cluster.Lease
	Jobs    *jobs.Runner
	Referee *games.Referee
	Players *players.Registry
}

// A Lobby is one server's part in making games.
type Lobby struct {
	config Config
	// wake is signaled when a round of pairing is wanted.
	wake chan struct{}

	mu    sync.Mutex
	calls map[request][]*call
}

// New returns a server's lobby.
func New(config Config) *Lobby {
	l := &Lobby{config: config, wake: make(chan struct{}, 1), calls: map[request][]*call{}}
	config.Bus.SubscribeToPeers(cluster.Matchmaking, func(cluster.Change) { l.askForRoundIfWaiting() })
	config.Bus.OnResync(func(context.Context) error {
		l.askForRoundIfWaiting()
		return nil
	})
	config.Jobs.Go(l.pair)
	jobs.Add(config.Jobs, l.expiryJob())
	return l
}

// A request names a call that must make at most one game.
type request store.Request

func requestOf(by *match.Player, requestID string) request {
	return request{Player: by.ID, ID: requestID}
}

func (r request) keyOf(kind string) store.Key {
	return store.Key{Kind: kind, Name: []byte(r.Player + "/" + r.ID)}
}

// requestInKey is the inverse of keyOf.
func requestInKey(name string) (r request) {
	r.Player, r.ID, _ = strings.Cut(name, "/")
	return r
}

// answer adds to a write that it answers the request with a game, on condition
// that nothing else has. A seeker who waits under the request leaves the queue.
func (r request) answer(w *store.Write, game match.ID) {
	w.Require(store.GameRequestIsNew(store.Request(r)))
	w.Add(store.InsertGameRequest(store.Request(r), game), store.DeleteEphemeral(r.keyOf(seekerKind)))
}

// Create starts a game for a player. If they have used requestID before, it
// returns the game that they got then.
func (l *Lobby) Create(
	ctx context.Context, by *match.Player, requestID string, setup match.Setup,
) (game *match.Snapshot, err error) {
	err = store.RetryConflicts(func() error {
		id := match.NewID()
		var w store.Write
		if requestID != "" {
			requestOf(by, requestID).answer(&w, id)
		}
		game, err = l.config.Referee.Create(ctx, id, withOpening(setup), w)
		if errors.Is(err, store.ErrConflict) { // If the old outcome expires before it is read, the request is new again.
			game, err = l.Recall(ctx, by, requestID, store.ErrConflict)
		}
		return err
	})
	return game, err
}

// withOpening returns a setup with the fair opening that its rules may ask for.
func withOpening(setup match.Setup) match.Setup {
	if setup.Rules.FairOpening {
		setup.Opening = book.Choose(setup.Rules.Board())
	}
	return setup
}

// Recall returns the game that a player's earlier request made, or ErrCanceled if they have canceled it.
// For a new request it returns the error otherwise. A retry is answered even where a new request would be rejected.
func (l *Lobby) Recall(
	ctx context.Context, by *match.Player, requestID string, otherwise error,
) (*match.Snapshot, error) {
	outcome, err := l.config.DB.OutcomeOfRequest(ctx, store.Request(requestOf(by, requestID)))
	switch {
	case err != nil:
		return nil, err
	case outcome.Canceled:
		return nil, ErrCanceled
	case outcome.Game == "":
		return nil, otherwise
	default:
		return l.config.Referee.Get(ctx, outcome.Game)
	}
}

// Rematch seats a player in the game that follows a finished one, which is
// created if they are the first to ask.
func (l *Lobby) Rematch(ctx context.Context, by *match.Player, id match.ID) (*match.Snapshot, error) {
	offer := match.OfferRematch{By: by, Next: match.NewID(), OtherOpening: book.ChooseOther}
	finished, err := l.config.Referee.Do(ctx, id, offer)
	if err != nil {
		return nil, err
	}
	next, err := l.config.Referee.Do(ctx, finished.Rematch, match.Join{By: by})
	if errors.Is(err, engine.ErrGameOver) || err == nil && next.Cancelled() {
		return nil, fmt.Errorf("%w: the rematch was declined or canceled", engine.ErrGameOver)
	}
	return next, err
}
