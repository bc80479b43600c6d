package tournament

import (
	"errors"
	"testing"

	"github.com/tictactoe/tictactoe/internal/match"
)

func TestErrorMessages(t *testing.T) {
	settings := Settings{Format: RoundRobin, ManualRounds: true}

	inRound2 := newFixture(t, settings, 6)
	inRound2.start()
	inRound2.playOut(lowerWins)
	inRound2.start()

	canceled := newFixture(t, settings, 2)
	canceled.do(Cancel{By: organizer})

	withRoster := newFixture(t, settings, 0, roster...)
	withRoster.do(Join{By: player(1), Code: adasCode})
	withRoster.do(Join{By: player(2), Code: bosCode})
	withRoster.do(Leave{By: organizer, Player: "2"})

	rejoined := newFixture(t, settings, 0)
	for range maxJoins {
		rejoined.do(Join{By: player(1)})
		rejoined.do(Leave{By: player(1), Player: "1"})
	}

	for _, tt := range []struct {
		fixture *fixture
		command Command
		kind    error
		message string
	}{
		{
			inRound2, Start{By: organizer, Round: 3},
			ErrRoundNotOver, "cannot start round 3: round 2 is still being played",
		},
		{
			inRound2, Start{By: organizer, Round: 4},
			ErrRoundNotOver, "cannot start round 4: round 3 has not started yet",
		},
		{
			inRound2, Start{By: player(1), Round: 3},
			ErrNotOrganizer, "only the tournament's organizer can do this",
		},
		{
			canceled, Start{By: organizer, Round: 1},
			ErrEntriesClosed, "cannot start round 1: the tournament is over",
		},
		{
			withRoster, Start{By: organizer, Round: 1},
			ErrTooFewEntrants, "cannot start the tournament: it needs at least 2 entrants, but has 1",
		},
		{
			inRound2, Join{By: player(9)},
			ErrEntriesClosed, "cannot join: the tournament has already started, and does not allow late entry",
		},
		{
			canceled, Join{By: player(9)},
			ErrEntriesClosed, "cannot join: the tournament is over",
		},
		{
			withRoster, Join{By: player(2), Code: bosCode},
			ErrEntriesClosed, "cannot join: the organizer has removed you from this tournament",
		},
		{
			rejoined, Join{By: player(1)},
			ErrEntriesClosed, "cannot join: you have already joined this tournament 20 times, which is the limit",
		},
		{
			newFixture(t, Settings{Format: Swiss}, MaxEntrants), Join{By: player(0)},
			ErrEntriesClosed, "cannot join: the tournament is full (500 entrants)",
		},
		{
			newFixture(t, Settings{Format: RoundRobin, GamesPerPairing: 10_000}, 14), Join{By: player(0)},
			ErrEntriesClosed,
			"cannot join: the tournament is full (another entrant would exceed the limit of 1000000 games)",
		},
		{
			withRoster, Join{By: player(9)},
			ErrEntryCode, "this tournament requires an entry code: ask the organizer for yours",
		},
		{
			withRoster, Join{By: player(9), Code: newCode},
			ErrEntryCode, "the entry code is not valid for this tournament: check it with the organizer",
		},
		{
			withRoster, Join{By: player(1), Code: bosCode},
			ErrEntryCode, "you have already joined as Ada: each entry code must be used by a different player",
		},
		{
			newFixture(t, settings, 1), Join{By: &match.Player{ID: "other", Name: "name 1"}},
			ErrNameTaken, "another entrant is already named name 1: choose a different name",
		},
	} {
		_, err := tt.command.Decide(tt.fixture.Tournament)
		if !errors.Is(err, tt.kind) || err.Error() != tt.message {
			t.Errorf("%T: got %v, want %q matching %q", tt.command, err, tt.message, tt.kind)
		}
	}
}
