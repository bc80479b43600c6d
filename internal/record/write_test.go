package record_test

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/notation"
	"github.com/tictactoe/tictactoe/internal/record"
)

var awkwardNames = []string{
	"ada", `a]b\`, "1,2", "-1", `"quoted"`, "Piskvorky 9x9", "名前", "(;CA[gb2312]", "(;CA[gb2312", "",
}

// randomGame plays a game with random rules, player names and commands until the game ends.
func randomGame(t *testing.T, r *rand.Rand) record.Game {
	name := func() string { return awkwardNames[r.IntN(len(awkwardNames))] }
	size := 3 + r.IntN(50)
	setup := match.Setup{
		Rules: match.Rules{
			Size: size, WinLength: min(size, 3+r.IntN(3)), MoveTimeout: time.Minute, Strict: r.IntN(2) == 0,
		},
		Seats: match.Seats{X: &match.Player{ID: "x", Name: name()}, O: &match.Player{ID: "o", Name: name()}},
	}
	if setup.Rules.WinLength == 5 {
		setup.Rules.Variant = engine.Variant(r.IntN(3))
	}
	if r.IntN(2) == 0 {
		setup.Rules.Clock = match.Clock{Initial: 90 * time.Second, Increment: 100 * time.Millisecond}
		setup.Opening = []engine.Cell{{Row: 1, Col: 2}}
		setup.O.Computer = bot.Expert
	}
	if setup.Rules.WinLength >= engine.MinSwap2WinLength && r.IntN(2) == 0 {
		setup.Rules.OpeningRule, setup.Opening = engine.Swap2, nil
	}
	now := time.Date(2030, 1, 2, 3, 4, 5, 6000, time.UTC)
	m, err := match.Replay("some id", match.Create(setup, now))
	if err != nil {
		t.Fatal(err)
	}
	cell := func() engine.Cell { return engine.Cell{Row: r.IntN(min(size, 7)), Col: size - r.IntN(min(size, 7)+1)} }
	for !m.Over() {
		by := m.Seats.Holder(m.Turn())
		var c match.Command = match.Move{By: by, Cell: cell(), Number: m.MoveCount + 1, OfferDraw: true}
		if m.Swap2.InProgress() {
			c = randomStep(r, m.Snapshot, cell)
		}
		if n := r.IntN(60); n < 2 {
			c = []match.Command{match.Resign{By: by}, match.AcceptDraw{By: by}}[n]
		}
		now = now.Add(time.Duration(r.Int64N(int64(5 * time.Second))))
		if d, err := m.Decide(c, match.At(now)); err == nil {
			m = d.Next
		}
	}
	g := record.FromSnapshot(m.Snapshot)
	g.X.ID, g.O.ID = "", ""
	return g
}

// randomStep returns a command for the next step of Swap2. It can also be a resignation.
func randomStep(r *rand.Rand, s *match.Snapshot, cell func() engine.Cell) match.Command {
	c := match.PlayOpening{By: s.Seats.Holder(s.Turn()), Step: s.Swap2.Step}
	switch {
	case r.IntN(10) == 0:
		return match.Resign{By: c.By}
	case c.Step.AllowsSide() && r.IntN(2) == 0:
		c.Action.Side = match.SideOfMove(r.IntN(2))
	default:
		for range c.Step.Stones() {
			c.Action.Cells = append(c.Action.Cells, cell())
		}
	}
	return c
}

func TestEncodeReadRoundTrip(t *testing.T) {
	// Each function removes the data that its format cannot store.
	formats := map[record.Format]func(g *record.Game){
		record.JSONL: func(*record.Game) {},
		record.SGF: func(g *record.Game) {
			g.Started = g.Started.Truncate(24 * time.Hour)
			g.X.Computer, g.O.Computer = 0, 0
		},
		record.PSQ: func(g *record.Game) {
			rules := match.Rules{Size: g.Rules.Size, WinLength: g.Rules.WinLength, Variant: g.Rules.Variant}
			x, o := match.Player{Name: g.X.Name}, match.Player{Name: g.O.Name}
			*g = record.Game{Rules: rules, X: x, O: o, Moves: g.Moves, Result: g.Result}
			for i := range g.Moves {
				g.Moves[i].Took = g.Moves[i].Took.Truncate(time.Millisecond)
			}
		},
	}
	for format, trim := range formats {
		for seed := range uint64(600) {
			want := randomGame(t, rand.New(rand.NewPCG(seed, 0)))
			if format == record.PSQ && want.Rules.WinLength != min(want.Rules.Size, 5) {
				continue
			}
			written, err := format.Encode([]record.Game{want}, notation.Gomoku)
			games, readErr := read(string(written))
			if err != nil || readErr != nil {
				t.Fatalf("seed %d: got encode error %v and read error %v, want none, for:\n%s",
					seed, err, readErr, written)
			}
			got := games[0]
			got.Moves = append([]record.Move{}, got.Moves...)
			trim(&got)
			trim(&want)
			if !reflect.DeepEqual(got, want) {
				t.Fatalf("seed %d:\n got %+v\nwant %+v\nfrom %s", seed, got, want, written)
			}
		}
	}
}

func TestEncodeOutput(t *testing.T) {
	games, err := read(`{"id":"=id","started":"2030-01-02T03:04:05Z","x":"@a;=b","o":"b\"] [Result \"1-0",` +
		`"size":15,"win_length":5,"clock_ms":60000,"increment_ms":500,"winner":"O","reason":"RESIGNATION",` +
		`"moves":[[1,7],[2,0],[3,0]],"times_ms":[1,0,1250.5]}`)
	if err != nil {
		t.Fatal(err)
	}
	for format, want := range map[record.Format]string{
		record.SGF: `(;FF[4]GM[4]CA[UTF-8]SZ[15]RU[freestyle]GN[=id]DT[2030-01-02]` +
			`PB[@a;=b]PW[b"\] \[Result "1-0]RE[W+R]TM[60]OT[0.5 fischer]
TTTWIN[5]TTTREASON[RESIGNATION]
;B[hb]BL[60]C[1ms]
;W[ac]WL[60]
;B[ad]BL[59.2495]C[1250.5ms])
`,
		record.PSQ: "Piskvorky 15x15, 11:11, 0\n8,2,1\n1,3,0\n1,4,1250\n\"@a;=b\"\nb\"] [Result \"1-0\n-1\n" +
			"Result: O RESIGNATION\n",
		record.CSV: `id,started,x,o,result,reason,size,win_length,clock_s,increment_s,` +
			`move_count,moves,times_ms,illegal_move,round,variant,opening_move_count,played_result,played_reason,` +
			`opening_rule,opener
'=id,2030-01-02T03:04:05Z,'@a;'=b,"b""] [Result ""1-0",O,RESIGNATION,15,5,60,0.5,3,` +
			`h14 a13 a12,1 0 1250,,,freestyle,0,,,,
`,
		record.PGN: `[Event "15x15, 5 in a row"]
[Site "=id"]
[Date "2030.01.02"]
[Round "?"]
[White "@a;=b"]
[Black "b''] [Result ''1-0"]
[Result "0-1"]

0-1

`,
	} {
		if got, err := format.Encode(games, notation.Gomoku); string(got) != want || err != nil {
			t.Errorf("%s: got error %v and output:\n%s\nwant:\n%s", format, err, got, want)
		}
	}
}

func TestEncodeRejectsUnsupportedRules(t *testing.T) {
	games := []record.Game{{Rules: match.Rules{Size: 53, WinLength: 6}}}
	for format, want := range map[record.Format]string{
		record.SGF: "up to 52x52, not 53x53",
		record.PSQ: "cannot store a win length of 6",
	} {
		if _, err := format.Encode(games, notation.Default); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", format, err, want)
		}
	}
}
