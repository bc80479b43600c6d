package tournament

import (
	"testing"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

func pause(by *match.Player, n int) Pause  { return Pause{By: by, Player: player(n).ID, Paused: true} }
func resume(by *match.Player, n int) Pause { return Pause{By: by, Player: player(n).ID} }

func TestPausedSwissEntrantFinishesPairingAndMissesNextRound(t *testing.T) {
	f := newFixture(t, Settings{Format: Swiss, Rounds: 3, GamesPerPairing: 2, ManualRounds: true}, 4)
	f.start()
	f.do(pause(player(1), 1))
	f.wantNoChange(pause(player(1), 1))
	f.playOut(lowerWins)
	must.Equal(t, "the wins in the current pairing", f.standing(1).Wins, 2)

	f.start()
	f.wantPlaying("2-3")
	if s := f.standing(1); !s.Paused || s.HasOpponent || s.HasBye || s.Points != 2 {
		t.Errorf("got %+v, want a paused entrant with no opponent, no bye and 2 points", s)
	}
	f.do(resume(player(1), 1))
	f.playOut(lowerWins)
	f.start()
	must.Equal(t, "whether the resumed entrant has an opponent", f.standing(1).HasOpponent, true)
	must.Equal(t, "whether the previous round's bye is still reported", f.standing(4).HasBye, false)
}

func TestSwissWaitsIfOnlyPausesPreventRound(t *testing.T) {
	f := newFixture(t, Settings{Format: Swiss, Rounds: 2}, 4)
	for n := 1; n <= 3; n++ {
		f.do(pause(organizer, n))
	}
	f.wantError(Start{By: organizer, Round: 1}, ErrTooFewEntrants)
	f.do(resume(player(3), 3))
	f.start()
	f.playOut(lowerWins) // Players 3 and 4 cannot meet again.
	f.wantPlaying()
	must.Equal(t, "what the tournament waits for", f.waiting(), Waiting{ForPaused: true})
	f.do(resume(organizer, 1))
	f.wantPlaying("1-3")
}

func TestRoundRobinGamesOfPausedEntrantWait(t *testing.T) {
	for _, manual := range []bool{false, true} {
		f := newFixture(t, Settings{Format: RoundRobin, ManualRounds: manual}, 4)
		f.start()
		f.wantError(pause(player(4), 4), ErrNotOrganizer)
		f.do(pause(organizer, 4))
		for f.playOut(lowerWins); f.waiting().Round != 0; f.playOut(lowerWins) {
			f.start()
		}
		f.wantCounts(Running, 4, 6)
		must.Equal(t, "what the tournament waits for", f.waiting(), Waiting{ForPaused: true})
		f.wantError(Start{By: organizer, Round: f.round() + 1}, ErrTooFewEntrants)
		f.do(resume(player(4), 4))
		f.playOut(lowerWins)
		f.wantCounts(Finished, 6, 6)
	}
}

func TestLeavingForfeitsGamesThatWaitedFromEarlierRounds(t *testing.T) {
	f := newFixture(t, Settings{Format: RoundRobin, ManualRounds: true}, 4)
	f.do(pause(organizer, 1))
	for range 3 {
		f.start()
		f.playOut(lowerWins)
	}
	f.do(Leave{By: player(1), Player: "1"})
	f.wantStandings("1 2 3 3-0-0 3", "2 3 2 2-0-1 1", "3 4 1 1-0-2 0", "4 1 0 0-0-3 0")
}

func TestPausesEndWhenOrganizerIsDeleted(t *testing.T) {
	f := newFixture(t, Settings{Format: Swiss, Rounds: 3}, 4)
	f.start()
	for n := 1; n <= 4; n++ {
		f.do(pause(player(n), n))
	}
	f.playOut(lowerWins)
	f.do(Erase{Player: organizer.ID})
	must.Equal(t, "the number of games in progress", len(f.playing), 2)
	f.wantError(pause(player(1), 1), ErrNotOrganizer)
}

func TestOnlyCurrentEntrantsCanBePaused(t *testing.T) {
	f := newFixture(t, Settings{Format: Swiss}, 5)
	f.start()
	f.wantError(pause(player(2), 1), ErrNotOrganizer)
	f.wantError(pause(player(9), 9), ErrNotEntrant)
	f.do(pause(player(1), 1))
	f.do(Leave{By: player(1), Player: "1"})
	f.do(Leave{By: organizer, Player: "2"})
	f.wantError(resume(player(1), 1), ErrNotEntrant)
	if left, removed := f.standing(1), f.standing(2); left.Paused || left.Removed || !removed.Removed {
		t.Errorf("got %+v and %+v, want no pause, and only the second entrant removed", left, removed)
	}
}

func TestDelayedGamesDoNotBlockNextRound(t *testing.T) {
	f := newFixture(t, Settings{Format: RoundRobin, ManualRounds: true}, 4)
	f.do(pause(organizer, 4))
	f.start()
	f.playOut(lowerWins)
	f.do(resume(player(4), 4))
	f.wantPlaying("1-4")
	must.Equal(t, "what the tournament waits for", f.waiting(), Waiting{Round: 2})
	f.start()
	f.playOut(lowerWins)
	f.wantCounts(Running, 4, 6)
}

func TestRoundRobinOffersNoRoundIfEveryRemainingGameWaits(t *testing.T) {
	f := newFixture(t, Settings{Format: RoundRobin, ManualRounds: true}, 4)
	f.start()
	for n := 1; n <= 3; n++ {
		f.do(pause(organizer, n))
	}
	f.playOut(lowerWins)
	must.Equal(t, "what the tournament waits for", f.waiting(), Waiting{ForPaused: true})
}
