package tournament

import (
	"cmp"
	"slices"
)

// maxLean is how many more times an entrant may start with one side than with the
// other, unless no round could be paired otherwise.
const maxLean = 2

// A contender is an entrant who is still to be paired in a Swiss.
type contender struct {
	entrant int
	points  float64
	// lean is how many more pairings they have begun as X than as O.
	lean int
	// lastLean is 1 if they began the last as X, and -1 if as O.
	lastLean int
	met      map[int]bool
	hadBye   bool
}

// pairSwiss returns the next round, or no pairs if it cannot be made without a repeat or a second bye.
func (t *Tournament) pairSwiss() (pairs [][2]int, bye *int) {
	field := t.contenders()
	sidesMatter := t.Setup.Settings.GamesPerPairing%2 == 1
	m := matchField(field, sidesMatter)
	if m == nil && sidesMatter {
		m = matchField(field, false)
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
		other := field[m.fix(open[0], others)]
		if cmp.Or(top.lean-other.lean, top.lastLean-other.lastLean) > 0 {
			top, other = other, top
		}
		pairs = append(pairs, [2]int{top.entrant, other.entrant})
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
			c.lean += lean
			c.lastLean = lean
		}
	}
	field = slices.DeleteFunc(field, func(c contender) bool { return t.entrants[c.entrant].withdrawn })
	slices.SortStableFunc(field, func(a, b contender) int { return cmp.Compare(b.points, a.points) })
	return field
}

// matchField returns some pairing of a whole field, or nil if there is none. An odd
// field has one more member, and whoever meets that has the bye.
func matchField(field []contender, boundLean bool) *matching {
	return newPerfectMatching(len(field)+len(field)%2, func(a, b int) bool {
		if max(a, b) == len(field) {
			return !field[min(a, b)].hadBye
		}
		first, second := field[a], field[b]
		clash := min(first.lean, second.lean) >= maxLean || max(first.lean, second.lean) <= -maxLean
		return !first.met[second.entrant] && (!boundLean || !clash)
	})
}
