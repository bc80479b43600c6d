package host

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/internal/localrun"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/think"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/server/internal/cluster"
	"github.com/tictactoe/tictactoe/server/internal/games"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// A session is the state of the call of Play. It has one goroutine for each game in progress.
type session struct {
	ctx     context.Context
	players map[string]localrun.Player

	mu sync.Mutex
	// started is the set of the games that have a goroutine.
	started map[match.ID]bool
	games   sync.WaitGroup
}

// Play implements localrun.Host.
func (h *Host) Play(ctx context.Context, id match.ID, players map[string]localrun.Player) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(h.failed, cancel)()
	for player := range players {
		defer h.core.Presence.Stay(player, id)()
	}
	s := &session{ctx: ctx, players: players, started: map[match.ID]bool{}}
	h.session.Store(s)
	if err := h.start(s, id); ctx.Err() == nil && err != nil {
		h.fail(err)
	}
	<-ctx.Done()
	s.wait()
	if err := h.store.SetPlaying(false); err != nil {
		h.fail(err)
	}
	return context.Cause(h.failed)
}

// start ends the outage, resumes the games in progress, and starts the tournament unless it has started.
func (h *Host) start(s *session, id match.ID) error {
	inProgress, err := h.core.Director.AnnounceGames(s.ctx, id)
	if err != nil {
		return err
	}
	if err := h.core.Uptime.Confirm(s.ctx, time.Now()); err != nil {
		return err
	}
	if err := h.store.SetPlaying(true); err != nil {
		return err
	}
	for _, game := range inProgress {
		h.startGame(s, game.ID)
	}
	view, err := h.core.Director.Get(s.ctx, id)
	if err != nil {
		return err
	}
	return h.core.Director.Do(s.ctx, id, tournament.Start{By: &view.Table.Summary.Setup.Organizer, Round: 1})
}

// timesItself reports whether a player is in this process.
func (h *Host) timesItself(player string) bool {
	s := h.session.Load()
	return s != nil && s.players[player] != nil
}

func (h *Host) handleChange(c cluster.Change) {
	if s := h.session.Load(); s != nil && c.Game != nil && c.Game.Version == 1 && c.Game.Setup.Tournament != "" {
		h.startGame(s, c.Game.ID)
	}
}

func (h *Host) startGame(s *session, id match.ID) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.ctx.Err() != nil || s.started[id] {
		return
	}
	s.started[id] = true
	s.games.Go(func() {
		// The tournament treats a damaged game as canceled, and continues.
		if err := h.playGame(s, id); err != nil && s.ctx.Err() == nil && !games.IsMissingOrUnreadable(err) {
			h.fail(err)
		}
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.started, id)
	})
}

// wait waits until the goroutines of all games have returned. s.ctx must have ended.
func (s *session) wait() {
	s.mu.Lock() // A call of startGame that is running now is the last one that can add a goroutine.
	s.started = nil
	s.mu.Unlock()
	s.games.Wait()
}

// playGame makes the moves of the session's players in one game, until the game is over.
func (h *Host) playGame(s *session, id match.ID) error {
	hold := h.core.Referee.Hold(id)
	defer hold.Release()
	for {
		changed := hold.Changed()
		game, err := hold.Current(s.ctx)
		if err != nil {
			return err
		} else if game.Over() {
			h.hooks.AfterGame(game)
			return nil
		}
		if player := s.players[game.Seats.Holder(game.Turn()).ID]; player != nil {
			if err := h.takeTurn(s.ctx, game, player); err != nil {
				return err
			}
			continue
		}
		select {
		case <-changed:
		case <-s.ctx.Done():
			return nil
		}
	}
}

// ask returns the command for a player's move or step of Swap2, and how long the player took to choose it.
func ask(ctx context.Context, game *match.Snapshot, player localrun.Player) (match.Command, time.Duration, error) {
	if game.Swap2.InProgress() {
		action, took, err := player.Opening(ctx, game)
		return think.OpeningCommand(game, action), took, err
	}
	cell, took, err := player.Move(ctx, game)
	return think.MoveCommand(game, cell), took, err
}

// takeTurn asks a player for its move, and makes the move or records the player's failure.
func (h *Host) takeTurn(ctx context.Context, game *match.Snapshot, player localrun.Player) error {
	command, took, err := ask(ctx, game, player)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	// A long move might include a time in which this process was suspended. Record that outage before the move is
	// timed.
	if took >= store.StallTolerance {
		if err := h.core.Uptime.Confirm(ctx, time.Now()); err != nil {
			return err
		}
	}
	if err != nil {
		command, took = match.Resign{By: game.Seats.Holder(game.Turn()), ProgramFailed: true}, 0
	}
	_, err = h.core.Referee.DoAfterThinking(ctx, game.ID, command, took)
	if err == nil || errors.Is(err, store.ErrUnavailable) {
		return err
	}
	// A rejection is expected if the game is over now, for example by an illegal move or a timeout.
	latest, readErr := h.core.Referee.Get(ctx, game.ID)
	if readErr != nil || !latest.Over() {
		return err
	}
	if latest.Result.Reason == match.Timeout {
		player.LostOnTime(game.ID, took, game.Deadline(nil).Sub(game.Updated))
	}
	return nil
}
