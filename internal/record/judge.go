package record

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/names"
)

// A draft is a game as a file states it, before its moves have been replayed.
type draft struct {
	Game
	// line is where it begins, and moveLines where each move stands.
	line      int
	moveLines []int
	// statesVariant tells freestyle from a variant that is not stated.
	statesVariant bool
	// unknownRule is the name of a rule that the record states and that is not known here.
	unknownRule string
	// likelyOutcome holds if neither the board nor an illegal move decides the game.
	likelyOutcome match.Outcome
	// notes are the reader's, for Game.Note.
	notes []string
}

// errTooLong stops the reading of a game. The game is still judged, so that an earlier mistake is reported first.
var errTooLong = fmt.Errorf("too many moves: the limit is %d per game", maxMoves)

// tooLong reports whether a reader must stop, and pass the draft on as it is.
func (d *draft) tooLong() bool { return len(d.Moves) > maxMoves }

func (d *draft) addMove(line int, move Move) {
	d.Moves = append(d.Moves, move)
	d.moveLines = append(d.moveLines, line)
}

// judge replays a draft. Where the board decides the game, that is its result,
// whatever the file says.
func (d draft) judge(c Context) (Game, error) {
	g := d.Game
	g.ID = oneLine(g.ID)
	g.Tournament = oneLine(g.Tournament)
	g.X.Name = oneLine(g.X.Name)
	g.O.Name = oneLine(g.O.Name)
	g.Rules.WinLength = cmp.Or(g.Rules.WinLength, c.WinLength, usualWinLength(g.Rules.Size))
	switch {
	case d.statesVariant:
	case c.Variant != nil:
		g.Rules.Variant = *c.Variant
	case d.unknownRule != "":
		return Game{}, errorAt(d.line, "unknown rule %.40q: set --variant to freestyle, exact or renju", d.unknownRule)
	}
	board, err := newBoard(g)
	if err != nil {
		return Game{}, &Error{d.line, err}
	}
	cells := c.Style.On(g.Rules.Size)
	notes := d.notes
	if strings.ContainsRune(g.X.Name+g.O.Name, unicode.ReplacementChar) {
		notes = append(notes, "A player's name contains characters that could not be decoded.")
	}
	for i, move := range d.Moves {
		err := cells.Restate(board.Play(match.Mover(i), move.Cell), move.Cell)
		if err == nil {
			continue
		}
		g.Moves = d.Moves[:i]
		switch {
		case errors.Is(err, engine.ErrGameOver):
			notes = append(notes, fmt.Sprintf("The game ends at move %d of %d, so the remaining moves are ignored.", i, len(d.Moves)))
		case i == len(d.Moves)-1:
			g.Illegal = &move.Cell
			notes = append(notes, fmt.Sprintf("The last move in the record is illegal: %v.", err))
		default:
			return Game{}, errorAt(d.moveLines[i], "move %d: %w", i+1, err)
		}
		break
	}

	if d.tooLong() {
		return Game{}, &Error{d.moveLines[maxMoves], errTooLong}
	}
	assumed := !d.statesVariant && c.Variant == nil
	if n := len(board.WinningLine()); assumed && g.Rules.WinLength == 5 && n > 5 {
		notes = append(notes, fmt.Sprintf("The record does not specify a variant, so freestyle was assumed, "+
			"in which %d in a row wins. Use --variant to choose another variant.", n))
	}

	onBoard := resultOn(board)
	if onBoard.Outcome == match.Undecided && g.Illegal == nil {
		g.Result.Outcome = cmp.Or(g.Result.Outcome, d.likelyOutcome)
	}
	switch {
	case onBoard.Outcome != match.Undecided:
		if g.Result.Outcome != match.Undecided && g.Result.Outcome != onBoard.Outcome {
			notes = append(notes, "The recorded result does not match the moves, so it is ignored.")
		}
		g.Result = onBoard
		g.Illegal = nil
		g.Opening = min(g.Opening, len(g.Moves)-1)
	case g.Illegal != nil && g.Result.Outcome == match.Undecided, g.Illegal != nil && g.Result == match.Result{Outcome: winnerAfter(g)}:
		g.Result = match.Result{Outcome: winnerAfter(g), Reason: match.IllegalMove}
	case g.Result.Reason == match.Line || g.Result.Reason == match.BoardFull || g.Result.Reason == 0 && g.Illegal == nil:
		g.Result.Reason = 0
		exactly := map[engine.Variant]string{engine.Exact: "exactly "}[g.Rules.Variant]
		notes = append(notes, fmt.Sprintf("The record ends before either side has %s%d in a row.", exactly, g.Rules.WinLength))
	}
	g.Opening = min(g.Opening, len(g.Moves))
	g.Note = strings.Join(notes, " ")
	return g, nil
}

// newBoard returns a game's empty board, if all its terms are ones that a game could have.
func newBoard(g Game) (*engine.Game, error) {
	if err := g.Rules.ValidateRecorded(engine.MaxSize); err != nil {
		return nil, err
	}
	switch {
	case g.Opening < 0:
		return nil, fmt.Errorf("the number of opening moves must be 0 or more, not %d", g.Opening)
	case g.Rules.Size > bot.MaxSize && (g.X.Computer != 0 || g.O.Computer != 0):
		return nil, bot.ErrTooLarge
	}
	return engine.New(g.Rules.Board())
}

func resultOn(board *engine.Game) match.Result {
	return map[engine.Status]match.Result{
		engine.XWon: {Outcome: match.XWon, Reason: match.Line},
		engine.OWon: {Outcome: match.OWon, Reason: match.Line},
		engine.Draw: {Outcome: match.Drawn, Reason: match.BoardFull},
	}[board.Status()]
}

// winnerAfter returns the outcome if the next move of a game is illegal.
func winnerAfter(g Game) match.Outcome { return match.WonBy(match.Mover(len(g.Moves)).Opponent()) }

// oneLine makes a name safe for the formats in which a line's end ends a field.
func oneLine(text string) string {
	return strings.TrimSpace(strings.Map(func(c rune) rune {
		if names.Unsafe(c) {
			return ' '
		}
		return c
	}, text))
}
