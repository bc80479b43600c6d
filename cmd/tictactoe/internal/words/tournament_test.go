package words

import (
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

// An edit changes a tournament and the standing of its first entrant.
type edit func(*client.Tournament, *client.Standing)

// runningSwiss returns a tournament in the second of three rounds, after an edit. Its first entrant has the ID "me".
func runningSwiss(change edit) client.Tournament {
	t := client.Tournament{
		Status: client.TournamentRunning, Round: 2, FinishedGameCount: 4, GameCount: 9,
		Settings: client.TournamentSettings{Format: client.Swiss, Rounds: 3},
		Standings: []client.Standing{
			{Player: client.Player{ID: "me", Name: "ada"}}, {Player: client.Player{ID: "other", Name: "bo"}},
		},
	}
	change(&t, &t.Standings[0])
	return t
}

func TestProgressSeparatesForfeitsAndExplainsEarlyFinish(t *testing.T) {
	const running, finished = client.TournamentRunning, client.TournamentFinished
	for want, tournament := range map[string]client.Tournament{
		"Finished after 8 games and 7 forfeits.": {Status: finished, FinishedGameCount: 15, ForfeitedGameCount: 7},
		"Round 2: 3 of 9 games played, 1 forfeited.": {
			Status: running, Round: 2, FinishedGameCount: 4, ForfeitedGameCount: 1, GameCount: 9,
		},
		"Finished early after 1 game: fewer than two entrants were left.": {
			Status: finished, FinishedGameCount: 1, EarlyFinish: client.FinishedTooFewEntrants,
		},
		"Finished early after 3 games: another round would repeat a pairing or bye.": {
			Status: finished, FinishedGameCount: 3, EarlyFinish: client.FinishedNoValidPairing,
		},
		"Waiting for a paused entrant to resume: 1 of 3 games played.": {
			Status: running, FinishedGameCount: 1, GameCount: 3, WaitingForPaused: true,
		},
		"Canceled before it started.": {Status: client.TournamentCancelled, GameCount: 2},
	} {
		must.Equal(t, "the progress", Progress(tournament), want)
	}
}

func TestSituation(t *testing.T) {
	for want, change := range map[string]edit{
		"You have a bye (no game) in round 2, which scores 2 points.": func(t *client.Tournament, s *client.Standing) {
			t.Settings.GamesPerPairing, s.HasBye, s.Points = 2, true, 2
		},
		"If you still have to play a paused entrant": func(t *client.Tournament, _ *client.Standing) {
			t.Settings = client.TournamentSettings{Format: client.RoundRobin, ManualRounds: true}
			t.Standings = append(t.Standings, client.Standing{Paused: true})
		},
		"You are paused. You will not be paired": func(_ *client.Tournament, s *client.Standing) { s.Paused = true },
		"You are paused. Your remaining games wait": func(t *client.Tournament, s *client.Standing) {
			t.Settings.Format, s.Paused = client.RoundRobin, true
		},
		"You will be paired from the next round.": func(*client.Tournament, *client.Standing) {},
		"It is the last round.":                   func(t *client.Tournament, _ *client.Standing) { t.Round = 3 },
		"You have no opponent in round 2.": func(t *client.Tournament, _ *client.Standing) {
			t.Settings = client.TournamentSettings{Format: client.RoundRobin, ManualRounds: true}
		},
		"You have no more games": func(t *client.Tournament, _ *client.Standing) {
			t.EarlyFinish = client.FinishedByOrganizer
		},
	} {
		if got := Situation(runningSwiss(change), "me"); !strings.Contains(got, want) {
			t.Errorf("got %q, want it to contain %q", got, want)
		}
	}
	earlierBye := runningSwiss(func(_ *client.Tournament, s *client.Standing) {
		s.Points, s.Losses, s.HasOpponent = 1, 1, true
	})
	must.Equal(t, "the situation after a bye and then a loss", Situation(earlierBye, "me"), "")
}

func TestLateEntrantIsToldWhatHappens(t *testing.T) {
	for want, change := range map[string]edit{
		"you will be paired from the next round": func(*client.Tournament, *client.Standing) {},
		"no round is left":                       func(t *client.Tournament, _ *client.Standing) { t.Round = 3 },
		"you will still play every other entrant": func(t *client.Tournament, _ *client.Standing) {
			t.Settings.Format = client.RoundRobin
		},
	} {
		after := runningSwiss(change)
		if got := Joined(client.Tournament{}, after, "me"); !strings.Contains(got, want) {
			t.Errorf("got %q, want it to contain %q", got, want)
		}
		if got := Joined(after, after, "me"); !strings.HasSuffix(got, "You have joined as ada.") {
			t.Errorf("got %q for a returning entrant, want nothing about late entry", got)
		}
	}
}

func TestAbbreviateKeepsTheEndOfAName(t *testing.T) {
	for name, want := range map[string]string{
		"twelve chars": "twelve chars", "pbrain-rapfi #1": "pbrain-.. #1", "五目並べのエンジン v2": "五目並.. v2",
	} {
		must.Equal(t, "the abbreviation", Abbreviate(name, 12), want)
	}
}
