package lobby

import (
	"context"
	"errors"
	"fmt"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/book"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/games"
)

// Rematch joins a player to the latest rematch of a finished game. It first creates a rematch if there is none, or if
// the latest one has been canceled and the caller passes its id as replaces. replaces can be empty.
func (l *Lobby) Rematch(ctx context.Context, by *match.Player, id, replaces match.ID) (*match.Snapshot, error) {
	canceled, err := l.isCanceledRematch(ctx, id, replaces)
	if err != nil {
		return nil, err
	}
	offer := match.OfferRematch{
		By: by, Next: match.NewID(), Replaces: replaces, Canceled: canceled, OtherOpening: book.ChooseOther,
	}
	finished, err := l.config.Referee.Do(ctx, id, offer)
	if err != nil {
		return nil, err
	}
	next, err := l.config.Referee.Do(ctx, finished.Rematch, match.Join{By: by})
	if errors.Is(err, engine.ErrGameOver) || err == nil && next.Canceled() {
		return nil, fmt.Errorf("%w: the rematch was declined or canceled", engine.ErrGameOver)
	}
	return next, err
}

// isCanceledRematch reports whether rematch is the latest rematch of a game and is known to have been canceled. A
// cancellation is final, so the write that replaces the rematch does not have to check it again.
func (l *Lobby) isCanceledRematch(ctx context.Context, id, rematch match.ID) (bool, error) {
	if rematch == "" {
		return false, nil
	}
	finished, err := l.config.Referee.Get(ctx, id)
	if err != nil || finished.Rematch != rematch {
		return false, err
	}
	game, err := l.config.Referee.Do(ctx, rematch, match.CheckTime{}) // This cancels an offer that has just expired.
	if errors.Is(err, games.ErrNotFound) {
		return false, nil // Retention has deleted the rematch, which might have been played.
	}
	return err == nil && game.Canceled(), err
}
