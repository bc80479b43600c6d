package record

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/names"
	"github.com/tictactoe/tictactoe/internal/notation"
)

// A draft is a game as parsed from a file, before its moves have been validated.
type draft struct {
	Game
	// line is the line on which the game starts. moveLines holds the line of each move.
	line      int
	moveLines []int
	// hasVariant is true if the record specifies a variant. It is needed because the zero variant is freestyle.
	hasVariant bool
	// unknownRule is the record's name for its variant, such as the value of SGF's RU property, if this package does
	// not recognize that name.
	unknownRule string
	// likelyOutcome is used if the record has no result and neither the board nor an illegal move decides the game.
	likelyOutcome match.Outcome
	// hasGomokuNotation is true if the file names its cells in that notation, which messages must then use too.
	hasGomokuNotation bool
	// endsAtBadMove is true if an illegal move is not an error, and only ends the record. It is set in a database,
	// where one wrong game must not make all the others unreadable.
	endsAtBadMove bool
	// notes holds the parser's messages for Game.Note.
	notes []string
}

// errTooLong stops the parsing of a game. The moves so far are still validated, so that an earlier error is reported
// first.
var errTooLong = fmt.Errorf("too many moves: the limit is %d per game", maxMoves)

// tooLong reports whether the draft exceeds maxMoves. The parser must then stop and pass on the incomplete draft.
func (d *draft) tooLong() bool { return len(d.Moves) > maxMoves }

func (d *draft) addMove(line int, move Move) {
	d.Moves = append(d.Moves, move)
	d.moveLines = append(d.moveLines, line)
}

// validate replays the draft's moves and returns the resulting game.
func (d draft) validate(o ReadOptions) (Game, error) {
	g := d.Game
	g.ID = oneLine(g.ID)
	g.Tournament = oneLine(g.Tournament)
	g.X.Name = oneLine(g.X.Name)
	g.O.Name = oneLine(g.O.Name)
	g.Rules.WinLength = cmp.Or(g.Rules.WinLength, o.WinLength, defaultWinLength(g.Rules.Size))
	switch {
	case d.hasVariant:
	case o.Variant != nil:
		g.Rules.Variant = *o.Variant
	case d.unknownRule != "":
		return Game{}, errorAt(d.line, "unknown rule %.40q: set --variant to freestyle, exact or renju", d.unknownRule)
	}
	board, err := newBoard(g)
	if err != nil {
		return Game{}, &Error{d.line, err}
	}
	cellNotation := o.Style.On(g.Rules.Size)
	if d.hasGomokuNotation {
		cellNotation.Style = notation.Gomoku
	}
	notes := d.notes
	if strings.ContainsRune(g.X.Name+g.O.Name, unicode.ReplacementChar) {
		notes = append(notes, "A player's name contains characters that could not be decoded.")
	}
	for i, move := range d.Moves {
		err := cellNotation.Restate(board.Play(match.SideOfMove(i), move.Cell), move.Cell)
		if err == nil {
			continue
		}
		g.Moves = d.Moves[:i]
		switch {
		case errors.Is(err, engine.ErrGameOver):
			notes = append(notes, fmt.Sprintf(
				"The game ends at move %d of %d, so the remaining moves are ignored.", i, len(d.Moves)))
		case i == len(d.Moves)-1 && i >= g.Swap2.Stones:
			g.Illegal = &move.Cell
			notes = append(notes, fmt.Sprintf("The last move in the record is illegal: %v.", err))
		case d.endsAtBadMove:
			notes = append(notes, badMoveNote(i, err))
		default:
			return Game{}, errorAt(d.moveLines[i], "move %d: %w", i+1, err)
		}
		break
	}

	if d.tooLong() {
		return Game{}, &Error{d.moveLines[maxMoves], errTooLong}
	}
	assumed := !d.hasVariant && o.Variant == nil
	if n := len(board.WinningLine()); assumed && g.Rules.WinLength == 5 && n > 5 {
		notes = append(notes, fmt.Sprintf("The record does not specify a variant, so freestyle was assumed, "+
			"in which %d in a row wins. Use --variant to choose another variant.", n))
	}
	if note := g.settleResult(board, d.likelyOutcome); note != "" {
		notes = append(notes, note)
	}
	g.OpeningMoveCount = min(g.OpeningMoveCount, len(g.Moves))
	g.Note = strings.Join(notes, " ")
	return g, nil
}

// settleResult reconciles the recorded result with the board after the game's last move, and returns a note for the
// user or "". If the moves end the game, their result overrides the recorded one.
func (g *Game) settleResult(board *engine.Game, likelyOutcome match.Outcome) (note string) {
	onBoard := resultOn(board)
	if onBoard.Outcome == match.Undecided && g.Illegal == nil {
		g.Result.Outcome = cmp.Or(g.Result.Outcome, likelyOutcome)
	}
	if g.Result.Outcome == match.Undecided { // A reason alone would make the game look as if it were over.
		g.Result.Reason = 0
	}
	forfeit := match.WonBy(g.Turn().Opponent())
	// An illegal move decides the game if the record has no result, or if it says that the side that made the illegal
	// move lost, and gives no reason.
	lostByIllegalMove := g.Illegal != nil &&
		(g.Result.Outcome == match.Undecided || g.Result == match.Result{Outcome: forfeit})
	claimsBoardResult := g.Result.Reason == match.Line || g.Result.Reason == match.BoardFull
	switch {
	case onBoard.Outcome != match.Undecided:
		if g.Result.Outcome != match.Undecided && g.Result.Outcome != onBoard.Outcome {
			note = "The recorded result does not match the moves, so it is ignored."
		}
		g.Result = onBoard
		g.Illegal = nil
		g.OpeningMoveCount = min(g.OpeningMoveCount, len(g.Moves)-1)
	case lostByIllegalMove:
		g.Result = match.Result{Outcome: forfeit, Reason: match.IllegalMove}
	case claimsBoardResult, g.Result.Reason == 0 && g.Illegal == nil:
		g.Result.Reason = 0
		length := strconv.Itoa(g.Rules.WinLength)
		if g.Rules.Variant == engine.Exact {
			length = "exactly " + length
		}
		note = "The record ends before either side has " + length + " in a row."
	}
	return note
}

// passNote explains why a record ends after the given number of moves.
func passNote(moves int) string {
	return fmt.Sprintf("After move %d, one side passes and the other moves twice. "+
		"Passing is not supported, so the remaining moves are ignored.", moves)
}

// badMoveNote explains that a record ends after the given number of moves, because the next one has an error.
func badMoveNote(moves int, err error) string {
	return fmt.Sprintf("Move %d and the remaining moves are ignored: %v.", moves+1, err)
}

// newBoard validates the game's settings and returns an empty board for it.
func newBoard(g Game) (*engine.Game, error) {
	if err := g.Rules.ValidateRecorded(engine.MaxSize); err != nil {
		return nil, err
	}
	switch {
	case g.OpeningMoveCount < 0:
		return nil, fmt.Errorf("the number of opening moves must be 0 or more, not %d", g.OpeningMoveCount)
	case g.Rules.Size > bot.MaxSize && (g.X.Computer != 0 || g.O.Computer != 0):
		return nil, bot.ErrTooLarge
	}
	if err := g.checkSwap2(); err != nil {
		return nil, err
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

// oneLine replaces unsafe characters, such as line breaks, with spaces, so that text is safe in line-based formats.
func oneLine(text string) string {
	return strings.TrimSpace(strings.Map(func(c rune) rune {
		if names.Unsafe(c) {
			return ' '
		}
		return c
	}, text))
}
