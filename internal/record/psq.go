package record

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/notation"
)

// A .psq file is a header, the moves, and a trailer: perhaps two names, an error code,
// and perhaps a line of the tournament's own. We add a line for a result that the moves do not show.

const (
	psqMagic = "Piskvorky"
	// psqResult begins our line, which goes on with the outcome and perhaps the reason: "Result: X TIMEOUT".
	psqResult = "Result:"
)

var (
	psqHeader = regexp.MustCompile(`^Piskvorky\s+(\d+)\s*x\s*(\d+)\s*(?:,[^,]*,\s*(\d))?`)
	// psqMove is a column and a row, from 1, and perhaps milliseconds.
	psqMove = regexp.MustCompile(`^(-?\d{1,9})\s*,\s*(-?\d{1,9})(?:\s*,\s*(-?\d{1,12}))?$`)
	psqCode = regexp.MustCompile(`^-?\d+$`)
	// psqLeague is the tournament's line: a number for the winner, and the name of the rule.
	psqLeague = regexp.MustCompile(`^(\d)\s*,(.*)$`)
	// psqBrokenMove begins as a move does. The tournament's line, such as "2,Renju", comes only after the code.
	psqBrokenMove = regexp.MustCompile(`^\d+\s*[,;\t]`)
)

// A psqGame is a game that is being read.
type psqGame struct {
	draft
	// swapped says that the second seat began, and so that the second name is X's.
	swapped bool
	names   []string
	// ended says that the error code has been read.
	ended bool
}

func parsePSQ(text string, _ Context, add func(draft) error) error {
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
			err = g.take(number, line)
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
	g.Rules.Size, _ = strconv.Atoi(header[1]) // One that is too large stays too large.
	return g, nil
}

func (g *psqGame) take(number int, line string) error {
	move := psqMove.FindStringSubmatch(line)
	switch {
	case move != nil && (g.ended || g.names != nil):
		return errorAt(number, "found a move after the end of the move list: check the previous lines for an invalid move")
	case move != nil:
		col, _ := strconv.Atoi(move[1]) // The pattern admits only numbers.
		row, _ := strconv.Atoi(move[2])
		took, _ := readTime(move[3], time.Millisecond) // A time that is missing or makes no sense is none.
		g.addMove(number, Move{engine.Cell{Row: row - 1, Col: col - 1}, took})
	case g.ended:
		g.takeTrailer(line)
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

// takeTrailer reads a line that follows the error code.
func (g *psqGame) takeTrailer(line string) {
	if result, ours := strings.CutPrefix(line, psqResult); ours {
		outcome, reason, _ := strings.Cut(strings.TrimSpace(result), " ")
		g.Result.Outcome, _ = keyOf(outcomes, outcome)
		g.Result.Reason, _ = keyOf(reasons, reason)
	} else if league := psqLeague.FindStringSubmatch(line); league != nil {
		g.stateRule(strings.TrimSpace(league[2]))
		g.likelyOutcome = g.outcomeNumbered(league[1])
	}
}

// outcomeNumbered is the reverse of psqWinner. The file does not say how long the opening is, but its
// moves take no time. Quick moves take none either, so where any might be the opening, the number counts
// only if it names the side that moved last. In a tournament, that side wins every game with no line.
func (g *psqGame) outcomeNumbered(number string) match.Outcome {
	firstTimed := slices.IndexFunc(g.Moves, func(m Move) bool { return m.Took != 0 })
	first := match.Mover(max(firstTimed, 0))
	winner := map[string]engine.Mark{"1": first, "2": first.Opponent()}[number]
	if winner == engine.None || firstTimed != 0 && winner == match.Mover(len(g.Moves)) {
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
	if usual := usualWinLength(g.Rules.Size); g.Rules.WinLength != usual {
		return fmt.Errorf("a .psq file cannot store a win length of %d (it would be loaded as %d): use sgf or jsonl", g.Rules.WinLength, usual)
	}
	fmt.Fprintf(out, "%s %dx%[2]d, 11:11, 0\n", psqMagic, g.Rules.Size)
	for _, move := range g.Moves {
		fmt.Fprintf(out, "%d,%d,%d\n", move.Cell.Col+1, move.Cell.Row+1, move.Took.Milliseconds())
	}
	// The judge of Gomocup writes an illegal move too. Piskvork could not take one that is off the board.
	if c := g.Illegal; c != nil && notation.Default.On(g.Rules.Size).Contains(*c) {
		fmt.Fprintf(out, "%d,%d,0\n", c.Col+1, c.Row+1)
	}
	for _, name := range []string{g.X.Name, g.O.Name} {
		if !beginsWithLetter(name) || strings.HasPrefix(name, psqMagic) { // It could pass for a move, a code or a header.
			name = `"` + name + `"`
		}
		fmt.Fprintln(out, name)
	}
	fmt.Fprintln(out, -1)
	if r := g.Result; r.Outcome != match.Undecided && r.Reason != match.Line && r.Reason != match.BoardFull {
		fmt.Fprintln(out, psqResult, strings.TrimSpace(outcomes[r.Outcome]+" "+reasons[r.Reason]))
	}
	if league, ok := psqLeagues[g.Rules.Variant]; ok {
		fmt.Fprintf(out, "%d,%s\n", psqWinner(g), league)
	}
	return nil
}

// psqLeagues holds the tournament's names for variants. Only its line can say that a game is not freestyle.
var psqLeagues = map[engine.Variant]string{engine.Exact: "Standard", engine.Renju: "Renju"}

// psqWinner returns 1 if the side that moved first after the opening has won, 2 if the other has, and otherwise 0.
func psqWinner(g Game) int {
	first := match.Mover(g.Opening)
	return map[engine.Mark]int{first: 1, first.Opponent(): 2}[g.Result.Outcome.Winner()]
}
