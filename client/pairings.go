package client

import (
	"context"
	"iter"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

// A PairingKind tells what a Pairing describes.
type PairingKind int

// The kinds of pairing.
const (
	PairingGames  PairingKind = iota + 1 // Two entrants play each other.
	PairingBye                           // One entrant had the bye in a Swiss round.
	PairingMissed                        // One entrant was paused, had not joined yet or had left in a Swiss round.
)

// A Pairing is the meeting of two entrants in a round, or a round in which one entrant had no opponent.
type Pairing struct {
	Round int
	Kind  PairingKind
	// Entrants has two elements if Kind is PairingGames, and the first of them plays X in the first game. Otherwise it
	// has one element.
	Entrants []PairingEntrant
	// These count the games that are over and count as a win or a draw, are over and give no points, are in progress,
	// and were forfeited. Any other games of the pairing have not started.
	ScoredGameCount, UnscoredGameCount, LiveGameCount, ForfeitedGameCount int
	// RulingCount is the number of games whose result is a ruling.
	RulingCount int
	// FirstGameID is empty if no game has started.
	FirstGameID string
}

// A PairingEntrant is one entrant's part in a pairing.
type PairingEntrant struct {
	PlayerID string
	// Points includes forfeits and rulings.
	Points float64
	// Forfeited reports whether the entrant lost the pairing's forfeited games.
	Forfeited bool
}

// A PairingFilter selects the pairings that ListTournamentPairings yields. The zero value selects all pairings.
type PairingFilter struct {
	// PlayerID, if set, selects only that entrant's pairings.
	PlayerID string
}

// ListTournamentPairings yields the pairings of a tournament in the order of their rounds, followed by its byes and
// missed rounds. An entrant's points in them add up to Standing.Points. The sequence ends after an error.
func (c *Client) ListTournamentPairings(
	ctx context.Context, id string, filter PairingFilter,
) iter.Seq2[Pairing, error] {
	return paged(func(token string) ([]*pb.Pairing, string, error) {
		req := &pb.ListTournamentPairingsRequest{TournamentId: id, PlayerId: filter.PlayerID, PageToken: token}
		page, err := call(ctx, c, c.tournaments.ListTournamentPairings, req)
		return page.GetPairings(), page.GetNextPageToken(), err
	}, fromPairing)
}

func fromPairing(w *pb.Pairing) Pairing {
	p := Pairing{
		Round:              int(w.GetRound()),
		Kind:               PairingKind(w.GetKind()),
		ScoredGameCount:    int(w.GetScoredGameCount()),
		UnscoredGameCount:  int(w.GetUnscoredGameCount()),
		LiveGameCount:      int(w.GetLiveGameCount()),
		ForfeitedGameCount: int(w.GetForfeitedGameCount()),
		RulingCount:        int(w.GetRulingCount()),
		FirstGameID:        w.GetFirstGameId(),
	}
	for _, e := range w.GetEntrants() {
		p.Entrants = append(p.Entrants, PairingEntrant{
			PlayerID: e.GetPlayerId(), Points: e.GetPoints(), Forfeited: e.GetForfeited(),
		})
	}
	return p
}
