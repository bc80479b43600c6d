package match_test

import (
	"errors"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/match"
)

var (
	px       = &match.Player{ID: "x", Name: "first"}
	po       = &match.Player{ID: "o", Name: "second"}
	stranger = &match.Player{ID: "s", Name: "third"}

	start   = time.Date(2030, 1, 2, 3, 4, 5, 6789, time.UTC)
	rules   = match.Rules{Size: 3, WinLength: 3, MoveTimeout: time.Minute}
	open    = match.Setup{Rules: rules, Seats: match.Seats{X: px}}
	started = match.Setup{Rules: rules, Seats: match.Seats{X: px, O: po}}
	alone   = match.Setup{Rules: rules, Seats: match.Seats{X: px, O: px}}
	invited = match.Setup{Rules: rules, Seats: match.Seats{X: px}, Invited: po.ID}
	opened  = match.Setup{Rules: rules, Seats: started.Seats, Opening: []engine.Cell{at("b2"), at("a1"), at("a3")}}
	strict  = match.Setup{Rules: match.Rules{Size: 3, WinLength: 3, Strict: true}, Seats: started.Seats}

	offer = match.Move{By: px, Cell: at("c3"), OfferDraw: true}
	crash = match.Resign{By: px, ProgramFailed: true}
)

const (
	xWins       = "a1 b1 a2 b2 a3"
	almostDrawn = "a1 a2 a3 b2 b1 b3 c2 c1"
)

func at(text string) engine.Cell {
	c, _ := engine.ParseCell(text)
	return c
}

// late is a CheckTime command that arrives after every deadline has passed.
type late struct{ match.CheckTime }

// timeOf returns the arrival time of c: the start of the game, or 48 hours later if c is a late command.
func timeOf(c match.Command) match.Time {
	if _, ok := c.(late); ok {
		return match.At(start.Add(48 * time.Hour))
	}
	return match.At(start)
}

// game returns a game in which the given moves have been played, followed by the given commands.
func game(t *testing.T, setup match.Setup, moves string, commands ...match.Command) *match.Match {
	t.Helper()
	m, err := match.Replay("id", match.Create(setup, start))
	if err != nil {
		t.Fatal(err)
	}
	do := func(c match.Command) {
		d, err := m.Decide(c, timeOf(c))
		if err != nil || d.Next == nil {
			t.Fatalf("%+v: got %+v, %v; want an event", c, d, err)
		}
		m = d.Next
	}
	for text := range strings.FieldsSeq(moves) {
		do(match.Move{By: m.Seats.Holder(m.Turn()), Cell: at(text), Number: m.MoveCount + 1})
	}
	for _, c := range commands {
		do(c)
	}
	return m
}

func TestRejectedCommands(t *testing.T) {
	opponentDeleted := match.Setup{Rules: rules, Seats: match.Seats{X: px, O: &match.Player{ID: "gone", Deleted: true}}}
	for _, tt := range []struct {
		game    *match.Match
		command match.Command
		want    error
	}{
		// To test the precedence of errors, each move also breaks rules with a lower precedence than the expected one.
		{game(t, started, xWins), match.Move{By: stranger, Cell: at("d4"), Number: 9}, match.ErrNotYourSeat},
		{game(t, started, ""), match.Move{By: po, Side: engine.X}, match.ErrNotYourSeat},
		{game(t, invited, ""), match.Move{By: po}, match.ErrNotYourSeat},
		{game(t, started, xWins), match.Move{By: px, Cell: at("d4"), Number: 9}, engine.ErrOffBoard},
		{game(t, open, "", match.Resign{By: px}), match.Move{By: px, Number: 9}, engine.ErrGameOver},
		{game(t, alone, xWins), match.Move{By: px}, engine.ErrGameOver},
		{game(t, open, ""), match.Move{By: px, Number: 9}, match.ErrWaiting},
		{game(t, started, "a1"), match.Move{By: px, Number: 3}, match.ErrStaleMove},
		{game(t, started, "a1"), match.Move{By: px, Cell: at("a2"), Number: 1}, match.ErrStaleMove},
		{game(t, started, "a1"), match.Move{By: po, Number: 1}, match.ErrStaleMove},
		{game(t, started, "a1"), match.Move{By: px, Number: 2}, engine.ErrOutOfTurn},
		{game(t, alone, "a1"), match.Move{By: px, Side: engine.X}, engine.ErrOutOfTurn},
		{game(t, started, "a1"), match.Move{By: po, Number: 2}, engine.ErrOccupied},

		{game(t, opened, ""), match.Move{By: px, Cell: at("a3"), Number: 3}, match.ErrStaleMove},
		{game(t, strict, ""), match.Move{By: px}, match.ErrMoveNumberRequired},
		{game(t, strict, "a1"), match.Move{By: px, Number: 2}, engine.ErrOutOfTurn},
		{game(t, strict, "a1"), match.Move{By: px, Cell: at("d4"), Number: 2}, engine.ErrOffBoard},
		{game(t, strict, "a1"), match.Move{By: po, Number: 3}, match.ErrStaleMove},

		{game(t, started, "", offer), match.AcceptDraw{By: stranger}, match.ErrNotYourSeat},
		{game(t, started, "", offer), match.AcceptDraw{By: px}, match.ErrNoDrawOffer},
		{game(t, started, "", offer), match.AcceptDraw{By: po, Number: 1}, match.ErrStaleMove},
		{game(t, started, "", offer, match.Move{By: po}), match.AcceptDraw{By: po}, match.ErrNoDrawOffer},
		{game(t, started, "", offer, match.Resign{By: po}), match.AcceptDraw{By: po}, engine.ErrGameOver},
		{game(t, started, "", offer, match.AcceptDraw{By: po}), match.AcceptDraw{By: px}, engine.ErrGameOver},
		{game(t, started, "", offer, match.AcceptDraw{By: po}), match.Resign{By: po}, engine.ErrGameOver},
		{game(t, started, "c1 a1 c2 a2", offer), match.AcceptDraw{By: po}, engine.ErrGameOver},
		{game(t, open, ""), match.AcceptDraw{By: px}, match.ErrWaiting},

		{game(t, started, ""), match.Join{By: stranger}, match.ErrGameFull},
		{game(t, invited, ""), match.Join{By: stranger}, match.ErrGameFull},
		{game(t, started, xWins), match.Join{By: stranger}, engine.ErrGameOver},

		{game(t, open, ""), match.Resign{By: stranger}, match.ErrNotYourSeat},
		{game(t, started, xWins), match.Resign{By: po}, engine.ErrGameOver},
		{game(t, started, "", match.Resign{By: px}), match.Resign{By: po}, engine.ErrGameOver},

		{game(t, started, xWins), match.OfferRematch{By: stranger}, match.ErrNotYourSeat},
		{game(t, started, "a1"), match.OfferRematch{By: px}, match.ErrNotFinished},
		{game(t, opponentDeleted, xWins), match.OfferRematch{By: px}, engine.ErrGameOver},
		{game(t, open, "", match.Resign{By: px}), match.OfferRematch{By: px}, match.ErrNotFinished},
	} {
		if _, err := tt.game.Decide(tt.command, match.At(start)); !errors.Is(err, tt.want) {
			t.Errorf("%T%+[1]v at version %d: got %v, want %v", tt.command, tt.game.Version, err, tt.want)
		}
	}
}

func TestRetriedCommandsProduceNoEvent(t *testing.T) {
	offered := game(t, started, xWins, match.OfferRematch{By: po, Next: "next"})
	for _, tt := range []struct {
		game    *match.Match
		command match.Command
		version int
	}{
		{offered, match.Move{By: po, Cell: at("b1"), Number: 2}, 3},
		{offered, match.Move{By: px, Cell: at("a3"), Number: 5}, 6},
		{offered, match.Join{By: po}, 7},
		{offered, match.OfferRematch{By: px, Next: "another"}, 7},
		{game(t, started, "", match.Resign{By: po}), match.Resign{By: po}, 2},
		{game(t, alone, "a1", match.Resign{By: px}), match.Resign{By: px}, 3},
		{game(t, started, "", crash), crash, 2},
		{game(t, invited, "", match.Resign{By: po}), match.Resign{By: po}, 2},
		{game(t, started, "a1"), match.CheckTime{}, 2},
		{game(t, opened, "c1 c2"), match.Move{By: po, Cell: at("c1"), Number: 4}, 2},
		{game(t, alone, "", offer, match.AcceptDraw{By: px}), match.AcceptDraw{By: px, Number: 2}, 3},
	} {
		d, err := tt.game.Decide(tt.command, match.At(start))
		if err != nil || d.Unchanged == nil || d.Unchanged.Version != tt.version {
			t.Errorf("%T%+[1]v: got %+v, %v, want version %d", tt.command, d.Unchanged, err, tt.version)
		}
	}
}

func TestFinalEventContainsResult(t *testing.T) {
	for name, tt := range map[string]struct {
		game    *match.Match
		command match.Command
		outcome match.Outcome
		reason  match.Reason
	}{
		"line":       {game(t, started, "a1 b1 a2 b2"), match.Move{By: px, Cell: at("a3")}, match.XWon, match.Line},
		"full board": {game(t, started, almostDrawn), match.Move{By: px, Cell: at("c3")}, match.Drawn, match.BoardFull},
		"agreement":  {game(t, started, "", offer), match.AcceptDraw{By: po}, match.Drawn, match.Agreement},

		"resigned out of turn":  {game(t, started, ""), match.Resign{By: po}, match.XWon, match.Resignation},
		"resigned against self": {game(t, alone, "a1"), match.Resign{By: px}, match.XWon, match.Resignation},
		"program failed":        {game(t, started, ""), crash, match.OWon, match.ProgramFailed},
		"failed while waiting":  {game(t, open, ""), crash, match.Canceled, match.Resignation},
		"canceled":              {game(t, open, ""), match.Resign{By: px}, match.Canceled, match.Resignation},
		"invitation declined":   {game(t, invited, ""), match.Resign{By: po}, match.Canceled, match.Resignation},

		"nobody joined":                  {game(t, open, ""), late{}, match.Canceled, match.Timeout},
		"O never moved":                  {game(t, started, "a1"), late{}, match.Canceled, match.Timeout},
		"X never moved after an opening": {game(t, opened, "c1"), late{}, match.Canceled, match.Timeout},
		"X stopped moving":               {game(t, started, "a1 a2"), late{}, match.OWon, match.Timeout},

		"occupied cell": {game(t, strict, "a1"), match.Move{By: po, Number: 2}, match.XWon, match.IllegalMove},
		"cell off the board": {
			game(t, strict, ""), match.Move{By: px, Cell: at("d4"), Number: 1}, match.OWon, match.IllegalMove,
		},
	} {
		want := match.Result{Outcome: tt.outcome, Reason: tt.reason}
		d, err := tt.game.Decide(tt.command, timeOf(tt.command))
		if err != nil || *d.Event.Detail.Result != want || d.Next.Result != want || d.Next.Turn() != engine.None {
			t.Fatalf("%s: got %+v, %v; want result %+v", name, d, err, want)
		}
		d.Event.Detail.Result = nil
		m, err := tt.game.Apply(d.Event)
		if err != nil || m.Result != want || m.Canceled() != (tt.outcome == match.Canceled) {
			t.Errorf("%s, with no stored result as in format 1: got %+v, %v; want %+v", name, m.Result, err, want)
		}
	}
}

func TestStoredResultIsNotRecomputed(t *testing.T) {
	stored := match.Result{Outcome: match.OWon, Reason: match.Timeout}
	m, err := game(t, started, "").Apply(match.Event{Kind: match.TimedOut, Detail: match.Detail{Result: &stored}})
	if err != nil || m.Result != stored {
		t.Errorf("got %+v, %v; want %+v", m.Result, err, stored)
	}
}

func TestRematchSetup(t *testing.T) {
	computer := match.Computer(bot.Easy)
	for _, tt := range []struct {
		before  match.Seats
		want    match.Seats
		invited string
	}{
		{match.Seats{X: px, O: po}, match.Seats{O: px}, po.ID},
		{match.Seats{X: px, O: computer}, match.Seats{X: computer, O: px}, ""},
		{match.Seats{X: px, O: px}, match.Seats{X: px, O: px}, ""},
	} {
		finished := game(t, match.Setup{Rules: rules, Listed: true, Seats: tt.before}, xWins)
		d, _ := finished.Decide(match.OfferRematch{By: px, Next: "next"}, match.At(start))
		got := *d.Rematch
		want := match.Setup{Rules: rules, Listed: true, Seats: tt.want, Invited: tt.invited, Previous: "id"}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

// The test decides random commands while the system clock jumps forward and backward.
func TestReplayMatchesLiveSnapshots(t *testing.T) {
	for seed := range uint64(300) {
		r := rand.New(rand.NewPCG(seed, 0))
		log := []match.Event{match.Create([]match.Setup{open, alone, invited, opened, strict, timed()}[seed%6], start)}
		m, _ := match.Replay("id", log...)
		seen := []match.Snapshot{*m.Snapshot}
		for range 100 {
			by := []*match.Player{px, po, stranger}[r.IntN(3)]
			var c match.Command = match.Move{
				By:        by,
				Cell:      engine.Cell{Row: r.IntN(3), Col: r.IntN(4)},
				Number:    r.IntN(2) * (m.MoveCount + 1),
				OfferDraw: r.IntN(3) == 0,
			}
			if n := r.IntN(80); n < 12 {
				c = []match.Command{
					match.Resign{By: by},
					match.CheckTime{},
					match.OfferRematch{By: by, Next: "n"},
					match.AcceptDraw{By: by},
					match.Join{By: by},
				}[min(n, 4)]
			}
			now := m.Updated.Add(time.Duration(r.Int64N(int64(72*time.Second))) - 10*time.Second)
			d, err := m.Decide(c, match.At(now))
			if err != nil || d.Unchanged != nil {
				continue
			}
			if d.Event.Time.Before(m.Updated) {
				t.Fatalf("seed %d: got event time %v, want %v or later", seed, d.Event.Time, m.Updated)
			}
			if r.IntN(3) == 0 {
				continue // Simulate a failed write, which must not affect later versions.
			}
			m = d.Next
			log, seen = append(log, d.Event), append(seen, *m.Snapshot)
		}
		replayed, err := match.Replay("id", log...)
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		for i, want := range seen {
			if got := *replayed.At(i + 1); !reflect.DeepEqual(got, want) {
				t.Fatalf("seed %d, version %d: got %+v, want %+v", seed, i+1, got, want)
			}
		}
	}
}

func TestDamagedLogIsNotReportedAsIllegalMove(t *testing.T) {
	_, err := match.Replay("id", match.Create(started, start), match.Event{Kind: match.Moved, Mark: engine.O})
	if err == nil || errors.Is(err, engine.ErrOutOfTurn) {
		t.Errorf("got %v, want an error that does not match ErrOutOfTurn", err)
	}
}

func FuzzParseID(f *testing.F) {
	for _, seed := range []string{string(match.NewID()), "K7M2 9XQ4H3VD-P8WT", "oooo-iiii-llll-0000", "", "k7m2\x00"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		id, ok := match.ParseID(text)
		if !ok {
			return
		}
		canonical := string(id)
		for _, form := range []string{canonical, strings.ToUpper(canonical), strings.ReplaceAll(canonical, "-", " ")} {
			if again, _ := match.ParseID(form); again != id || len(id) != 19 {
				t.Fatalf("ParseID(%q): got %q, want the same 19 characters as for %q: %q", form, again, text, id)
			}
		}
	})
}

// BenchmarkMove plays all of its moves in a single game. If a move does not take constant time, the time per move grows
// with the length of the run.
func BenchmarkMove(b *testing.B) {
	rules := match.Rules{Size: engine.MaxSize, WinLength: engine.MaxSize}
	m, _ := match.Replay("id", match.Create(match.Setup{Rules: rules, Seats: alone.Seats}, start))
	for n := 0; b.Loop(); n++ {
		cell := engine.Cell{Row: n / rules.Size, Col: n % rules.Size}
		d, err := m.Decide(match.Move{By: px, Cell: cell}, match.At(start))
		if err != nil {
			b.Fatal(err)
		}
		m = d.Next
	}
}

func TestAlternativeNextVersionsAreIndependent(t *testing.T) {
	m := game(t, started, "a1 a2 a3")
	var alternatives []*match.Match
	for _, cell := range []string{"b1", "b2", "b3"} {
		d, _ := m.Decide(match.Move{By: po, Cell: at(cell)}, match.At(start))
		alternatives = append(alternatives, d.Next)
	}
	for i, next := range alternatives {
		if got, want := next.Move(3).Cell, (engine.Cell{Row: 1, Col: i}); got != want {
			t.Errorf("alternative %d: got move %v, want %v", i, got, want)
		}
	}
}
