package search

// A pattern classifies the line that a stone on an empty cell would make in one direction. The names come from
// gomoku but apply to any win length: a five wins, a four is one stone short of winning, and a three is two short.
type pattern uint8

// The patterns, from weakest to strongest. One more stone can turn an open pattern into the next open
// pattern, for example an open two into an open three.
const (
	dead     pattern = iota // There is not enough space for a winning line.
	overline                // The line is too long to win.
	one
	openOne
	two
	openTwo   // Can become an open three in one or two ways.
	wideTwo   // Can become an open three in three ways.
	widestTwo // Can become an open three in four or more ways.
	three
	openThree // Can become an open four in one way.
	wideThree // Can become an open four in two or more ways.
	four
	openFour // Can become a five in two ways.
	twoFours // Can also become a five in two ways, but renju counts it as a double four.
	five

	patternBits = 4
	patterns    = 1 << patternBits
)

// A stone is the content of a cell from one side's point of view. Its value is also the cell's digit in the key
// that is used to look up a line's pattern (see lookupTables).
type stone uint8

const (
	empty stone = iota
	own
	blocked
)

// lineRules are the rules that apply to one side's lines.
type lineRules struct {
	winLength int
	// exact is true if a line longer than winLength does not win. renju is true if the side also has forbidden moves.
	exact, renju bool
}

// reach returns the number of cells on each side of a cell that can affect its pattern.
func (r lineRules) reach() int {
	if r.exact {
		return r.winLength
	}
	return r.winLength - 1
}

// classify returns the pattern of a line. with(i) must return the pattern that the line would have with an
// additional stone on the empty cell i.
func (r lineRules) classify(line []stone, with func(i int) pattern) pattern {
	length := runLength(line)
	switch {
	case length == r.winLength, length > r.winLength && !r.exact:
		return five
	case length > r.winLength:
		return overline
	}
	var ways [patterns]int
	for i, s := range line {
		if s == empty {
			ways[with(i)]++
		}
	}
	waysToOpenThree := ways[openThree] + ways[wideThree]
	switch {
	case ways[five] > 1 && r.renju && length < r.winLength-1:
		return twoFours
	case ways[five] > 1:
		return openFour
	case ways[five] > 0:
		return four
	case ways[openFour] > 1:
		return wideThree
	case ways[openFour] > 0:
		return openThree
	case ways[four]+ways[twoFours] > 0:
		return three
	case waysToOpenThree > 0:
		return openTwo + pattern(min(max(waysToOpenThree-2, 0), 2))
	case ways[three] > 0:
		return two
	case ways[openTwo]+ways[wideTwo]+ways[widestTwo] > 0:
		return openOne
	case ways[two]+ways[openOne]+ways[one] > 0:
		return one
	default:
		return dead
	}
}

// runLength returns the number of consecutive own stones through the middle of a line.
func runLength(line []stone) int {
	first, last := len(line)/2, len(line)/2
	for first > 0 && line[first-1] == own {
		first--
	}
	for last < len(line)-1 && line[last+1] == own {
		last++
	}
	return last - first + 1
}

// scan returns the pattern of a line that is too long for a lookup table, by sliding a window of winLength cells
// along it. Fives and fours are classified exactly. Weaker patterns are approximated from the largest number of
// stones in a window that could still win, and a three is never classified as open.
func (r lineRules) scan(line []stone) pattern {
	middle, k := len(line)/2, r.winLength
	var counts [3]int
	// gaps is the sum of the indexes of the window's empty cells. If there is only one, gaps is its index.
	gaps, most, firstWay, ways := 0, 0, -1, 0
	for last := middle - k + 1; last < middle+k; last++ {
		counts[line[last]]++
		if line[last] == empty {
			gaps += last
		}
		first := last - k + 1
		if last < middle {
			continue
		}
		if counts[blocked] == 0 && (!r.exact || line[first-1] != own && line[last+1] != own) {
			most = max(most, counts[own])
			if counts[empty] == 1 && gaps != firstWay {
				firstWay = gaps
				ways++
			}
		}
		counts[line[first]]--
		if line[first] == empty {
			gaps -= first
		}
	}
	switch {
	case most == k:
		return five
	case ways > 1:
		return openFour
	case ways > 0:
		return four
	case most == k-2:
		return three
	default:
		return [...]pattern{dead, one, two, openTwo, wideTwo, widestTwo}[min(most, 5)]
	}
}
