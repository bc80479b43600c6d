package search

import "sync"

// maxTableReach limits a table of patterns to 3¹⁰ keys. Longer lines are classified by lineRules.scan instead.
const maxTableReach = 5

// lookupTables classifies lines and shapes under one set of rules. Each table has room for any 16-bit index, so a
// lookup needs no bounds check.
type lookupTables struct {
	// patterns holds, for each side, the pattern of every line. It is indexed by the line's key, which has one base-3
	// digit for each cell except the middle.
	patterns [2][1 << 16]pattern
	// threats holds, for each side, the threat of every shape.
	threats [2][shapes]threat
}

func (t *lookupTables) threatsOf(shapes shapePair) threatPair {
	return pairOf(t.threats[0][uint16(shapes)], t.threats[1][shapes>>16])
}

// tableCache maps the rules of both sides to a function that builds their tables once.
var tableCache sync.Map

// tablesFor returns the tables for the rules of both sides, whose lines extend reach cells to each side of the middle.
func tablesFor(rules [2]lineRules, reach int) *lookupTables {
	if reach > maxTableReach { // Only the threats are needed, and they are the same for all such rules.
		rules, reach = [2]lineRules{}, 0
	}
	build, _ := tableCache.LoadOrStore(rules, sync.OnceValue(func() *lookupTables {
		t := new(lookupTables)
		for s, r := range rules {
			if s == 1 && r == rules[0] {
				t.patterns[1], t.threats[1] = t.patterns[0], t.threats[0]
				break
			}
			r.classifyAll(t.patterns[s][:keyCount(reach)], reach)
			for made := range shapes {
				t.threats[s][made] = shape(made).threat(r.renju)
			}
		}
		return t
	}))
	return build.(func() *lookupTables)()
}

// classifyAll fills a table with the pattern of each key.
func (r lineRules) classifyAll(table []pattern, reach int) {
	line := make([]stone, 2*reach+1)
	// Adding a stone increases the key, so in descending order the entries that classify needs are already filled.
	for key := len(table) - 1; key >= 0; key-- {
		for i := range line {
			line[i] = stone(key / placeValue(i-reach, reach) % 3)
		}
		line[reach] = own
		table[key] = r.classify(line, func(i int) pattern { return table[key+placeValue(i-reach, reach)] })
	}
}

// keyCount returns the number of keys of lines that extend reach cells to each side.
func keyCount(reach int) int { return placeValue(reach+1, reach) }

// placeValue returns the base-3 place value, in a line's key, of the cell at offset from the middle.
func placeValue(offset, reach int) int {
	if offset > 0 {
		offset--
	}
	value := 1
	for range offset + reach {
		value *= 3
	}
	return value
}
