package game

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/naming"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/notation"
	"github.com/tictactoe/tictactoe/internal/record"
)

// A gameReport holds the fields that 'analyze --json' adds to a game's JSON Lines record.
type gameReport struct {
	Number     int    `json:"game"`
	Note       string `json:"note,omitempty"`
	Error      string `json:"error,omitempty"`
	LosingMove int    `json:"losing_move,omitempty"`
	// Analysis is never nil, so that a script can iterate over it without checking Error first.
	Analysis []moveReport `json:"analysis"`
}

// A moveReport is the analysis of one move.
type moveReport struct {
	Number   int            `json:"move"`
	Mark     string         `json:"mark"`
	Player   string         `json:"player,omitempty"`
	Cell     jsonCell       `json:"cell"`
	CellName string         `json:"cell_name"`
	Opening  bool           `json:"opening,omitempty"`
	Verdict  words.Verdict  `json:"verdict,omitempty"`
	Comment  string         `json:"comment,omitempty"`
	Before   positionReport `json:"before"`
	After    positionReport `json:"after"`
}

// A positionReport has the fields of the API's AnalyzeResponse, with cells and results written as in JSON Lines.
type positionReport struct {
	XShare       float64    `json:"x_share"`
	Proved       string     `json:"proved,omitempty"`
	BestMove     *jsonCell  `json:"best_move,omitempty"`
	BestMoveName string     `json:"best_move_name,omitempty"`
	Line         []jsonCell `json:"line"`
}

// A jsonCell is a row and a column, both counted from 0 at the top left.
type jsonCell [2]int

func toJSONCell(c engine.Cell) jsonCell { return jsonCell{c.Row, c.Col} }

var provedResults = map[engine.Status]string{engine.XWon: "X", engine.OWon: "O", engine.Draw: "DRAW"}

// reportMoves returns a report on each move of a game. The replay must have been analyzed.
func reportMoves(game record.Game, replay *play.Replay, chosen naming.Choice) []moveReport {
	cells := chosen.For(play.ToSDK(game.Rules))
	players := map[engine.Mark]string{engine.X: game.X.Name, engine.O: game.O.Name}
	reports := make([]moveReport, len(game.Moves))
	for i := range reports {
		number := i + 1
		move := replay.Steps[number].LastMove
		reports[i] = moveReport{
			Number: number, Mark: move.Mark.String(), Player: players[play.Placer(game.Swap2, number)],
			Cell: toJSONCell(move.Cell), CellName: cells.Name(move.Cell),
			Opening: number <= game.OpeningMoveCount+game.Swap2.Stones,
			Verdict: words.VerdictOn(replay, number), Comment: words.Mistake(replay, number, chosen),
			Before: reportPosition(replay.Analyses[number-1], cells),
			After:  reportPosition(replay.Analyses[number], cells),
		}
	}
	return reports
}

func reportPosition(a bot.Analysis, cells notation.Notation) positionReport {
	report := positionReport{
		XShare: math.Round(a.XShare*1000) / 1000, Proved: provedResults[a.Proved], Line: []jsonCell{},
	}
	for _, move := range a.Line {
		report.Line = append(report.Line, toJSONCell(move.Cell))
	}
	if len(a.Line) > 0 {
		report.BestMove, report.BestMoveName = &report.Line[0], cells.Name(a.Line[0].Cell)
	}
	return report
}

// encode returns one JSON object with the fields of the game's record and those of the report, and no line break.
// Because it is still a record, every command that reads JSON Lines can load it.
func (r gameReport) encode(game record.Game) (string, error) {
	recorded, err := record.JSONL.Encode([]record.Game{game}, notation.Default)
	if err != nil {
		return "", err
	}
	added, err := json.Marshal(r)
	if err != nil {
		return "", err
	}
	joined := fmt.Sprintf("%s,%s", bytes.TrimSuffix(recorded, []byte("}\n")), bytes.TrimPrefix(added, []byte("{")))
	return words.Sanitize(joined), nil // Package json leaves some control characters in strings unescaped.
}
