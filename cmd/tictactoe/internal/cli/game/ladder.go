package game

import (
	"context"
	"errors"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/identity"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
)

// pauseInLadder pauses the player if the game is an unfinished game of a ladder, and reports whether it did. Otherwise
// the ladder would start their next game, which this command does not show.
func pauseInLadder(ctx context.Context, session *identity.Session, game client.Game) (paused bool, _ error) {
	if game.TournamentID == "" || game.Over() {
		return false, nil
	}
	t, err := session.Client.Tournament(ctx, game.TournamentID)
	if err != nil || !play.IsLadder(t) {
		return false, err
	}
	_, err = session.Client.PauseEntrant(ctx, t.ID, session.Player.ID, true)
	if errors.Is(err, client.ErrNotAnEntrant) { // The entry has moved to another device.
		return false, nil
	}
	return err == nil, err
}
