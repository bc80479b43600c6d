package tournament

import "github.com/tictactoe/tictactoe/internal/match"

// SetResult is the command to make, change or remove the ruling on a game that has ended.
type SetResult struct {
	By   *match.Player
	Game match.ID
	// Outcome has the same meaning as in Ruling.
	Outcome match.Outcome
}

// Decide implements Command.
func (c SetResult) Decide(t *Tournament) (*Event, error) {
	if c.By.ID != t.Setup.Organizer.ID {
		return nil, ErrNotOrganizer
	} else if t.Setup.Settings.IsLadder() {
		return nil, reject(ErrWrongFormat, "cannot change a result in a ladder, because later ratings depend on it")
	}
	switch index := t.gameIndex(c.Game); {
	case index < 0:
		return nil, ErrGameNotFound
	case t.AwaitsResult(c.Game):
		return nil, ErrGameNotOver
	case t.games[index].ruling == c.Outcome:
		return nil, nil
	default:
		return &Event{Ruled: &Ruling{Game: index, Outcome: c.Outcome}}, nil
	}
}

func (t *Tournament) applyRuling(ruling Ruling) error {
	if ruling.Game < 0 || ruling.Game >= len(t.games) || ruling.Outcome > match.Canceled {
		return errInvalidEvent
	}
	game := &t.games[ruling.Game]
	if t.AwaitsResult(game.ID) {
		return errInvalidEvent
	}
	t.tally(game, -1)
	t.tallyInTest(ruling.Game, -1)
	game.ruling = ruling.Outcome
	t.tally(game, 1)
	t.tallyInTest(ruling.Game, 1)
	return nil
}
