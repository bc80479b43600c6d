package play

import (
	"sync"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/match"
)

var statuses = map[match.Outcome]client.Status{
	match.Undecided: client.StatusInProgress,
	match.XWon:      client.StatusXWon,
	match.OWon:      client.StatusOWon,
	match.Drawn:     client.StatusDraw,
	match.Cancelled: client.StatusCancelled,
}

// steps turns the snapshots of one game into positions.
type steps struct {
	positions []Position
	// played maps each cell to the snapshot in which it was marked. All the positions
	// share it, so that one takes no memory for its board.
	played sync.Map
}

// add appends the next snapshot, with the Side and Both of viewer, and returns it.
func (st *steps) add(s *match.Snapshot, viewer Position) Position {
	if s.MoveCount > 0 {
		st.played.LoadOrStore(s.LastMove.Cell, s)
	}
	p := viewer
	p.Game = client.Game{
		Version: s.Version, Rules: client.Rules(s.Setup.Rules), X: client.Player(*s.Seats.X), O: client.Player(*s.Seats.O),
		Turn: s.Turn(), MoveCount: s.MoveCount, LastMove: s.LastMove, WinningLine: s.WinningLine,
		Status: statuses[s.Result.Outcome], Ending: client.Ending(s.Result.Reason), Winner: s.Result.Outcome.Winner(),
	}
	p.At = func(c engine.Cell) engine.Mark {
		if marked, ok := st.played.Load(c); ok && marked.(*match.Snapshot).Version <= s.Version {
			return marked.(*match.Snapshot).LastMove.Mark
		}
		return engine.None
	}
	st.positions = append(st.positions, p)
	return p
}
