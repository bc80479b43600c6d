package search

import "sync"

// A pattern is what a stone on an empty cell would make along one line. The names are those
// of five in a row: whatever the win length, a four lacks one stone, and a three lacks two.
type pattern uint8

// These are the patterns, the weakest first. An open one can be made into the open one above it.
const (
	dead     pattern = iota // The line has no room for a win.
	overline                // It is too long to win.
	one
	openOne
	two
	openTwo // This and the next two can become open threes in two ways or fewer, three, and more.
	wideTwo
	widestTwo
	three
	openThree // This can become an open four in one way, and the next in more.
	wideThree
	four
	openFour // It has two ways to win.
	twoFours // So has this, but renju does not count it as one four.
	five

	patternBits = 4
	patterns    = 1 << patternBits
)

// A stone is what a cell holds, as one side sees it. It is also the cell's digit in a line's key.
type stone uint8

const (
	empty stone = iota
	own
	blocked
)

// lineRules are the rules for one side's lines.
type lineRules struct {
	winLength int
	// exact says that a longer line does not win, and renju that the side has forbidden moves too.
	exact, renju bool
}

// reach returns how far to each side of a cell its pattern depends on.
func (r lineRules) reach() int {
	if r.exact {
		return r.winLength
	}
	return r.winLength - 1
}

// maxTableReach keeps a table to 3¹⁰ entries. Longer lines are scanned.
const maxTableReach = 5

type tableKey struct {
	rules lineRules
	reach int
}

// lineTables holds a function that returns the table, for each tableKey that has been asked for.
var lineTables sync.Map

// lineTable returns the pattern of every line that reaches some way to each side of a cell.
// A line's key has a digit in base 3 for each cell but the middle.
func lineTable(rules lineRules, reach int) []pattern {
	table, _ := lineTables.LoadOrStore(tableKey{rules, reach}, sync.OnceValue(func() []pattern {
		line := make([]stone, 2*reach+1)
		table := make([]pattern, digitOf(reach+1, reach))
		for key := len(table) - 1; key >= 0; key-- { // A line with one more stone has a higher key, and so is known.
			for i := range line {
				line[i] = stone(key / digitOf(i-reach, reach) % 3)
			}
			line[reach] = own
			table[key] = rules.classify(line, func(i int) pattern { return table[key+digitOf(i-reach, reach)] })
		}
		return table
	}))
	return table.(func() []pattern)()
}

// digitOf returns the place value of the cell at an offset from the middle of a line.
func digitOf(offset, reach int) int {
	if offset > 0 {
		offset--
	}
	value := 1
	for range offset + reach {
		value *= 3
	}
	return value
}

// classify returns the pattern of a line, given what it would be with a stone on each empty cell.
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

// runLength counts the unbroken stones through the middle of a line.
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

// scan returns the pattern of a line that is too long for a table. Fives and fours are
// exact. Below those it goes by the fullest stretch that could still win, and calls no three open.
func (r lineRules) scan(line []stone) pattern {
	middle, k := len(line)/2, r.winLength
	var counts [3]int
	gaps, most, firstWay, ways := 0, 0, -1, 0 // When a stretch has one empty cell, gaps is its place.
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
