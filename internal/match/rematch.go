package match

import (
	"fmt"

	"github.com/tictactoe/tictactoe/engine"
)

// OfferRematch is the command to create a rematch with the ID Next. It has no effect if a rematch already exists.
type OfferRematch struct {
	By   *Player
	Next ID
	// OtherOpening returns a fair opening other than played. It is called if the players have already played the
	// current opening twice, once from each side.
	OtherOpening func(rules engine.Rules, played []engine.Cell) []engine.Cell
}

func (c OfferRematch) decide(m *Match) (Decision, error) {
	side := m.Seats.SideOf(c.By)
	switch {
	case side == engine.None:
		return Decision{}, ErrNotYourSeat
	case !m.Over() || m.Canceled():
		return Decision{}, ErrNotFinished
	case m.Rematch != "":
		return Decision{Unchanged: m.Snapshot}, nil
	case m.Seats.Holder(side.Opponent()).Deleted:
		return Decision{}, fmt.Errorf(
			"%w, and a rematch is not possible because your opponent has been deleted", engine.ErrGameOver)
	}
	played := m.Setup
	rematch := Setup{
		Rules: played.Rules, Listed: played.Listed, Previous: m.ID,
		Opening: played.Opening, OpeningRepeated: played.Rules.FairOpening && !played.OpeningRepeated,
	}
	if played.OpeningRepeated {
		rematch.Opening = c.OtherOpening(played.Rules.Board(), played.Opening)
	}
	// The players swap sides. The computer, or a player who plays both sides, gets the other seat immediately.
	// Any other opponent is only invited, and can decline.
	rematch.Seats = rematch.With(side.Opponent(), c.By)
	switch opponent := m.Seats.Holder(side.Opponent()); {
	case opponent.ID == c.By.ID:
		rematch.Seats = rematch.With(side, c.By)
	case opponent.Computer != 0:
		rematch.Seats = rematch.With(side, opponent)
	default:
		rematch.Invited = opponent.ID
	}
	offered := Event{Kind: RematchOffered, Mark: side, Detail: Detail{Rematch: c.Next}}
	return Decision{Event: offered, Rematch: &rematch}, nil
}
