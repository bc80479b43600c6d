package client

import (
	"errors"
	"slices"

	"github.com/tictactoe/tictactoe/engine"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

// ErrMovesUnknown means that a snapshot does not include its Moves.
var ErrMovesUnknown = errors.New("the order of the moves is unknown: the snapshot is not from Play, Watch or History")

// Position returns the game as an [engine.Game], for use with packages engine and engine/bot, with its moves in the
// order of play. It does not call the server, and the caller may modify the result. It fails with [ErrMovesUnknown]
// if g.Moves is missing.
//
// The result reflects only the board, so its status is still in progress after a resignation, a timeout or an
// agreed draw.
func (g Game) Position() (*engine.Game, error) {
	if len(g.Moves) != g.MoveCount {
		return nil, ErrMovesUnknown
	}
	rules := engine.Rules{Size: g.Rules.Size, WinLength: g.Rules.WinLength, Variant: g.Rules.Variant}
	position, err := engine.New(rules)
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

// setMoves sets g.Moves from the known moves of another version of the game, which can lack g's last move or
// include later moves. It reports whether the moves match g's board. If they do not, g is unchanged.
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

// fromReply converts the game in the response to Move or AcceptDraw. earlier is the snapshot that was passed to that
// call. If it includes its Moves, so does the result.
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
