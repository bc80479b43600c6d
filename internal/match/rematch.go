package match

import (
	"fmt"

	"github.com/tictactoe/tictactoe/engine"
)

// OfferRematch makes the game that follows, under the id Next, unless there is one.
type OfferRematch struct {
	By   *Player
	Next ID
	// OtherOpening returns a fair opening to follow one that has been played from both sides.
	OtherOpening func(rules engine.Rules, played []engine.Cell) []engine.Cell
}

func (c OfferRematch) decide(m *Match) (Decision, error) {
	side := m.Seats.SideOf(c.By)
	switch {
	case side == engine.None:
		return Decision{}, ErrNotYourSeat
	case !m.Over() || m.Cancelled():
		return Decision{}, ErrNotFinished
	case m.Rematch != "":
		return Decision{Settled: m.Snapshot}, nil
	case m.Seats.Holder(side.Opponent()).Deleted:
		return Decision{}, fmt.Errorf("%w, and a rematch is not possible because your opponent has been deleted", engine.ErrGameOver)
	}
	played := m.Setup
	rematch := Setup{
		Rules: played.Rules, Listed: played.Listed, Previous: m.ID,
		Opening: played.Opening, OpeningRepeated: played.Rules.FairOpening && !played.OpeningRepeated,
	}
	if played.OpeningRepeated {
		rematch.Opening = c.OtherOpening(played.Rules.Board(), played.Opening)
	}
	// The marks are swapped. An opponent who has a say is invited rather than seated.
	rematch.Seats = rematch.With(side.Opponent(), c.By)
	switch opponent := m.Seats.Holder(side.Opponent()); {
	case opponent.ID == c.By.ID:
		rematch.Seats = rematch.With(side, c.By)
	case opponent.Computer != 0:
		rematch.Seats = rematch.With(side, opponent)
	default:
		rematch.Invited = opponent.ID
	}
	return Decision{Event: Event{Kind: RematchOffered, Mark: side, Detail: Detail{Rematch: c.Next}}, Rematch: &rematch}, nil
}
