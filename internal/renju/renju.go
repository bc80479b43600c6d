// Package renju detects the moves that renju forbids for black, the side that moves first.
//
// It uses renju's terms. An overline is six or more stones in a row. A four is a line that one more stone would
// turn into exactly five. A straight four is four in a row that can be extended to exactly five at either end.
// A three is a line that one more stone would turn into a straight four. It is a true three only if that stone
// neither makes five nor is forbidden itself.
package renju

import "slices"

// A Stone is the content of a cell. Blocked means a white stone or a cell outside the board.
type Stone uint8

// The possible contents of a cell.
const (
	Empty Stone = iota
	Black
	Blocked
)

// A Board provides the content of each cell of a position.
type Board interface{ At(row, col int) Stone }

// A Foul is the rule that forbids a move.
type Foul uint8

// The kinds of forbidden move. NoFoul means that the move is legal.
const (
	NoFoul Foul = iota
	Overline
	DoubleFour
	DoubleThree
)

const five = 5

var directions = [...][2]int{{0, 1}, {1, 0}, {1, 1}, {1, -1}}

// A trial is a hypothetical black stone, which is not on the Board.
type trial struct{ row, col int }

// Judge returns the foul that black would commit by playing on the empty cell at row and col, or NoFoul.
func Judge(b Board, row, col int) Foul {
	var buffer [16]trial // This avoids allocation. Real positions need far fewer trials.
	foul, _ := judge(b, append(buffer[:0], trial{row, col}))
	return foul
}

// judge returns the foul that the last stone in trials would commit, with the earlier trials on the board.
// It also reports whether that stone makes exactly five, which wins regardless of any foul.
func judge(b Board, trials []trial) (foul Foul, wins bool) {
	var lines [len(directions)]line
	fours := 0
	for d := range directions {
		lines[d] = lineThrough(b, trials, d)
		switch _, length := lines[d].run(); {
		case length == five:
			return NoFoul, true
		case length > five:
			foul = Overline
		}
		fours += lines[d].fours()
	}
	switch {
	case foul != NoFoul:
		return foul, false
	case fours >= 2:
		return DoubleFour, false
	// Few moves make two threes, so count them cheaply before the recursive check that they are true threes.
	case countThrees(b, trials, &lines, false) >= 2 && countThrees(b, trials, &lines, true) >= 2:
		return DoubleThree, false
	default:
		return NoFoul, false
	}
}

// countThrees counts the threes among lines. If onlyTrue is set, it counts only true threes.
func countThrees(b Board, trials []trial, lines *[len(directions)]line, onlyTrue bool) (threes int) {
	for d, step := range directions {
		l := lines[d]
		if l.fours() > 0 {
			continue
		}
		for _, end := range l.ends() {
			if l[end] != Empty || !l.with(end).isStraightFour() {
				continue
			}
			if onlyTrue {
				next := along(trials, step, end)
				if foul, wins := judge(b, append(trials, next)); wins || foul != NoFoul {
					continue
				}
			}
			threes++
			break
		}
	}
	return threes
}

// A line holds a black stone, at index middle, and the cells on both sides that can affect a five through it.
type line [2*middle + 1]Stone

const middle = five

func lineThrough(b Board, trials []trial, direction int) (l line) {
	for i := range l {
		at := along(trials, directions[direction], i)
		l[i] = b.At(at.row, at.col)
		if slices.Contains(trials, at) {
			l[i] = Black
		}
	}
	return l
}

// along returns the cell at the given index of the line through the last stone in trials.
func along(trials []trial, step [2]int, index int) trial {
	last := trials[len(trials)-1]
	return trial{last.row + (index-middle)*step[0], last.col + (index-middle)*step[1]}
}

func (l line) with(i int) line {
	l[i] = Black
	return l
}

// run returns the first index and the length of the run of consecutive black stones through the middle.
func (l line) run() (first, length int) {
	first, last := middle, middle
	for first > 0 && l[first-1] == Black {
		first--
	}
	for last < len(l)-1 && l[last+1] == Black {
		last++
	}
	return first, last - first + 1
}

// ends returns the indexes just beyond both ends of the run. Only a stone there can extend the run.
func (l line) ends() [2]int {
	first, length := l.run()
	return [2]int{max(0, first-1), min(len(l)-1, first+length)}
}

// waysToFive counts the empty cells on which a stone would extend the run to exactly five.
func (l line) waysToFive() (ways int) {
	for _, end := range l.ends() {
		if _, length := l.with(end).run(); l[end] == Empty && length == five {
			ways++
		}
	}
	return ways
}

func (l line) isStraightFour() bool {
	_, length := l.run()
	return length == five-1 && l.waysToFive() == 2
}

// fours counts the fours through the middle. One line can contain two fours, but a straight four counts as one.
func (l line) fours() int {
	if l.isStraightFour() {
		return 1
	}
	return l.waysToFive()
}
