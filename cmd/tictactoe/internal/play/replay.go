package play

import (
	"cmp"
	"context"
	"time"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/record"
)

// A Replay holds every position of a game, starting with the empty board.
type Replay struct {
	// Steps[n] is the position after n moves, which is also called step n. It includes a choice of side that
	// was made with those stones on the board.
	Steps []Position
	// Mistakes holds the game's mistakes by move number, counting from 1.
	Mistakes map[int]Mistake
	// Analyses holds the computer's analysis of each step. It is nil until Analyze is called.
	Analyses []bot.Analysis
	// Note describes anything unusual about the game's record.
	Note string

	record record.Game
}

// NewReplay returns the replay of a game. For a finished 3×3 game, it also finds the mistakes. It does not do so for
// a game in progress, because that would help the players.
func NewReplay(ctx context.Context, g record.Game) (*Replay, error) {
	m, err := g.Replay(time.Time{})
	if err != nil {
		return nil, err
	}
	r := &Replay{Steps: make([]Position, len(g.Moves)+1), Note: g.Note, record: g}
	list := &moveList{}
	s := m.Snapshot
	for n := len(g.Moves); n >= 0; n-- {
		for s.Version > 1 && s.MoveCount > n {
			s = s.At(s.Version - 1)
		}
		r.Steps[n] = list.position(s, n)
	}
	r.Steps[len(g.Moves)].applyResult(g)
	if g.Rules.Size == 3 && g.Result.Outcome != match.Undecided {
		analyses, err := r.analyzeEach(ctx, bot.Analyzer{}, func(int, int) {})
		r.Mistakes = r.findMistakes(analyses)
		return r, err
	}
	return r, nil
}

// applyResult applies the game's result to the position after the last move. This covers endings that are not moves,
// such as a timeout.
func (p *Position) applyResult(g record.Game) {
	if g.Illegal != nil {
		p.IllegalMove = engine.Move{Mark: p.Turn, Cell: *g.Illegal}
	}
	if g.Result.Reason == match.Timeout && p.ClockRunning {
		loserTime := &p.XTimeLeft
		if p.Turn == engine.O {
			loserTime = &p.OTimeLeft
		}
		*loserTime -= min(*loserTime, cmp.Or(g.Rules.MoveTimeout, *loserTime))
	}
	p.setResult(g.Result)
}

// Last returns the latest position.
func (r *Replay) Last() Position { return r.Steps[len(r.Steps)-1] }
