package tournament

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

const adasCode, bosCode, newCode = "aaaa-aaaa-aaaa-aaa0", "bbbb-bbbb-bbbb-bbbb", "cccc-cccc-cccc-cccc"

var roster = []RosterEntry{
	{Name: "Ada", Code: adasCode}, {Name: "Bo", Code: bosCode}, {Name: "Cy", Code: "dddd-dddd-dddd-dddd"},
}

func (f *fixture) wantError(c Command, want error) {
	f.Helper()
	if _, err := c.Decide(f.Tournament); !errors.Is(err, want) {
		f.Errorf("%T%+[1]v: got %v, want %v", c, err, want)
	}
}

func (f *fixture) wantNoChange(c Command) {
	f.Helper()
	if e, err := c.Decide(f.Tournament); e != nil || err != nil {
		f.Errorf("%T%+[1]v: got %+v, %v; want no event and no error", c, e, err)
	}
}

func TestJoinRejectsLookalikeNames(t *testing.T) {
	f := newFixture(t, Settings{Format: RoundRobin, Computers: []bot.Level{bot.Hard}}, 0)
	for i, name := range []string{"René", "Rene", "Re ne"} {
		f.do(Join{By: &match.Player{ID: fmt.Sprint(i), Name: name}})
	}
	for _, name := range []string{"RENÉ", "Re\u200bne", "Rene\ufe0f", "re  ne", "Hard Computer"} {
		f.wantError(Join{By: &match.Player{ID: "other", Name: name}}, ErrNameTaken)
	}
	f.do(Leave{By: &match.Player{ID: "0"}, Player: "0"})
	f.do(Join{By: &match.Player{ID: "other", Name: "RENÉ"}})
}

func TestEntryCodeTransfersEntryToAnotherPlayer(t *testing.T) {
	f := newFixture(t, Settings{Format: RoundRobin, GamesPerPairing: 3}, 0, roster...)
	f.wantError(Join{By: player(1)}, ErrEntryCode)
	f.wantError(Join{By: player(1), Code: newCode}, ErrEntryCode)
	f.do(Join{By: player(1), Code: "AAAA AAAA AAAAAAAO"})
	f.wantError(Start{By: organizer, Round: 1}, ErrTooFewEntrants)
	f.wantError(Join{By: player(1), Code: bosCode}, ErrEntryCode)
	f.do(Join{By: player(2), Code: bosCode})
	f.wantError(Start{By: player(2), Round: 1}, ErrNotOrganizer)
	f.start()
	f.wantNoChange(Join{By: player(1), Code: adasCode})

	f.end(0, match.XWon)
	f.do(Join{By: player(9), Code: adasCode})
	if moved := f.standing(9); moved.PreviousPlayer != "1" || moved.GamePlayer != "1" {
		t.Errorf("got %+v, want player 1 as the previous holder and in the current game", moved)
	}
	f.end(0, match.OWon)
	must.Equal(t, "the player in the next game", f.standing(9).GamePlayer, "9")
	want := match.Player{ID: "9", Name: "Ada", RosterIndex: 1}
	if got := *f.setups[f.playing[0]].X; got != want {
		t.Errorf("X in the last game: got %+v, want %+v", got, want)
	}
	f.wantStandings("1 9 2 2-0-0 0", "2 2 0 0-0-2 0")
}

func TestRemovalBansPlayerAndReplacesEntryCode(t *testing.T) {
	f := newFixture(t, Settings{Format: RoundRobin}, 0, roster...)
	f.do(Join{By: player(1), Code: adasCode})
	f.wantError(Leave{By: player(2), Player: "1"}, ErrNotOrganizer)
	f.do(Leave{By: organizer, Player: "1", NewCode: newCode})
	f.wantNoChange(Leave{By: organizer, Player: "1", NewCode: bosCode})
	f.wantNoChange(Leave{By: organizer, Player: "a stranger"})
	f.wantError(Join{By: player(1), Code: newCode}, ErrEntriesClosed)
	f.wantError(Join{By: player(2), Code: adasCode}, ErrEntryCode)
	f.do(Join{By: player(2), Code: newCode})

	// A player who leaves before being removed still knows the entry code, so the code must be replaced then too.
	f.do(Leave{By: player(2), Player: "2"})
	f.do(Leave{By: organizer, Player: "2", NewCode: adasCode})
	f.wantError(Join{By: player(3), Code: newCode}, ErrEntryCode)
}

func TestEntryLimits(t *testing.T) {
	newFixture(t, Settings{Format: Swiss}, MaxEntrants).wantError(Join{By: player(0)}, ErrEntriesClosed)
	atGameLimit := newFixture(t, Settings{Format: RoundRobin, GamesPerPairing: 10_000}, 14)
	atGameLimit.wantError(Join{By: player(0)}, ErrEntriesClosed)

	f := newFixture(t, Settings{Format: RoundRobin}, 0)
	for range maxJoins {
		f.do(Join{By: player(1)})
		f.do(Leave{By: player(1), Player: "1"})
	}
	f.wantError(Join{By: player(1)}, ErrEntriesClosed)
	const ninetyDays = 90 * 24 * time.Hour
	if e := f.Next(Conditions{Now: epoch.Add(ninetyDays - 1)}); e != nil {
		t.Errorf("just before 90 days: got %+v, want no event", e)
	}
	if e := f.Next(Conditions{Now: epoch.Add(ninetyDays)}); e.Closed != Canceled {
		t.Errorf("after 90 days: got %+v, want the tournament to be canceled", e)
	}
}

func TestNamesAreNotInLogAndEraseRemovesThem(t *testing.T) {
	for _, places := range [][]RosterEntry{nil, roster} {
		f := newFixture(t, Settings{Format: RoundRobin}, 0, places...)
		f.do(Join{By: &match.Player{ID: "1", Name: "Ada"}, Code: adasCode})
		f.do(Join{By: &match.Player{ID: "2", Name: "Bo"}, Code: bosCode})
		f.start()
		log := string(must.Do(json.Marshal(f.log))(t))
		f.do(Erase{"1"})
		f.do(Erase{organizer.ID})
		shown := fmt.Sprint(f.Results())
		for name, kept := range map[string]bool{"Ada": false, organizer.Name: false, "Bo": true} {
			if strings.Contains(log, name) || strings.Contains(shown, name) != kept {
				t.Errorf("name %q: got log %s and tally %s; want it absent from the log, and in the tally: %t",
					name, log, shown, kept)
			}
		}
	}
}
