package record

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/notation"
)

// A .psq file (the format of Piskvork and Gomocup) consists of a header, the moves and a trailer. The trailer has two
// optional player names, an error code, and an optional league line, which the Gomocup tournament adds.
// This package adds its own result line if the result cannot be derived from the moves.

const (
	psqMagic = "Piskvorky"
	// psqResult starts the result line. The outcome and an optional reason follow, as in "Result: X TIMEOUT".
	psqResult = "Result:"
	// psqRuling starts the line with an organizer's ruling, as in "Ruling: O".
	psqRuling = "Ruling:"
)

var (
	psqHeader = regexp.MustCompile(`^Piskvorky\s+(\d+)\s*x\s*(\d+)\s*(?:,[^,]*,\s*(\d))?`)
	// psqMove matches a move: a column and a row, both counted from 1, and an optional time in milliseconds.
	psqMove = regexp.MustCompile(`^(-?\d{1,9})\s*,\s*(-?\d{1,9})(?:\s*,\s*(-?\d{1,12}))?$`)
	psqCode = regexp.MustCompile(`^-?\d+$`)
	// psqLeague matches the league line: a number that identifies the winner, and the name of the rule.
	psqLeague = regexp.MustCompile(`^(\d)\s*,(.*)$`)
	// psqBrokenMove matches a line that starts like a move. A league line such as "2,Renju" also matches, but it can
	// only appear after the error code.
	psqBrokenMove = regexp.MustCompile(`^\d+\s*[,;\t]`)
)

// A psqGame holds the parser's state for one game.
type psqGame struct {
	draft
	// swapped is true if the second player moved first, so that the second name belongs to X.
	swapped bool
	names   []string
	// ended is true once the error code has been read.
	ended bool
}

func parsePSQ(text string, _ ReadOptions, add func(draft) error) error {
	var g *psqGame
	number := 0
	for line := range strings.Lines(text) {
		number++
		line = strings.TrimSpace(line)
		var err error
		switch {
		case line == "":
		case strings.HasPrefix(line, psqMagic+" "), g == nil:
			if g != nil {
				err = add(g.finish())
			}
			if err == nil {
				g, err = newPSQGame(number, line)
			}
		default:
			err = g.parseLine(number, line)
		}
		if err != nil {
			return err
		} else if g != nil && g.tooLong() {
			break
		}
	}
	return add(g.finish())
}

func newPSQGame(number int, line string) (*psqGame, error) {
	header := psqHeader.FindStringSubmatch(line)
	if header == nil {
		return nil, errorAt(number, "the header must look like \"Piskvorky 15x15, 11:11, 0\", not %.40q", line)
	} else if header[1] != header[2] {
		return nil, errorAt(number, "the board must be square, not %.9sx%.9s", header[1], header[2])
	}
	g := &psqGame{draft: draft{line: number}, swapped: header[3] == "1"}
	g.Rules.Size, _ = strconv.Atoi(header[1]) // On overflow, Atoi returns the largest int, which is rejected later.
	return g, nil
}

func (g *psqGame) parseLine(number int, line string) error {
	move := psqMove.FindStringSubmatch(line)
	switch {
	case move != nil && (g.ended || g.names != nil):
		return errorAt(number,
			"found a move after the end of the move list: check the previous lines for an invalid move")
	case move != nil:
		col, _ := strconv.Atoi(move[1]) // The pattern matches only valid numbers.
		row, _ := strconv.Atoi(move[2])
		took, _ := readTime(move[3], time.Millisecond) // A missing or invalid time is treated as zero.
		g.addMove(number, Move{engine.Cell{Row: row - 1, Col: col - 1}, took})
	case g.ended:
		g.parseTrailer(line)
	case psqCode.MatchString(line):
		g.ended = true
	case psqBrokenMove.MatchString(line):
		return errorAt(number, "a move must look like \"8,8,0\", not %.40q", line)
	case len(g.names) < 2:
		if len(line) >= 2 && line[0] == '"' && line[len(line)-1] == '"' {
			line = line[1 : len(line)-1]
		}
		g.names = append(g.names, line)
	}
	return nil
}

// parseTrailer parses a line that follows the error code.
func (g *psqGame) parseTrailer(line string) {
	if result, ours := strings.CutPrefix(line, psqResult); ours {
		outcome, reason, _ := strings.Cut(strings.TrimSpace(result), " ")
		g.Result.Outcome, _ = keyOf(outcomes, outcome)
		g.Result.Reason, _ = keyOf(reasons, reason)
	} else if ruling, ours := strings.CutPrefix(line, psqRuling); ours {
		g.Ruling, _ = keyOf(outcomes, strings.TrimSpace(ruling))
	} else if league := psqLeague.FindStringSubmatch(line); league != nil {
		g.parseRule(strings.TrimSpace(league[2]))
		g.likelyOutcome = g.leagueOutcome(league[1])
	}
}

// leagueOutcome converts the winner's number in a league line to an outcome. It is the inverse of psqWinner.
//
// The number is 1 for the side that moved first after the opening, but the file does not store the opening's length.
// Opening moves have a time of zero, but so do very fast moves, so the length is uncertain if the first move has a time
// of zero. In that case, the number is trusted only if it identifies the side that moved last, because in Gomocup that
// side wins every game that ends without a winning line.
func (g *psqGame) leagueOutcome(number string) match.Outcome {
	firstTimed := slices.IndexFunc(g.Moves, func(m Move) bool { return m.Took != 0 })
	first := match.SideOfMove(max(firstTimed, 0))
	winner := map[string]engine.Mark{"1": first, "2": first.Opponent()}[number]
	if winner == engine.None || firstTimed != 0 && winner == match.SideOfMove(len(g.Moves)) {
		return match.Undecided
	}
	return match.WonBy(winner)
}

func (g *psqGame) finish() draft {
	if len(g.names) == 2 {
		g.X.Name, g.O.Name = g.names[0], g.names[1]
	}
	if g.swapped {
		g.X, g.O = g.O, g.X
	}
	return g.draft
}

func writePSQ(out *bytes.Buffer, games []Game, _ notation.Style) error {
	if len(games) != 1 {
		return fmt.Errorf("a .psq file can contain only one game, not %d", len(games))
	}
	g := games[0]
	if assumed := defaultWinLength(g.Rules.Size); g.Rules.WinLength != assumed {
		return fmt.Errorf("a .psq file cannot store a win length of %d (it would be loaded as %d): use sgf or jsonl",
			g.Rules.WinLength, assumed)
	}
	fmt.Fprintf(out, "%s %dx%[2]d, 11:11, 0\n", psqMagic, g.Rules.Size)
	for _, move := range g.Moves {
		fmt.Fprintf(out, "%d,%d,%d\n", move.Cell.Col+1, move.Cell.Row+1, move.Took.Milliseconds())
	}
	// Write an illegal move as the last move, as Gomocup does. Omit it if it is off the board, because Piskvork could
	// not load the file, or if it was part of a step of Swap2, because it could be legal as a single move.
	if c := g.Illegal; c != nil && !g.Swap2.InProgress() && notation.Default.On(g.Rules.Size).Contains(*c) {
		fmt.Fprintf(out, "%d,%d,0\n", c.Col+1, c.Row+1)
	}
	for _, name := range []string{g.X.Name, g.O.Name} {
		// Quote a name that could be mistaken for a move, an error code or a header.
		if !beginsWithLetter(name) || strings.HasPrefix(name, psqMagic) {
			name = `"` + name + `"`
		}
		fmt.Fprintln(out, name)
	}
	fmt.Fprintln(out, -1)
	if r := g.Result; r.Outcome != match.Undecided && r.Reason != match.Line && r.Reason != match.BoardFull {
		fmt.Fprintln(out, psqResult, strings.TrimSpace(outcomes[r.Outcome]+" "+reasons[r.Reason]))
	}
	if g.Ruling != match.Undecided {
		fmt.Fprintln(out, psqRuling, outcomes[g.Ruling])
	}
	if league, ok := psqLeagues[g.Rules.Variant]; ok {
		fmt.Fprintf(out, "%d,%s\n", psqWinner(g), league)
	}
	return nil
}

func beginsWithLetter(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLetter(first)
}

// psqLeagues holds Gomocup's names for the variants. Only the league line can mark a game as other than freestyle.
var psqLeagues = map[engine.Variant]string{engine.Exact: "Standard", engine.Renju: "Renju"}

// psqWinner returns 1 if the side that moved first after the opening won, 2 if the other side won, and 0 otherwise.
func psqWinner(g Game) int {
	first := match.SideOfMove(g.firstOrdinaryMove())
	return map[engine.Mark]int{first: 1, first.Opponent(): 2}[g.counted().Winner()]
}
