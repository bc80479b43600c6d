package load

import (
	"fmt"

	"github.com/tictactoe/tictactoe/engine"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

// drawnGame returns moves that fill the board without completing any row, column or diagonal.
// The size must be at least 3.
func drawnGame(size int) (moves []engine.Cell) {
	// A checkerboard pattern has both marks in every row and column, but only one mark on each diagonal.
	// Making the first row a copy of the second row puts both marks on the diagonals too.
	var cellsOfSide [2][]engine.Cell // Side 0 is X, and side 1 is O.
	for row := range size {
		for col := range size {
			side := (max(row, 1) + col + size) % 2 // Adding size gives X the extra cell when the size is odd.
			cellsOfSide[side] = append(cellsOfSide[side], engine.Cell{Row: row, Col: col})
		}
	}
	for i := range size * size {
		moves = append(moves, cellsOfSide[i%2][i/2]) // The sides alternate.
	}
	return moves
}

// checkState returns an error unless g is the expected state after the first n moves of script.
func checkState(g *pb.Game, script []engine.Cell, n int) error {
	mark := byte('X')
	if n%2 == 0 {
		mark = 'O'
	}
	want := pb.GameStatus_GAME_STATUS_IN_PROGRESS
	if n == len(script) {
		want = pb.GameStatus_GAME_STATUS_DRAW
	}
	cell := script[n-1]
	rows := g.GetRows()
	marked := cell.Row < len(rows) && cell.Col < len(rows[cell.Row]) && rows[cell.Row][cell.Col] == mark
	if !marked || int(g.GetMoveCount()) != n || g.GetStatus() != want {
		return fmt.Errorf("the server sent an unexpected game state after move %d: %v", n, g)
	}
	return nil
}
