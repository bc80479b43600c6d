// Package host is the server's side of 'tictactoe tournament run'. It manages the run's tournament, and makes the moves
// of the players that are in the server's process.
package host

import (
	"context"
	"errors"
	"sync/atomic"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/localrun"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/server/internal/cluster"
	"github.com/tictactoe/tictactoe/server/internal/core"
	"github.com/tictactoe/tictactoe/server/internal/players"
	"github.com/tictactoe/tictactoe/server/internal/store"
	"github.com/tictactoe/tictactoe/server/internal/store/sqlite"
)

// A Host implements localrun.Host.
type Host struct {
	hooks localrun.Hooks
	core  *core.Core
	store *sqlite.LocalStore
	// failed is canceled, with the cause, when the run cannot continue.
	failed context.Context
	fail   context.CancelCauseFunc
	// session is nil until Play is called.
	session atomic.Pointer[session]
}

// New returns a host for a database. The server must then use its Store and its NewCore.
func New(db *sqlite.Store, hooks localrun.Hooks) *Host {
	h := &Host{hooks: hooks}
	h.failed, h.fail = context.WithCancelCause(context.Background())
	h.store = db.Local(h.fail)
	return h
}

// Store returns the store that the server must use.
func (h *Host) Store() store.Store { return h.store }

// NewCore returns the server's core. It adds the settings of a local run to config.
func (h *Host) NewCore(config core.Config) *core.Core {
	config.TimesItself = h.timesItself
	config.BeforeGames = func(games []tournament.GamePlayers) error {
		// The director retries, but a run that has failed must start no more games.
		if err := context.Cause(h.failed); err != nil {
			return err
		}
		return h.check(h.hooks.BeforeGames(games))
	}
	config.MoreOpenings = func(have [][]engine.Cell, count int) ([][]engine.Cell, error) {
		openings, err := h.hooks.MoreOpenings(have, count)
		return openings, h.check(err)
	}
	h.core = core.New(config)
	h.core.Bus.Subscribe(cluster.Games, h.handleChange)
	return h.core
}

// check fails the run if err is not nil. It returns err.
func (h *Host) check(err error) error {
	if err != nil {
		h.fail(err)
	}
	return err
}

// Saved implements localrun.Host.
func (h *Host) Saved(ctx context.Context, token string) (*tournament.Summary, error) {
	organizer, err := h.core.Players.Authenticate(ctx, token, false)
	if errors.Is(err, players.ErrInvalidToken) {
		return nil, localrun.ErrUnknownToken
	} else if err != nil {
		return nil, err
	}
	listed, _, err := h.core.DB.ListTournaments(ctx, store.TournamentPage{Player: organizer.ID, Limit: 1})
	if err != nil || len(listed) == 0 {
		return nil, err
	}
	view, err := h.core.Director.Get(ctx, listed[0].ID) // A list omits the openings.
	if err != nil {
		return nil, err
	}
	return &view.Table.Summary, nil
}

// Create implements localrun.Host.
func (h *Host) Create(ctx context.Context, token string, setup tournament.Setup) (match.ID, error) {
	organizer, err := h.core.Players.Authenticate(ctx, token, false)
	if err != nil {
		return "", err
	}
	setup.Organizer = *organizer
	return h.core.Director.Create(ctx, "", setup)
}

// Extend implements localrun.Host.
func (h *Host) Extend(ctx context.Context, id match.ID, gamesPerPairing int) error {
	return h.core.Director.Do(ctx, id, tournament.Extend{GamesPerPairing: gamesPerPairing})
}

// Games implements localrun.Host.
func (h *Host) Games(ctx context.Context, id match.ID) ([]tournament.ListedGame, error) {
	return h.core.Director.Games(ctx, id, tournament.GameFilter{Limit: tournament.MaxGames})
}

// Game implements localrun.Host.
func (h *Host) Game(ctx context.Context, id match.ID) (*match.Snapshot, error) {
	return h.core.Referee.Get(ctx, id)
}
