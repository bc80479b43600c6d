package record_test

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/japanese"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/notation"
	"github.com/tictactoe/tictactoe/internal/record"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

func read(text string) ([]record.Game, error) {
	return record.Read(strings.NewReader(text), record.ReadOptions{Size: 15})
}

// summary formats a game's size, players, moves, result and note.
func summary(g record.Game) string {
	moves := fmt.Sprint(g.Cells(len(g.Moves)))
	return strings.TrimSpace(fmt.Sprintf("%d %s/%s %s %d/%d %s",
		g.Rules.Size, g.X.Name, g.O.Name, moves, g.Result.Outcome, g.Result.Reason, g.Note))
}

const noFive = " The record ends before either side has 5 in a row."

// files holds inputs as other programs write them. No position is symmetric, so swapped coordinates are detected.
var files = map[string]struct{ text, want string }{
	"different GM and no size": {"(;GM[5]FF[4];B[hb];W[ac];)", "15 / [b8 c1] 0/0" + noFive},
	"no semicolons":            {"(GM[4]SZ[9]PB[a]PW[b]RE[W+Resign]B[hb]W[ac]5A[aa][bb])", "9 a/b [b8 c1] 2/3"},
	"variations":               {"(;B[hb](;W[ac](;B[ad])(;B[ae]))(;W[oo]C[)(]))", "15 / [b8 c1 d1] 0/0" + noFive},
	"text around games": {
		"From a forum (really):\n(;B[hb]RE[0])\nand (;SZ[3:3]RE[B+T];B[ba]) bye )",
		"15 / [b8] 3/0" + noFive + "|3 / [a2] 1/4",
	},
	"escapes": {
		"(;PB[a\\]\\\\b\\\r\nc]PW[two\r\nlines\x1b]RE[B+R];B[hb];W[];B[tt])",
		"15 a]\\bc/two lines [b8] 1/3",
	},
	"bracket byte in GBK":   {"(;CA[gb2312]PB[\xc6\xee\xd1\x5d]RE[B+R])", "15 祁裖/ [] 1/3"},
	"one charset per game":  {"(;CA[latin1]PB[\xe9]RE[B+R])(;GM[4]PB[祁]RE[B+R])", "15 é/ [] 1/3|15 祁/ [] 1/3"},
	"BOM overrides charset": {"\ufeff(;CA[gb2312]PB[祁]RE[B+R])", "15 祁/ [] 1/3"},
	"setup stones":          {"(;AB[hb:hc]AW[aa]RE[B+R];W[ac])", "15 / [b8 a1 c8 c1] 1/3"},
	"wrong result": {
		"(;SZ[1]RE[W+];B[aa];W[aa])",
		"1 / [a1] 1/1 The game ends at move 1 of 2, so the remaining moves are ignored. " +
			"The recorded result does not match the moves, so it is ignored.",
	},
	"a psq from Gomocup": {
		"Piskvorky 2x2, 11:11, 0\r\n2,1,5\r\n1,1,0\r\n2,2,9\r\nA.zip\r\nB.zip\r\n-1\r\n2,Standard\r\n",
		"2 A.zip/B.zip [a2 a1 b2] 1/1",
	},
	"a psq saved manually": {"Piskvorky 20x20, 0:0, 0\n8,2\n1,3\n-1", "20 / [b8 c1] 0/0" + noFive},
	"a psq in which the second player moved first": {
		"Piskvorky 15x15, 11:11, 1\n8,2,0\n8,2,0\nfirst\nsecond\n0\n",
		"15 second/first [b8] 1/6 The last move in the record is illegal: b8 is already taken by X.",
	},
	"JSON Lines": {
		`{"source":"x","size":2,"moves":[[0,1],[0,0],[1,1]]}` + "\n\n" +
			`{"size":9,"win_length":5,"moves":[],"winner":"o"}`,
		"2 / [a2 a1 b2] 1/1|9 / [] 2/0" + noFive,
	},
	"a GetStatus response": {
		`{"game":{"rules":{"size":9,"winLength":4},"moveCount":1,"x":{"name":"a"},` +
			`"status":"GAME_STATUS_O_WON","endReason":"END_REASON_TIMEOUT"},"moves":[{"row":1,"col":7}]}`,
		"9 a/ [b8] 2/4",
	},
	"a list":               {"1. B8, 2. c 1 # a comment\nd1e1\x1a", "15 / [b8 c1 d1 e1] 0/0" + noFive},
	"a list with a result": {"1. b8 c1 1-0", "15 / [b8 c1] 0/0" + noFive},
	"both sides pass":      {"(;RE[B+R];B[hb];W[];B[];W[ac])", "15 / [b8 c1] 1/3"},
	"a pass in mid-game": {"(;RE[W+R];B[hb];W[ac];B[];W[ad];B[ae])", "15 / [b8 c1] 2/3 After move 2, one side passes " +
		"and the other moves twice. Passing is not supported, so the remaining moves are ignored."},
	"a psq won on time": {
		"Piskvorky 15x15, 11:11, 0\n8,2,4\n1,3,5\nA\nB\n-1\n1,Renju\n", "15 A/B [b8 c1] 1/0" + noFive,
	},
	"a psq won on time after an opening": {
		"Piskvorky 15x15, 11:11, 0\n8,2,0\n1,3,5\nA\nB\n-1\n1,Renju\n", "15 A/B [b8 c1] 2/0" + noFive,
	},
	"a psq whose opening might include a fast move": {
		"Piskvorky 15x15, 11:11, 0\n8,2,0\n1,3,5\nA\nB\n-1\n2,Renju\n", "15 A/B [b8 c1] 0/0" + noFive,
	},
	"a reason without a result": {
		`{"size":15,"moves":[[1,7]],"reason":"TIMEOUT"}`, "15 / [b8] 0/0" + noFive,
	},
	"an SGF reason without a result": {
		"(;TTTREASON[RESIGNATION];B[hb])", "15 / [b8] 0/0" + noFive,
	},
	"a name like a charset": {`{"size":1,"x":"( CA[no]","moves":[[0,0]]}`, "1 ( CA[no]/ [a1] 1/1"},
	"a list in UTF-16":      {"\xff\xfeb\x008\x00", "15 / [b8] 0/0" + noFive},
}

func TestReadFilesFromOtherPrograms(t *testing.T) {
	for name, tt := range files {
		games, err := read(tt.text)
		var got []string
		for _, g := range games {
			got = append(got, summary(g))
		}
		if strings.Join(got, "|") != tt.want || err != nil {
			t.Errorf("%s:\n got %s (%v)\nwant %s", name, strings.Join(got, "|"), err, tt.want)
		}
	}
}

var unreadable = map[string]string{
	"":               "the file contains no games",
	"PK\x03\x04\x00": "not a text file",
	"(;GM[4]\nPW[\x95\x5c]RE[B+R])": "line 2: the text is not valid UTF-8: " +
		"specify the file's encoding with --encoding",
	"(;GM[4])\n(;CA[UTF-8]PB[Ren\xe9])":     "line 2: the text is not valid UTF-8",
	"\xef\xbb\xbf(;PB[Ren\xe9])":            "the text is not valid UTF-8",
	"Piskvorky 9x9, 1:1, 0\nRen\xe9\nB\n-1": "line 2: the text is not valid UTF-8",
	"(;RU[Caro])":                           `unknown rule "Caro": set --variant`,
	"(;RU[Freestyle Renju])":                `unknown rule "Freestyle Renju": set --variant`,
	"(;RU[8])":                              `unknown rule "8": set --variant`,
	"Piskvorky 9x9, 1:1, 0\n-1\n1,Caro":     `unknown rule "Caro"`,
	"Dear Sir": "line 1: the record is not SGF, .psq, JSON, PlayOK's text or RenjuNet's XML, " +
		"and it is not a valid move list: " +
		`"Dear" is not a cell`,
	"a1\na2 8,8":                            `line 2: "8,8" is not a cell`,
	"\n(;B[aa]\n;W[bb]":                     "line 2: the game that starts here has no closing parenthesis",
	"(;B[aa]\r\n;C[oh)":                     "line 2: the value of C has no closing bracket",
	"(;B[aa]\n;B[bb])":                      "line 2: B[bb]: move 2 is out of turn",
	"(;B[aa]\n;W[aa]\n;B[cc])":              "line 2: move 2: a1 is already taken by X",
	"(;B[a1])":                              "line 1: B[a1]: a point must be two letters",
	"(;SZ[15:19])":                          "must be square",
	"(;SZ[0])":                              "the size must be 1 to 46340, not 0",
	"(;\nAB[aa][bb])":                       "line 2: the setup has 2 black and 0 white stones",
	"(;\nCA[klingon])":                      `line 2: unknown character encoding "klingon"`,
	"(;B[aa] oops)":                         `expected a property such as B[hh], but found "oops)"`,
	"Piskvorky 15x20, 11:11, 0":             "line 1: the board must be square",
	"Piskvorky 9x9, 1:1, 0\n1,1,0\n2,":      `line 3: a move must look like "8,8,0", not "2,"`,
	"Piskvorky 9x9, 1:1, 0\nx,1,0\n2,2,0":   "line 3: found a move after the end of the move list",
	`{"size":3,"moves":[]}` + "\n{\"size\"": "line 2: the game that starts here is incomplete",
	`{"size":"3","moves":[]}`:               `line 1: invalid value for "size": unexpected string`,
	`{"size":3,"moves":[[1]]}`:              "a move must be two numbers",
	`{"size":3,"moves":[],"clock_ms":1e99}`: "a time must be between 0 and 30 days",
	`{"game":{"moveCount":2}}`:              "the game's moves are missing",
	`[{"size":3}]`:                          "the file is a JSON array",
	`[Event "x"]`:                           "cannot be loaded",
}

func TestReadRuleNames(t *testing.T) {
	for text, want := range map[string]engine.Variant{
		"(;RU[0])": engine.Freestyle, "(;RU[Gomoku])": engine.Freestyle, "(;RU[1])": engine.Exact,
		"(;RU[4])": engine.Renju, "(;RU[Renju])": engine.Renju, "(;RU[Soosyrv-8])": engine.Renju,
		"(;RU[Tarannikov])": engine.Renju, "(;RU[Soosõrv-8])": engine.Renju, "(;RU[Sooso\u0303rv-N])": engine.Renju,
		"(;RU[Renju (Taraguchi-10)])": engine.Renju, "(;RU[Sakata rule])": engine.Renju,
		"(;RU[Standard Gomoku])": engine.Exact, "(;RU[Standard renju])": engine.Renju,
		"(;RU[Free-style])": engine.Freestyle, "(;RU[日本])": engine.Freestyle,
		"(;RU[Japanese])": engine.Freestyle, "(;RU[New Zealand])": engine.Freestyle, "(;RU[])": engine.Freestyle,
		"Piskvorky 15x15, 11:11, 0\n8,2,0\nA\nB\n-1\n2,Renju\n": engine.Renju,
		`{"size":15,"moves":[],"variant":"Freestyle"}`:          engine.Freestyle,
	} {
		if games, err := read(text); err != nil || games[0].Rules.Variant != want {
			t.Errorf("%s: got %+v, %v; want variant %v", text, games, err, want)
		}
	}
	_, err := read(`{"size":15,"moves":[],"variant":"caro"}`)
	if want := `not "caro"`; err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("unknown variant: got %v, want %s", err, want)
	}
}

func TestDefaultVariantAffectsResultAndNote(t *testing.T) {
	const sixInARow = ";B[aa];W[ah];B[ba];W[ch];B[ca];W[eh];B[ea];W[gh];B[fa];W[ih];B[da])"
	const assumed = "The record does not specify a variant, so freestyle was assumed, in which 6 in a row wins. " +
		"Use --variant to choose another variant."
	for _, tt := range []struct {
		rule    string
		given   *engine.Variant
		outcome match.Outcome
		note    string
	}{
		{"", nil, match.XWon, assumed},
		{"Japanese", nil, match.XWon, assumed},
		{"freestyle", new(engine.Renju), match.XWon, ""},
		{"", new(engine.Freestyle), match.XWon, ""},
		{"Caro", new(engine.Freestyle), match.XWon, ""},
		{"Japanese", new(engine.Exact), match.Undecided, "The record ends before either side has exactly 5 in a row."},
	} {
		text := strings.NewReader("(;RU[" + tt.rule + "]" + sixInARow)
		g := must.Do(record.Read(text, record.ReadOptions{Variant: tt.given}))(t)[0]
		must.Equal(t, "the outcome under "+tt.rule, g.Result.Outcome, tt.outcome)
		must.Equal(t, "the note under "+tt.rule, g.Note, tt.note)
	}
}

func TestDefaultEncodingAppliesUnlessRecordDeclaresOne(t *testing.T) {
	// In Shift JIS, the second byte of this character is a backslash. Without decoding, it would escape the closing
	// bracket and hide the result.
	const text = "(;GM[4]PW[\x95\x5c]RE[B+R])(;CA[UTF-8]PW[\x95\x5c]RE[B+R])(;CA[latin1]PW[\xe9]RE[B+R])" +
		"(;CA[UTF-8]PW[山田]RE[B+R])"
	var got []string
	options := record.ReadOptions{Encoding: japanese.ShiftJIS}
	for _, g := range must.Do(record.Read(strings.NewReader(text), options))(t) {
		got = append(got, summary(g))
	}
	must.Equal(t, "the games", got, []string{"15 /表 [] 1/3", "15 /表 [] 1/3", "15 /é [] 1/3", "15 /山田 [] 1/3"})
}

func TestPSQRoundTripKeepsResultNotDerivedFromMoves(t *testing.T) {
	for _, variant := range []string{"freestyle", "renju"} {
		for _, result := range []string{"B+R", "W+R", "W+T", "0", "Void"} {
			games := must.Do(read("(;RU[" + variant + "]RE[" + result + "]AB[hh];W[hi];B[aa])"))(t)
			written := must.Do(record.PSQ.Encode(games, notation.Default))(t)
			must.Equal(t, string(written), must.Do(read(string(written)))(t)[0].Result, games[0].Result)
		}
	}
}

func TestReadStopsEarlyInOversizedGame(t *testing.T) {
	const moves, unreadable = 100_001, "\n1,"
	for _, tt := range []struct{ text, want string }{
		{"(" + strings.Repeat(";B[aa];W[aa]", moves) + unreadable, "move 2: a1 is already taken"},
		{"Piskvorky 15x15\n" + strings.Repeat("1,1,0\n", moves) + unreadable, "move 2: a1 is already taken"},
		{strings.Repeat("a1", moves) + unreadable, "move 2: a1 is already taken"},
		{"(;SZ[1]" + strings.Repeat(";B[aa];W[aa]", moves) + unreadable, "too many moves: the limit is 100000"},
		{"a1 a1 a2" + strings.Repeat(" ", 4<<20) + unreadable, "move 2: a1 is already taken"},
		{"a1 a2" + strings.Repeat(" ", 4<<20) + unreadable, "the limit for this format is 4 MiB"},
		{`{"size":3,"moves":[],"x":"` + strings.Repeat("x", 4<<20) + `"}`, "the limit for this format is 4 MiB"},
		{`{"size":3,"moves":[` + strings.Repeat("[0,0],", 3*moves) + "[]]}", "too many moves: the limit is 100000"},
	} {
		if _, err := read(tt.text); err == nil || !strings.Contains(err.Error(), tt.want) {
			t.Errorf("%.30q: got %v, want %s", tt.text, err, tt.want)
		}
	}
}

func TestReadErrorMessages(t *testing.T) {
	for text, want := range unreadable {
		if _, err := read(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestReadLimits(t *testing.T) {
	for want, text := range map[string]string{
		"too large: the limit is 32 MiB":      strings.Repeat(" ", 32<<20+1),
		"the limit is 10000 levels":           strings.Repeat("(;", 10_001),
		"exceeded max depth":                  `{"size":` + strings.Repeat("[", 10_001),
		"too many games: the limit is 100000": strings.Repeat("(;)", 100_001),
		"too many stones":                     "(;AB[aa:ZZ][aa:ZZ])",
	} {
		if _, err := read(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// FuzzRead checks that every game that Read accepts can be replayed, and can be written and read again.
func FuzzRead(f *testing.F) {
	for _, file := range files {
		f.Add(file.text)
	}
	for text := range unreadable {
		f.Add(text)
	}
	f.Add(swap2Game)
	f.Add(playOK("61,15", "1. h14 a13 2. a12 b11 3. j10 -- 4. white -- 5. c9"))
	f.Add(renjuNet)
	f.Fuzz(func(t *testing.T, text string) {
		games, err := read(text)
		if err != nil {
			return
		}
		for _, g := range games {
			if _, err := g.Replay(g.Started); err != nil {
				t.Fatalf("%+v: %v", g, err)
			}
		}
		for _, format := range []record.Format{record.JSONL, record.SGF, record.PSQ} {
			written, err := format.Encode(games, notation.Default)
			if err != nil {
				continue // The format cannot store these games.
			}
			again, err := read(string(written))
			if err != nil || len(again) != len(games) {
				t.Fatalf("%s round trip: got %+v, %v; want %+v", format, again, err, games)
			}
			if got, want := again[0], games[0]; got.X.Name != want.X.Name || len(got.Moves) != len(want.Moves) {
				t.Fatalf("%s round trip: got %+v, want %+v", format, got, want)
			}
		}
	})
}

func TestDefaultVariantAppliesUnlessRecordSpecifiesOne(t *testing.T) {
	for text, want := range map[string]engine.Variant{
		`{"size":15,"moves":[]}`:                              engine.Renju,
		`{"size":15,"moves":[],"variant":"freestyle"}`:        engine.Freestyle,
		"(;SZ[15]RU[Gomoku])":                                 engine.Renju,
		"(;SZ[15]RU[0])":                                      engine.Freestyle,
		"(;SZ[15]RU[1])":                                      engine.Exact,
		"Piskvorky 15x15, 11:11, 0\n8,8,0\n-1\n1,Freestyle\n": engine.Freestyle,
	} {
		games, err := record.Read(strings.NewReader(text), record.ReadOptions{Variant: new(engine.Renju)})
		if err != nil || games[0].Rules.Variant != want {
			t.Errorf("%q: got %+v, %v; want variant %v", text, games, err, want)
		}
	}
}
