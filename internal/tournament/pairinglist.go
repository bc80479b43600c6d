package tournament

import "github.com/tictactoe/tictactoe/internal/match"

// A PairingKind tells what a ListedPairing describes.
type PairingKind int

// Kinds of pairing. The numbers match the API's PairingKind.
const (
	GamesPairing PairingKind = 1
	Bye          PairingKind = 2
	MissedRound  PairingKind = 3
)

// A ListedPairing is the meeting of two entrants in a round, or a round in which one entrant had no opponent.
type ListedPairing struct {
	// Number is the position in the list of all pairings, counted from 1.
	Number, Round int
	Kind          PairingKind
	// Entrants has two elements in a GamesPairing, and otherwise one.
	Entrants []PairingEntrant
	// These are numbers of games. Rulings are also included in Scored or Unscored.
	Scored, Unscored, Live, Forfeited, Rulings int
	// FirstGame is empty if no game has started.
	FirstGame match.ID
}

// A PairingEntrant is one entrant's part in a pairing.
type PairingEntrant struct {
	Player string
	Points float64
	// Forfeited is true if the entrant lost the pairing's forfeited games.
	Forfeited bool
}

// A PairingFilter selects a page of pairings.
type PairingFilter struct {
	// Player, if not empty, selects only the pairings of the entrant with this player ID.
	Player string
	// After is the Number of the last pairing on the previous page, or zero for the first page. Limit is the page size.
	After, Limit int
}

// Pairings returns the pairings that match f. The pairings of two entrants come first, in round order. Byes and missed
// rounds follow.
func (t *Tournament) Pairings(f PairingFilter) (listed []ListedPairing) {
	for i := f.After; i < len(t.pairings) && len(listed) < f.Limit; i++ {
		if t.includes(t.pairings[i].entrants, f.Player) {
			listed = append(listed, t.listedPairing(i))
		}
	}
	if len(listed) == f.Limit {
		return listed
	}
	for i, unpaired := range t.Setup.Settings.scheduler().unpairedRounds(t) {
		e, number := t.entrants[unpaired.entrant], len(t.pairings)+i+1
		if number <= f.After || f.Player != "" && f.Player != e.player.ID {
			continue
		}
		kind, points := MissedRound, 0.0
		if e.byeRound == unpaired.round {
			kind, points = Bye, float64(e.byePoints)
		}
		listed = append(listed, ListedPairing{
			Number: number, Round: unpaired.round, Kind: kind,
			Entrants: []PairingEntrant{{Player: e.player.ID, Points: points}},
		})
		if len(listed) == f.Limit {
			break
		}
	}
	return listed
}

func (t *Tournament) listedPairing(index int) ListedPairing {
	p := &t.pairings[index]
	listed := ListedPairing{
		Number: index + 1, Round: p.round, Kind: GamesPairing,
		Scored: p.scored(), Unscored: p.unscored, Live: p.started - p.scored() - p.unscored,
		Forfeited: p.forfeited, Rulings: p.rulings,
	}
	if p.started > 0 {
		listed.FirstGame = t.games[p.firstGame].ID
	}
	for side, i := range p.entrants {
		listed.Entrants = append(listed.Entrants, PairingEntrant{
			Player: t.entrants[i].player.ID, Points: p.points(side), Forfeited: p.withdrew[side] && p.forfeited > 0,
		})
	}
	return listed
}
