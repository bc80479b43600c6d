package search

import "sync"

// A shape is the patterns of a cell for one side, in all four directions.
type shape uint16

const (
	directions = 4
	shapes     = 1 << (directions * patternBits)
)

func (s shape) pattern(direction int) pattern {
	return pattern(s >> (direction * patternBits) % patterns)
}

func (s shape) with(direction int, p pattern) shape {
	shift := uint(direction) % directions * patternBits
	return s&^((patterns-1)<<shift) | shape(p)<<shift
}

// count returns how many of a shape's patterns lie from one to another.
func (s shape) count(least, most pattern) (n int) {
	for d := range directions {
		if p := s.pattern(d); p >= least && p <= most {
			n++
		}
	}
	return n
}

// A threat is what a shape comes to.
type threat uint8

// These are the threats, the weakest first.
const (
	idle        threat = iota // The cell is in line with none of the side's stones, or is forbidden.
	minor                     // It builds on a stone.
	makesThree                // The opponent must answer, or make fours.
	twoThrees                 // Only fours can answer.
	makesFour                 // The opponent has one answer.
	fourAndMore               // The same, and it prepares another threat.
	fourAndThree
	unstoppable // It makes two ways to win.
	makesFive

	threats = 16
)

// threatTables holds each shape's threat, for most sides and for one that renju restricts.
var threatTables = sync.OnceValue(func() *[2][shapes]threat {
	var tables [2][shapes]threat
	for s := range shapes {
		tables[0][s] = shape(s).threat(false)
		tables[1][s] = shape(s).threat(true)
	}
	return &tables
})

// threat does not know whether two threes are forbidden, as that takes a look at the board.
func (s shape) threat(renju bool) threat {
	fours, openThrees := s.count(four, twoFours), s.count(openThree, wideThree)
	switch {
	case s.count(five, five) > 0:
		return makesFive
	case renju && (fours > 1 || s.count(twoFours, twoFours)+s.count(overline, overline) > 0):
		return idle
	case fours > 1 || s.count(openFour, twoFours) > 0:
		return unstoppable
	case fours > 0 && openThrees > 0:
		return fourAndThree
	case fours > 0 && s.count(openTwo, three) > 0:
		return fourAndMore
	case fours > 0:
		return makesFour
	case openThrees > 1 && !renju:
		return twoThrees
	case openThrees > 0:
		return makesThree
	case s.count(two, three) > 0:
		return minor
	default:
		return idle
	}
}
