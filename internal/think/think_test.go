package think_test

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/notation"
	"github.com/tictactoe/tictactoe/internal/record"
	"github.com/tictactoe/tictactoe/internal/think"
)

// withDrawOffer returns a game against the computer in which the user offered a draw with the last of moves.
func withDrawOffer(t *testing.T, rules match.Rules, moves string) *match.Snapshot {
	cells, _ := record.ParseCells(moves, notation.Default.On(rules.Size))
	last, user := len(cells)-1, &match.Player{ID: "user"}
	seats := match.Seats{}.With(match.SideOfMove(last), user).With(match.SideOfMove(last+1), match.Computer(bot.Easy))
	setup := match.Setup{Rules: rules, Seats: seats, Opening: cells[:last]}
	m, err := match.Replay("", match.Create(setup, time.Now()))
	if err != nil {
		t.Fatal(err)
	}
	d, err := m.Decide(match.Move{By: user, Cell: cells[last], OfferDraw: true}, match.At(time.Now()))
	if err != nil {
		t.Fatal(err)
	}
	return d.Next.Snapshot
}

func TestDrawOfferAcceptedOnlyIfProvenDrawOrLoss(t *testing.T) {
	classic, gomoku := match.Rules{Size: 3, WinLength: 3}, match.Rules{Size: 15, WinLength: 5}
	for name, tt := range map[string]struct {
		game    *match.Snapshot
		allowed time.Duration
		accepts bool
	}{
		"drawn":        {withDrawOffer(t, classic, "b2"), 0, true},
		"lost":         {withDrawOffer(t, classic, "b2 a2 a1"), 0, true},
		"won":          {withDrawOffer(t, classic, "b2 a2"), 0, false},
		"an open four": {withDrawOffer(t, gomoku, "h5 a1 h6 a3 h7 a5 h8"), time.Hour, true},
		"not proven":   {withDrawOffer(t, gomoku, "h8"), time.Millisecond, false},
	} {
		command, err := think.PlayTurn(t.Context(), tt.game, tt.allowed, bot.Player.Move)
		if _, accepts := command.(match.AcceptDraw); err != nil || accepts != tt.accepts {
			t.Errorf("%s: got %+v, %v, want draw accepted = %t", name, command, err, tt.accepts)
		}
	}
}

func TestComputerDoesNotRunOutOfTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		computer := match.Computer(bot.Hard)
		rules := match.Rules{Size: 15, WinLength: 15, Clock: match.Clock{Initial: 2 * time.Second}}
		setup := match.Setup{Rules: rules, Seats: match.Seats{X: computer, O: computer}}
		m, _ := match.Replay("", match.Create(setup, time.Now()))
		for i := range 200 {
			time.Sleep(think.TimeAllowed(m.Snapshot))
			move := think.MoveCommand(m.Snapshot, engine.Cell{Row: i / 15, Col: i % 15})
			d, err := m.Decide(move, match.At(time.Now()))
			if err != nil || d.Next.TimeLeft(match.SideOfMove(i)) < 10*time.Millisecond {
				t.Fatalf("move %d: got %+v, %v, want at least 10ms left", i+1, d.Next, err)
			}
			m = d.Next
		}
	})
}
