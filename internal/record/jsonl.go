package record

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/notation"
)

// A jsonGame is one line of a JSON Lines file. A cell is written as [row, column], both counted from 0.
type jsonGame struct {
	ID            string    `json:"id,omitempty"`
	Started       time.Time `json:"started,omitzero"`
	Tournament    string    `json:"tournament,omitempty"`
	Round         int       `json:"round,omitempty"`
	X             string    `json:"x,omitempty"`
	O             string    `json:"o,omitempty"`
	XComputer     string    `json:"x_computer,omitempty"`
	OComputer     string    `json:"o_computer,omitempty"`
	Size          int       `json:"size"`
	WinLength     int       `json:"win_length"`
	Variant       string    `json:"variant,omitempty"`
	MoveTimeoutMs float64   `json:"move_timeout_ms,omitempty"`
	ClockMs       float64   `json:"clock_ms,omitempty"`
	IncrementMs   float64   `json:"increment_ms,omitempty"`
	Strict        bool      `json:"strict,omitempty"`
	OpeningRule   string    `json:"opening_rule,omitempty"`
	Opener        string    `json:"opener,omitempty"`
	OpeningSteps  []string  `json:"opening_steps,omitempty"`
	StepTimesMs   []float64 `json:"step_times_ms,omitempty"`
	Winner        string    `json:"winner,omitempty"`
	Cancelled     bool      `json:"cancelled,omitempty"`
	Reason        string    `json:"reason,omitempty"`
	PlayedResult  string    `json:"played_result,omitempty"`
	PlayedReason  string    `json:"played_reason,omitempty"`
	Opening       int       `json:"opening_move_count,omitempty"`
	Moves         [][]int   `json:"moves"`
	TimesMs       []float64 `json:"times_ms,omitempty"`
	IllegalMove   []int     `json:"illegal_move,omitempty"`
}

func writeJSONL(out *bytes.Buffer, games []Game, _ notation.Style) error {
	inMs := func(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }
	for _, g := range games {
		j := jsonGame{
			ID: g.ID, Started: g.Started, Tournament: g.Tournament, Round: g.Round,
			X: g.X.Name, O: g.O.Name, XComputer: levels[g.X.Computer], OComputer: levels[g.O.Computer],
			Size: g.Rules.Size, WinLength: g.Rules.WinLength, Variant: variants[g.Rules.Variant],
			Strict: g.Rules.Strict, MoveTimeoutMs: inMs(g.Rules.MoveTimeout),
			ClockMs: inMs(g.Rules.Clock.Initial), IncrementMs: inMs(g.Rules.Clock.Increment),
			Cancelled: g.counted() == match.Canceled, Reason: g.countedReason(),
			Opening: g.OpeningMoveCount, Moves: [][]int{},
		}
		if !j.Cancelled {
			j.Winner = outcomes[g.counted()]
		}
		j.PlayedResult, j.PlayedReason = g.played()
		swap2 := g.swap2Fields()
		j.OpeningRule, j.Opener, j.OpeningSteps = swap2.rule, swap2.opener, swap2.steps
		for _, took := range swap2.times {
			j.StepTimesMs = append(j.StepTimesMs, inMs(took))
		}
		for _, move := range g.Moves {
			j.Moves = append(j.Moves, []int{move.Cell.Row, move.Cell.Col})
			j.TimesMs = append(j.TimesMs, inMs(move.Took))
		}
		if g.Illegal != nil {
			j.IllegalMove = []int{g.Illegal.Row, g.Illegal.Col}
		}
		if err := json.NewEncoder(out).Encode(j); err != nil {
			return err
		}
	}
	return nil
}

// parseJSON parses a sequence of JSON objects. An object can span several lines, or share a line with other objects.
func parseJSON(text string, _ ReadOptions, add func(draft) error) error {
	decoder := json.NewDecoder(strings.NewReader(text))
	line, counted := 1, 0
	for {
		start := len(text) - len(strings.TrimLeft(text[decoder.InputOffset():], " \t\n"))
		line += strings.Count(text[counted:start], "\n")
		counted = start
		var object json.RawMessage
		err := decoder.Decode(&object)
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case errors.Is(err, io.ErrUnexpectedEOF):
			return errorAt(line, "the game that starts here is incomplete: the file might be truncated")
		case err != nil:
			return errorAt(line, "the game that starts here is not valid JSON: %w", err)
		}
		d, err := decodeGame(object)
		if err != nil {
			return &Error{line, err}
		}
		d.line = line
		d.moveLines = slices.Repeat([]int{line}, len(d.Moves))
		if err := add(d); err != nil {
			return err
		}
	}
}

// decodeGame parses a JSON object that is either a jsonGame or a GetStatus response.
func decodeGame(object []byte) (draft, error) {
	// Decoded values take far more memory than their text, so estimate their number before decoding.
	const valuesPerMove = 5
	if bytes.Count(object, []byte(",")) > valuesPerMove*maxMoves {
		return draft{}, errTooLong
	} else if len(object) > maxGameSize {
		return draft{}, errGameTooLarge
	}
	var fields map[string]json.RawMessage
	switch err := json.Unmarshal(object, &fields); {
	case err != nil:
		return draft{}, errors.New("a game must be a JSON object")
	case fields["size"] == nil && fields["game"] != nil:
		g, err := decodeStatus(object)
		return draft{Game: g, hasVariant: true}, err
	case fields["size"] == nil || fields["moves"] == nil:
		return draft{}, errors.New(`a game must have the fields "size" and "moves"`)
	}
	var j jsonGame
	err := json.Unmarshal(object, &j)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return draft{}, fmt.Errorf("invalid value for %q: unexpected %.30s", wrong.Field, wrong.Value)
	} else if err != nil {
		return draft{}, err
	}
	g, err := j.game()
	return draft{Game: g, hasVariant: strings.TrimSpace(j.Variant) != ""}, err
}

func (j jsonGame) game() (Game, error) {
	var firstErr error
	fail := func(err error) { firstErr = cmp.Or(firstErr, err) }
	fromMs := func(ms float64) time.Duration {
		d, err := duration(ms, time.Millisecond)
		fail(err)
		return d
	}
	cell := func(pair []int) engine.Cell {
		if len(pair) != 2 {
			fail(fmt.Errorf("a move must be two numbers, [row, column], but this one has %d", len(pair)))
			return engine.Cell{}
		}
		return engine.Cell{Row: pair[0], Col: pair[1]}
	}
	player := func(name, computer string) match.Player {
		level, known := keyOf(levels, computer)
		if !known {
			fail(fmt.Errorf("the computer's level must be easy, medium, hard or expert, not %.20q", computer))
		}
		return match.Player{Name: name, Computer: level}
	}

	g := Game{
		ID: j.ID, Started: j.Started, Tournament: j.Tournament, Round: j.Round,
		X: player(j.X, j.XComputer), O: player(j.O, j.OComputer), OpeningMoveCount: j.Opening,
	}
	g.Rules = match.Rules{
		Size: j.Size, WinLength: j.WinLength, Strict: j.Strict, MoveTimeout: fromMs(j.MoveTimeoutMs),
		Clock: match.Clock{Initial: fromMs(j.ClockMs), Increment: fromMs(j.IncrementMs)},
	}
	var known bool
	name := strings.ToLower(strings.TrimSpace(j.Variant))
	if g.Rules.Variant, known = keyOf(variants, name); !known && name != "" {
		fail(fmt.Errorf("the variant must be freestyle, exact or renju, not %.20q", j.Variant))
	}
	outcome, known := keyOf(outcomes, strings.ToUpper(strings.TrimSpace(j.Winner)))
	if j.Cancelled {
		outcome = match.Canceled
	} else if !known && j.Winner != "" {
		fail(fmt.Errorf("the winner must be X, O or DRAW, not %.20q", j.Winner))
	}
	g.Result.Outcome = outcome
	// Ignore an unknown reason, because it might come from a newer release.
	g.Result.Reason, _ = keyOf(reasons, strings.ToUpper(strings.TrimSpace(j.Reason)))
	if j.PlayedResult != "" {
		fail(g.restorePlayed(j.PlayedResult, j.PlayedReason))
	}
	swap2 := swap2Fields{rule: j.OpeningRule, opener: j.Opener, steps: j.OpeningSteps}
	for _, ms := range j.StepTimesMs {
		swap2.times = append(swap2.times, fromMs(ms))
	}
	fail(g.restoreSwap2(swap2))
	for i, pair := range j.Moves {
		g.Moves = append(g.Moves, Move{Cell: cell(pair)})
		if i < len(j.TimesMs) {
			g.Moves[i].Took = fromMs(j.TimesMs[i])
		}
	}
	if j.IllegalMove != nil {
		g.Illegal = new(cell(j.IllegalMove))
	}
	return g, firstErr
}
