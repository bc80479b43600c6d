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
	// ForfeitWins and ForfeitLosses are included in Wins and Losses.
	ForfeitWins, ForfeitLosses int
	// Rating is relative to the mean rating of the entrants. It is nil until the entrant has finished a game, and in a
	// ladder.
	Rating *rating.Rating
	// Ladder is nil unless the tournament is a ladder.
	Ladder *LadderStanding
	// Withdrawn is also true if Removed is.
	Withdrawn, Removed, Paused bool
	LossCauses                 LossCauses
	// Rulings counts the entrant's games whose outcome is a ruling.
	Rulings int
	// HasOpponent and HasBye describe the latest round that has started.
	HasOpponent, HasBye bool
	// Game is the entrant's oldest unfinished game, if any. GamePlayer is the ID of the player who held the entry when
	// that game started.
	Game       match.ID
	GamePlayer string
	// PreviousPlayer is the ID of the player who held the entry before it last moved, if it has moved.
	PreviousPlayer string
}

// A RosterStatus is a roster entry and the ID of the player who holds it. Player is empty if nobody holds the entry.
type RosterStatus struct {
	RosterEntry
	Player string
}

// Results holds all the data that is needed to compute the standings. It shares no mutable state with its Tournament.
type Results struct {
	Summary     Summary
	Waiting     Waiting
	Roster      []RosterStatus
	Comparisons []Comparison
	// scores is in the order in which the entrants joined.
	scores []Standing
	played []rating.Encounter
}

// Results returns the results so far.
func (t *Tournament) Results() Results {
	results := Results{Summary: t.Summary(), Waiting: t.waiting(), Comparisons: t.comparisons(), scores: t.scores()}
	for i, entry := range t.Setup.Roster {
		status := RosterStatus{RosterEntry: entry}
		if holder := t.holderOf(i + 1); holder != nil {
			status.Player = holder.player.ID
		}
		results.Roster = append(results.Roster, status)
	}
	for i, tieBreak := range t.Setup.Settings.scheduler().tieBreaks(t, results.scores) {
		results.scores[i].TieBreak = tieBreak
	}
	for i := range t.pairings {
		p := &t.pairings[i]
		if games := p.scored(); games > 0 {
			results.played = append(results.played, rating.Encounter{
				First: p.entrants[0], Second: p.entrants[1],
				Games: float64(games), Points: float64(p.wins[0]) + float64(p.draws)/2,
			})
		}
	}
	return results
}

// scores returns the standings in the order of t.entrants, without ranks, tiebreaks or ratings.
func (t *Tournament) scores() []Standing {
	scores := make([]Standing, len(t.entrants))
	t.Setup.Settings.scheduler().addResults(t, scores)
	paired := t.pairedIn(t.round())
	for i, e := range t.entrants {
		s := &scores[i]
		s.Player, s.PreviousPlayer, s.LossCauses = e.player, e.previousPlayer, e.lossCauses
		s.Withdrawn, s.Removed, s.Paused = e.withdrawn, e.removed, e.paused && !t.isEnding()
		s.HasOpponent = paired[i]
		s.Points = float64(s.Wins+e.byePoints) + float64(s.Draws)/2
		s.HasBye = e.byeRound != 0 && e.byeRound == t.round()
		if len(e.live) > 0 {
			s.Game, s.GamePlayer = e.live[0].ID, e.live[0].playerOf(i)
		}
	}
	return scores
}

// EntrantCount returns the number of entrants.
func (results Results) EntrantCount() int { return len(results.scores) }

// Standings rates and ranks the entrants, and returns them best first. It takes O(n³) time for n entrants.
func (results Results) Standings() []Standing {
	standings := slices.Clone(results.scores)
	for i, r := range rating.RateEntrants(len(standings), results.played) {
		standings[i].Rating = r
	}
	score := results.Summary.Setup.Settings.scheduler().rankingScore
	byResults := func(a, b Standing) int {
		return cmp.Or(cmp.Compare(score(b), score(a)), cmp.Compare(b.TieBreak, a.TieBreak))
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
