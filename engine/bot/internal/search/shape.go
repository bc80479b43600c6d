package search

// A shape packs a cell's patterns in all four directions, for one side.
type shape uint16

const (
	directions = 4
	shapes     = 1 << (directions * patternBits)
)

func (s shape) pattern(direction int) pattern {
	return pattern(s >> (direction * patternBits) % patterns)
}

// A shapePair packs a cell's shapes for both sides: side 0's in the low 16 bits, and side 1's in the high.
type shapePair uint32

func (p shapePair) of(s side) shape { return shape(p >> (s & 1 * 16)) }

// count returns the number of directions whose pattern is between weakest and strongest, inclusive.
func (s shape) count(weakest, strongest pattern) (n int) {
	for d := range directions {
		if p := s.pattern(d); p >= weakest && p <= strongest {
			n++
		}
	}
	return n
}

// A threat classifies a shape by how forcing a move on its cell would be.
type threat uint8

// The threats, from weakest to strongest.
const (
	noThreat     threat = iota // The move extends none of the side's lines, or is forbidden.
	minor                      // The move extends a line but is not forcing.
	makesThree                 // An open three. The opponent must block it or make fours.
	twoThrees                  // A double three. The opponent can defend only by making fours.
	makesFour                  // A four. The opponent has exactly one defense.
	fourAndMore                // A four that also prepares a threat in another direction.
	fourAndThree               // A four and an open three.
	unstoppable                // An open four or a double four, which leaves two ways to win.
	makesFive

	threats = 16
)

// A threatPair packs a cell's threats for both sides: side 0's in the low 8 bits, and side 1's in the high.
type threatPair uint16

func pairOf(first, second threat) threatPair { return threatPair(second)<<8 | threatPair(first) }

func (p threatPair) of(s side) threat { return threat(p >> (s & 1 * 8)) }

// threat classifies the shape. It does not detect a forbidden double three, because that depends on the
// rest of the board.
func (s shape) threat(renju bool) threat {
	fours, openThrees := s.count(four, twoFours), s.count(openThree, wideThree)
	switch {
	case s.count(five, five) > 0:
		return makesFive
	case renju && (fours > 1 || s.count(twoFours, twoFours)+s.count(overline, overline) > 0):
		return noThreat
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
		return noThreat
	}
}
