package tournament

import (
	"cmp"
	"slices"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/rating"
)

// A Standing is one entrant's results.
type Standing struct {
	Player              match.Player
	Rank                int
	Points, TieBreak    float64
	Wins, Draws, Losses int
	// Rating is relative to the field's mean. It is nil until they have finished a game.
	Rating    *rating.Rating
	Withdrawn bool
	// Game is their oldest unfinished one, if they have any.
	Game match.ID
}

// A TakenPlace is a place on the roster, and the id of who holds it, if anyone does.
type TakenPlace struct {
	Place
	Player string
}

// A Tally is all that the standings are made from. It shares nothing that changes with its tournament.
type Tally struct {
	Summary     Summary
	Roster      []TakenPlace
	Comparisons []Comparison
	// scores are in the order of entry.
	scores []Standing
	played []rating.Encounter
}

// Tally counts the results so far.
func (t *Tournament) Tally() Tally {
	tally := Tally{Summary: t.Summary(), Comparisons: t.comparisons(), scores: t.scores()}
	for i, place := range t.Setup.Roster {
		holder, _ := t.Holder(i + 1)
		tally.Roster = append(tally.Roster, TakenPlace{place, holder.ID})
	}
	for i, tieBreak := range t.Setup.Settings.scheduler().tieBreaks(t, tally.scores) {
		tally.scores[i].TieBreak = tieBreak
	}
	for i := range t.pairings {
		p := &t.pairings[i]
		if games := p.ended() - p.unscored; games > 0 {
			tally.played = append(tally.played, rating.Encounter{
				First: p.entrants[0], Second: p.entrants[1],
				Games: float64(games), Points: float64(p.wins[0]) + float64(p.draws)/2,
			})
		}
	}
	return tally
}

// scores returns the standings in the order of entry, without ranks, tie-breaks or ratings.
func (t *Tournament) scores() []Standing {
	scores := make([]Standing, len(t.entrants))
	for i := range t.pairings {
		p := &t.pairings[i]
		for side, entrant := range p.entrants {
			wins, draws, losses := p.results(side)
			scores[entrant].Wins += wins
			scores[entrant].Draws += draws
			scores[entrant].Losses += losses
		}
	}
	for i, e := range t.entrants {
		s := &scores[i]
		s.Player, s.Withdrawn = e.player, e.withdrawn
		s.Points = float64(s.Wins) + float64(s.Draws)/2
		if e.byeRound != 0 {
			s.Points += float64(t.Setup.Settings.GamesPerPairing)
		}
		if len(e.live) > 0 {
			s.Game = t.games[e.live[0].number].ID
		}
	}
	return scores
}

// results returns how one side of a pairing has fared. A forfeit is a loss for whoever has left, be that both.
func (p *pairing) results(side int) (wins, draws, losses int) {
	if p.left[side] {
		return p.wins[side], p.draws, p.wins[1-side] + p.forfeited
	}
	return p.wins[side] + p.forfeited, p.draws, p.wins[1-side]
}

// Size returns the number of entrants.
func (tally Tally) Size() int { return len(tally.scores) }

// Standings rates and ranks the entrants, best first. The work grows as the cube of their number.
func (tally Tally) Standings() []Standing {
	standings := slices.Clone(tally.scores)
	for i, r := range rating.Field(len(standings), tally.played) {
		standings[i].Rating = r
	}
	byResults := func(a, b Standing) int {
		return cmp.Or(cmp.Compare(b.Points, a.Points), cmp.Compare(b.TieBreak, a.TieBreak))
	}
	slices.SortStableFunc(standings, byResults)
	for i := range standings {
		standings[i].Rank = i + 1
		if i > 0 && byResults(standings[i-1], standings[i]) == 0 {
			standings[i].Rank = standings[i-1].Rank
		}
	}
	return standings
}
