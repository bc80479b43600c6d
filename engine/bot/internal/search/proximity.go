package search

const (
	// nearDistance is the greatest distance at which Position.proximity treats a cell as near a move.
	nearDistance = 4
	// proximities is the number of possible results of Position.proximity.
	proximities = 2 * (nearDistance + 1)
)

// proximity encodes where c is relative to the move made pliesAgo plies ago. The result is twice the Chebyshev
// distance, plus one if both are on the same row, column or diagonal. It is 0 if the distance exceeds
// nearDistance or there is no such move.
func (p *Position) proximity(c cell, pliesAgo int) int {
	return int(p.proximitiesTo(pliesAgo)[c])
}

// proximitiesTo returns the proximity of every cell to the move made pliesAgo plies ago.
func (p *Position) proximitiesTo(pliesAgo int) []uint8 {
	if len(p.history) < pliesAgo {
		return p.proximities[2*len(p.cells):]
	}
	return p.proximities[len(p.cells)-int(p.history[len(p.history)-pliesAgo].cell):]
}

// proximityTable returns the proximities to a move on a board with the given number of cells. Its index is that number
// plus the offset from the move. The last third of the table is all zeros.
func proximityTable(cells, stride int) []uint8 {
	table := make([]uint8, 3*cells)
	for row := -nearDistance; row <= nearDistance; row++ {
		for col := -nearDistance; col <= nearDistance; col++ {
			proximity := 2 * max(row, -row, col, -col)
			if row == col || row == -col || row == 0 || col == 0 {
				proximity++
			}
			table[cells+row*stride+col] = uint8(proximity)
		}
	}
	return table
}
