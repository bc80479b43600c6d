package remote

import (
	"context"
	"errors"
	"fmt"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/identity"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
)

// JoinTournament enters the session's player in a tournament, of which before is a recent snapshot. Unlike the API's
// call, it fails for an entrant who has left.
func (r *Remote) JoinTournament(
	ctx context.Context, session *identity.Session, before client.Tournament, code string,
) (client.Tournament, error) {
	playerID := session.Player.ID
	if code == "" && play.EntryHasMoved(before, playerID) && !before.Over() {
		if play.CurrentGame(before, playerID) != "" {
			return before, nil
		}
		return before, errors.New("your entry has moved to another device, because your entry code was used there\n" +
			"To move it back, pass the code with --code")
	}
	t, err := session.Client.JoinTournament(ctx, before.ID, code)
	_, wasEntered := before.Standing(playerID)
	switch standing, _ := t.Standing(playerID); {
	case errors.Is(err, client.ErrEntriesClosed) && before.Status == client.TournamentRunning && !wasEntered:
		return t, r.SuggestAnotherName(err)
	case errors.Is(err, client.ErrNameTaken) && r.User.Token == "":
		return t, fmt.Errorf("%w with --name", err)
	case errors.Is(err, client.ErrNameTaken): // The key selects the player, so --name would have no effect.
		return t, fmt.Errorf("%w with 'tictactoe me rename'", err)
	case err != nil:
		return t, err
	case standing.Removed:
		return t, errors.New("cannot join: the organizer has removed you from this tournament")
	case standing.Withdrawn:
		return t, errors.New("cannot join: you have left this tournament, and leaving is permanent")
	default:
		return t, nil
	}
}

// Situation returns the lines that tell a waiting entrant why they have no game, and how to end a pause.
func (r *Remote) Situation(t client.Tournament, playerID string) []string {
	situation := words.Situation(t, playerID)
	if situation == "" {
		return nil
	}
	if standing, _ := t.Standing(playerID); standing.Paused && t.EarlyFinish == 0 {
		command := words.Sanitize(r.PlayerCommand(t.ID, "tournament", "resume"))
		return []string{situation, "To resume, ask the organizer, or run this in another terminal: " + command}
	}
	return []string{situation}
}
