package record

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/match"
)

// parseSGF parses an SGF collection. It ignores the game type (GM), because programs use different numbers for gomoku.
func parseSGF(text string, _ ReadOptions, add func(draft) error) error {
	s := &sgfScanner{rest: text, line: 1}
	for s.nextGame() {
		g := &sgfGame{draft: draft{line: s.line}}
		g.Rules.Size = gomokuSize
		if err := s.mainLine(g.parseProperty); err != nil && !g.tooLong() {
			return err
		}
		if err := g.placeStones(); err != nil {
			return err
		}
		if outcome, reason, _ := strings.Cut(g.played, " "); outcome != "" {
			if err := g.restorePlayed(outcome, reason); err != nil {
				return errorAt(g.line, "%s: %w", sgfPlayed, err)
			}
		}
		if err := g.restoreSwap2(g.swap2); err != nil {
			return &Error{g.line, err}
		}
		if !g.Rules.Clock.Enabled() {
			g.Rules.Clock = match.Clock{}
		}
		if err := add(g.draft); err != nil {
			return err
		}
	}
	return nil
}

// An sgfGame holds the parser's state for one game.
type sgfGame struct {
	draft
	// stones holds the setup stones from AB and AW, indexed by side, until placeStones converts them to moves.
	stones     [3][]engine.Cell
	stonesLine int
	// moved is true if the current node has a move. A comment in the node then belongs to that move.
	moved bool
	// passed is true if a side has passed since the last move. truncated is true if the remaining moves are ignored.
	passed, truncated bool
	// played is the value of sgfPlayed. It is applied last, because it changes the meaning of RE.
	played string
	swap2  swap2Fields
}

func (g *sgfGame) parseProperty(p property) error {
	var err error
	switch p.name {
	case ";":
		g.moved = false
	case "B", "W":
		if err := g.placeStones(); err != nil {
			return err
		}
		err = g.parseMove(p)
	case "AB", "AW":
		err = g.parseStones(p)
	case "AE":
		err = errors.New("removing stones from the board is not supported")
	case "C":
		g.parseComment(strings.TrimSpace(p.values[0]))
	case sgfOpeningRule, sgfOpener, sgfSteps, sgfStepTimes:
		err = g.parseSwap2(p.name, strings.TrimSpace(p.values[0]))
	default:
		err = g.parseGameInfo(p.name, strings.TrimSpace(p.values[0]))
	}
	if err != nil {
		return errorAt(p.line, "%.20s[%.20s]: %w", p.name, p.values[0], err)
	}
	return nil
}

func sgfSide(name string) engine.Mark {
	if strings.HasSuffix(name, "B") {
		return engine.X
	}
	return engine.O
}

func (g *sgfGame) parseMove(p property) error {
	point := strings.TrimSpace(p.values[0])
	if point == "" || point == "tt" && g.Rules.Size <= 19 {
		g.passed = true
		return nil
	}
	cell, err := readPoint(point)
	outOfTurn := sgfSide(p.name) != match.SideOfMove(len(g.Moves))
	switch {
	case err != nil, g.truncated:
		return err
	case outOfTurn && g.passed:
		g.truncated = true
		g.notes = append(g.notes, passNote(len(g.Moves)))
		return nil
	case outOfTurn:
		return fmt.Errorf("move %d is out of turn: black must move first, and the sides must alternate", len(g.Moves)+1)
	}
	g.addMove(p.line, Move{Cell: cell})
	g.moved, g.passed = true, false
	if g.tooLong() {
		return errTooLong
	}
	return nil
}

func readPoint(point string) (engine.Cell, error) {
	if len(point) == 2 {
		cell := engine.Cell{Col: strings.IndexByte(sgfLetters, point[0]), Row: strings.IndexByte(sgfLetters, point[1])}
		if cell.Row >= 0 && cell.Col >= 0 {
			return cell, nil
		}
	}
	return engine.Cell{}, errors.New("a point must be two letters, such as hh")
}

// parseStones parses the values of an AB or AW property. Each is a point, or a rectangle such as aa:ab.
func (g *sgfGame) parseStones(p property) error {
	if len(g.Moves) > 0 {
		return errors.New("stones can be set up only before the first move")
	}
	side := sgfSide(p.name)
	g.stonesLine = p.line
	for _, value := range p.values {
		first, last, _ := strings.Cut(strings.TrimSpace(value), ":")
		from, err := readPoint(first)
		if err != nil {
			return err
		}
		to, err := readPoint(cmp.Or(last, first))
		if err != nil {
			return err
		}
		for row := from.Row; row <= to.Row; row++ {
			for col := from.Col; col <= to.Col; col++ {
				g.stones[side] = append(g.stones[side], engine.Cell{Row: row, Col: col})
			}
		}
		if len(g.stones[side]) > len(sgfLetters)*len(sgfLetters) {
			return errors.New("too many stones to fit on any board")
		}
	}
	return nil
}

// placeStones converts the setup stones to opening moves.
func (g *sgfGame) placeStones() error {
	black, white := len(g.stones[engine.X]), len(g.stones[engine.O])
	if black != white && black != white+1 {
		return errorAt(g.stonesLine,
			"the setup has %d black and %d white stones: black must have the same number as white, or one more",
			black, white)
	}
	for i := range black + white {
		g.addMove(g.stonesLine, Move{Cell: g.stones[match.SideOfMove(i)][i/2]})
		g.OpeningMoveCount++
	}
	g.stones = [3][]engine.Cell{}
	return nil
}

// parseComment recognizes two kinds of comment on a move: "opening move", and a time such as "120ms". Both this package
// and c-gomoku-cli write them.
func (g *sgfGame) parseComment(text string) {
	if !g.moved {
		return
	}
	if text == openingComment && g.OpeningMoveCount == len(g.Moves)-1 {
		g.OpeningMoveCount++
	} else if number, isTime := strings.CutSuffix(text, "ms"); isTime {
		g.Moves[len(g.Moves)-1].Took, _ = readTime(number, time.Millisecond) // Ignore other text that ends in "ms".
	}
}

var fischer = regexp.MustCompile(`(?i)^([\d.]+) fischer$`)

// parseGameInfo parses a property that describes the whole game. An invalid value is an error only in SZ and in this
// project's private properties. In other properties it is ignored, because real files contain arbitrary text there.
func (g *sgfGame) parseGameInfo(name, value string) (err error) {
	switch name {
	case "SZ":
		width, height, _ := strings.Cut(value, ":")
		if g.Rules.Size, err = strconv.Atoi(width); err != nil || height != "" && height != width {
			return errors.New("the board must be square, and its size must be a number")
		}
	case "RU":
		g.parseRule(value)
	case "GN":
		g.ID = value
	case "RO":
		g.Round, _ = strconv.Atoi(value)
	case sgfTournament:
		g.Tournament = value
	case "PB":
		g.X.Name = value
	case "PW":
		g.O.Name = value
	case "DT":
		g.Started, _ = time.Parse(time.DateOnly, value)
	case "RE":
		g.Result = readResult(value)
	case "TM":
		g.Rules.Clock.Initial, _ = readTime(value, time.Second)
	case "OT":
		if increment := fischer.FindStringSubmatch(value); increment != nil {
			g.Rules.Clock.Increment, _ = readTime(increment[1], time.Second)
		}
	case sgfWinLength:
		if g.Rules.WinLength, err = strconv.Atoi(value); err != nil {
			return errors.New("the win length must be a number")
		}
	case sgfMoveTimeout:
		g.Rules.MoveTimeout, err = readTime(value, time.Second)
	case sgfStrict:
		g.Rules.Strict = true
	case sgfReason:
		g.Result.Reason, _ = keyOf(reasons, value)
	case sgfPlayed:
		g.played = value
	case sgfIllegal:
		g.Illegal = new(engine.Cell)
		if _, err := fmt.Sscanf(value, "%d,%d", &g.Illegal.Row, &g.Illegal.Col); err != nil {
			return errors.New("the illegal move must be written as row,column")
		}
	}
	return err
}

// parseSwap2 parses one of the private properties that describe a Swap2 opening.
func (g *sgfGame) parseSwap2(name, value string) error {
	const longestValue = 200
	if len(value) > longestValue {
		return errors.New("the value is too long")
	}
	switch name {
	case sgfOpeningRule:
		g.swap2.rule = value
	case sgfOpener:
		g.swap2.opener = value
	case sgfSteps:
		g.swap2.steps = strings.Fields(value)
	case sgfStepTimes:
		g.swap2.times = nil
		for number := range strings.FieldsSeq(value) {
			took, err := readTime(number, time.Second)
			if err != nil {
				return err
			}
			g.swap2.times = append(g.swap2.times, took)
		}
	}
	return nil
}

func readResult(text string) (r match.Result) {
	winner, how, _ := strings.Cut(strings.ToUpper(text), "+")
	r.Outcome = map[string]match.Outcome{
		"B": match.XWon, "W": match.OWon, "0": match.Drawn, "DRAW": match.Drawn, "VOID": match.Canceled,
	}[winner]
	if r.Outcome.Winner() != engine.None {
		r.Reason = map[string]match.Reason{
			"R": match.Resignation, "RESIGN": match.Resignation, "T": match.Timeout, "TIME": match.Timeout,
		}[how]
	}
	return r
}
