package client

import (
	"errors"
	"slices"

	"github.com/tictactoe/tictactoe/engine"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

// ErrMovesUnknown means that a snapshot does not have its Moves.
var ErrMovesUnknown = errors.New("the order of the moves is unknown: " +
	"the snapshot is not from Play, Watch or History, or the server needs an upgrade")

// Position returns the game for packages engine and engine/bot, with its moves in the order of play.
// It makes no call, and the caller may play on the result. It fails with ErrMovesUnknown if g.Moves is missing.
//
// The result knows only the board, so it is still in progress after a resignation, a timeout or an agreed draw.
func (g Game) Position() (*engine.Game, error) {
	if len(g.Moves) != g.MoveCount {
		return nil, ErrMovesUnknown
	}
	position, err := engine.New(engine.Rules{Size: g.Rules.Size, WinLength: g.Rules.WinLength, Variant: g.Rules.Variant})
	if err != nil {
		return nil, err
	}
	for _, move := range g.Moves {
		if err := position.Play(move.Mark, move.Cell); err != nil {
			return nil, err
		}
	}
	return position, nil
}

// setMoves fills in g.Moves from the moves of another version of the game, which may lack the last move
// or have later ones. It reports whether they lead to g's board, and otherwise changes nothing.
func (g *Game) setMoves(known []engine.Move) bool {
	moves := slices.Clone(known[:min(len(known), g.MoveCount)])
	if len(moves) == g.MoveCount-1 {
		moves = append(moves, g.LastMove)
	}
	differs := func(move engine.Move) bool { return g.At(move.Cell) != move.Mark }
	if len(moves) != g.MoveCount || slices.ContainsFunc(moves, differs) {
		return false
	}
	g.Moves = moves
	return true
}

// fromReply converts the reply to an action in an earlier snapshot, whose moves it carries on.
func fromReply(w *pb.Game, earlier Game) Game {
	game := fromGame(w)
	if len(earlier.Moves) == earlier.MoveCount {
		game.setMoves(earlier.Moves)
	}
	return game
}

func fromTurn(turn *pb.Turn) Game {
	game := fromGame(turn.GetGame())
	size, mark := max(1, game.Rules.Size), engine.X
	game.Moves = slices.Grow(game.Moves, len(turn.GetMoves()))
	for _, index := range turn.GetMoves() {
		cell := engine.Cell{Row: int(index) / size, Col: int(index) % size}
		game.Moves = append(game.Moves, engine.Move{Mark: mark, Cell: cell})
		mark = mark.Opponent()
	}
	return game
}
