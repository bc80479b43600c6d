package load

import "github.com/tictactoe/tictactoe/engine"

// drawnGame returns moves that fill a board of 3 or more without a whole row,
// column or diagonal.
func drawnGame(size int) (moves []engine.Cell) {
	// A chessboard mixes its rows and columns but not its diagonals, which
	// making the first row like the second mends.
	var cells [2][]engine.Cell
	for row := range size {
		for col := range size {
			side := (max(row, 1) + col) % 2
			cells[side] = append(cells[side], engine.Cell{Row: row, Col: col})
		}
	}
	if len(cells[0]) < len(cells[1]) {
		cells[0], cells[1] = cells[1], cells[0]
	}
	for i := range size * size {
		moves = append(moves, cells[i%2][i/2])
	}
	return moves
}
