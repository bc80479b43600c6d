package tournament

import (
	"cmp"
	"slices"
)

const (
	// maxLean is how many more pairings an entrant may start with one side than with the other.
	maxLean = 2
	// maxStreak is how many pairings in a row an entrant may start with the same side.
	maxStreak = 2
)

// A sideRule is a set of those two limits. The streak has the higher bit because it matters more.
type sideRule int

const (
	limitLean sideRule = 1 << iota
	limitStreak
)

// A contender is an entrant who is still to be paired in a Swiss.
type contender struct {
	entrant int
	points  float64
	// lean is how many more pairings they have started as X than as O.
	lean int
	// streak counts their latest pairings with the same side. It is positive for X and negative for O.
	streak int
	met    map[int]bool
	hadBye bool
}

// broken returns the limits that would be passed if x started as X against o.
func broken(x, o contender) (rules sideRule) {
	if x.lean >= maxLean || o.lean <= -maxLean {
		rules |= limitLean
	}
	if x.streak >= maxStreak || o.streak <= -maxStreak {
		rules |= limitStreak
	}
	return rules
}

// assignSides returns two contenders in the order X, O. If nothing else decides, a is X.
func assignSides(a, b contender) [2]int {
	if cmp.Or(cmp.Compare(broken(a, b), broken(b, a)), cmp.Compare(a.lean, b.lean), cmp.Compare(a.streak, b.streak)) > 0 {
		a, b = b, a
	}
	return [2]int{a.entrant, b.entrant}
}

// pairSwiss returns the next round, or no pairs if it cannot be made without a repeat or a second bye.
func (t *Tournament) pairSwiss() (pairs [][2]int, bye *int) {
	field := t.contenders()
	attempts := []sideRule{limitStreak | limitLean, limitStreak, limitLean, 0}
	if t.Setup.Settings.GamesPerPairing%2 == 0 { // Each pairing evens the sides out by itself.
		attempts = []sideRule{0}
	}
	var m *matching
	for _, rules := range attempts {
		if m = matchField(field, rules); m != nil {
			break
		}
	}
	if m == nil {
		return nil, nil
	}
	// The lowest who can rest does. Then each in turn, from the top, gets the most fitting
	// opponent that still leaves a pairing for all the rest.
	if rest := len(field); rest%2 == 1 {
		lowestFirst := m.open()
		slices.Reverse(lowestFirst)
		bye = &field[m.fix(rest, lowestFirst)].entrant
	}
	for open := m.open(); len(open) > 0; open = m.open() {
		top, others := field[open[0]], open[1:]
		slices.SortStableFunc(others, func(a, b int) int {
			return cmp.Or(cmp.Compare(field[b].points, field[a].points), cmp.Compare(top.lean*field[a].lean, top.lean*field[b].lean))
		})
		pairs = append(pairs, assignSides(top, field[m.fix(open[0], others)]))
	}
	return pairs, bye
}

// contenders returns the entrants who have not withdrawn, best first.
func (t *Tournament) contenders() []contender {
	field := make([]contender, len(t.entrants))
	for i, standing := range t.scores() {
		field[i] = contender{entrant: i, points: standing.Points, met: map[int]bool{}, hadBye: t.entrants[i].byeRound != 0}
	}
	for _, p := range t.pairings {
		for side, lean := range []int{1, -1} {
			c := &field[p.entrants[side]]
			c.met[p.entrants[1-side]] = true
			if p.started == 0 { // It was forfeited, so nobody had a side.
				continue
			}
			if c.streak*lean < 0 {
				c.streak = 0
			}
			c.lean += lean
			c.streak += lean
		}
	}
	field = slices.DeleteFunc(field, func(c contender) bool { return t.entrants[c.entrant].withdrawn })
	slices.SortStableFunc(field, func(a, b contender) int { return cmp.Compare(b.points, a.points) })
	return field
}

// matchField returns some pairing of a whole field that keeps to the rules, or nil if there is none.
// An odd field has one more member, and the entrant who meets it has the bye.
func matchField(field []contender, rules sideRule) *matching {
	return newPerfectMatching(len(field)+len(field)%2, func(a, b int) bool {
		if max(a, b) == len(field) {
			return !field[min(a, b)].hadBye
		}
		first, second := field[a], field[b]
		canTakeSides := broken(first, second)&rules == 0 || broken(second, first)&rules == 0
		return canTakeSides && !first.met[second.entrant]
	})
}
