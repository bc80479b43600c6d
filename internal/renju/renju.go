// Package renju says which moves renju forbids to the side that opens, whom it calls black.
package renju

import "slices"

// A Stone is what a cell holds. A cell off the board is Blocked, as one of white's is.
type Stone uint8

// These are the stones.
const (
	Empty Stone = iota
	Black
	Blocked
)

// A Board is a position.
type Board interface{ At(row, col int) Stone }

// A Foul is the rule that forbids a move.
type Foul uint8

// These are the fouls.
const (
	NoFoul Foul = iota
	Overline
	DoubleFour
	DoubleThree
)

const five = 5

var directions = [...][2]int{{0, 1}, {1, 0}, {1, 1}, {1, -1}}

// A trial is a black stone that is being tried.
type trial struct{ row, col int }

// Judge returns the foul that a black stone on an empty cell would be, if any.
func Judge(b Board, row, col int) Foul {
	var room [16]trial // Real positions need far less, so nothing is allocated.
	foul, _ := judge(b, append(room[:0], trial{row, col}))
	return foul
}

// judge judges the last of some trials. It also reports whether that makes exactly five, which wins whatever else it makes.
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
	// Few moves make two lines that look like threes, so only those are looked into.
	case countThrees(b, trials, &lines, false) >= 2 && countThrees(b, trials, &lines, true) >= 2:
		return DoubleThree, false
	default:
		return NoFoul, false
	}
}

// countThrees counts the lines that one more stone makes into a straight four. In a true
// three that stone is neither a win nor itself forbidden.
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

// A line is the cells to each side of a black stone, as far as they bear on a five through it.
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

// along returns the cell with an index in the line through the last of some trials.
func along(trials []trial, step [2]int, index int) trial {
	last := trials[len(trials)-1]
	return trial{last.row + (index-middle)*step[0], last.col + (index-middle)*step[1]}
}

func (l line) with(i int) line {
	l[i] = Black
	return l
}

// run returns the unbroken black stones through the middle.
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

// ends returns the cells just past the run, which are the only ones that could lengthen it.
func (l line) ends() [2]int {
	first, length := l.run()
	return [2]int{max(0, first-1), min(len(l)-1, first+length)}
}

// waysToFive counts the cells that make the run exactly five.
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

// fours counts the fours through the middle. One line may hold two, but a straight four is one.
func (l line) fours() int {
	if l.isStraightFour() {
		return 1
	}
	return l.waysToFive()
}
