package load

import "github.com/tictactoe/tictactoe/engine"

// drawnGame returns moves that fill a board of 3 or more without a whole row,
// column or diagonal.
func drawnGame(size int) (moves []engine.Cell) {
	// A chessboard pattern has both marks in every row and column, but not on
	// its diagonals. Making the first row a copy of the second breaks those too.
	var cellsOfSide [2][]engine.Cell // Side 0 is X, and side 1 is O.
	for row := range size {
		for col := range size {
			side := (max(row, 1) + col + size) % 2 // On an odd board, size gives X the extra cell.
			cellsOfSide[side] = append(cellsOfSide[side], engine.Cell{Row: row, Col: col})
		}
	}
	for i := range size * size {
		moves = append(moves, cellsOfSide[i%2][i/2]) // The sides take turns.
	}
	return moves
}
