package tournament

import (
	"cmp"
	"slices"
)

const (
	// maxImbalance limits the difference between the numbers of pairings that an entrant starts as X and as O.
	maxImbalance = 2
	// maxStreak limits the number of consecutive pairings that an entrant starts with the same side.
	maxStreak = 2
)

// A sideRule is a bit set that selects among the two limits above. assignSides compares these sets as numbers, so
// limitStreak, which has the higher priority, is the higher bit.
type sideRule int

const (
	limitImbalance sideRule = 1 << iota
	limitStreak
)

// A contender is an entrant who is to be paired in the next round of a Swiss tournament.
type contender struct {
	entrant int
	points  float64
	// imbalance is the number of pairings that the entrant has started as X, minus the number started as O.
	imbalance int
	// streak is the number of consecutive pairings, up to the latest, that the entrant has started with the same side.
	// It is positive for X and negative for O.
	streak int
	met    map[int]bool
	hadBye bool
}

// violatedRules returns the limits that would be exceeded if x started as X against o.
func violatedRules(x, o contender) (rules sideRule) {
	if x.imbalance >= maxImbalance || o.imbalance <= -maxImbalance {
		rules |= limitImbalance
	}
	if x.streak >= maxStreak || o.streak <= -maxStreak {
		rules |= limitStreak
	}
	return rules
}

// assignSides returns the entrant indexes of a and b in the order X, O. If both orders are equally good, a plays X.
func assignSides(a, b contender) [2]int {
	order := cmp.Or(
		cmp.Compare(violatedRules(a, b), violatedRules(b, a)),
		cmp.Compare(a.imbalance, b.imbalance),
		cmp.Compare(a.streak, b.streak),
	)
	if order > 0 {
		a, b = b, a
	}
	return [2]int{a.entrant, b.entrant}
}

// pairSwiss returns the pairs and the bye of the next round. It returns no pairs if the round is impossible without
// pairing two entrants again or giving an entrant a second bye.
func (t *Tournament) pairSwiss() (pairs [][2]int, bye *int) {
	contenders := t.contenders()
	// Try to satisfy both limits on sides, and relax them if the round is impossible otherwise.
	attempts := []sideRule{limitStreak | limitImbalance, limitStreak, limitImbalance, 0}
	if t.Setup.Settings.GamesPerPairing%2 == 0 { // Each entrant then plays X and O equally often in every pairing.
		attempts = []sideRule{0}
	}
	var m *matching
	for _, rules := range attempts {
		if m = matchContenders(contenders, rules); m != nil {
			break
		}
	}
	if m == nil {
		return nil, nil
	}
	// The bye goes to the lowest-ranked entrant who can have it. Then, starting from the top, each entrant gets the
	// most suitable opponent that still allows all remaining entrants to be paired.
	if dummy := len(contenders); dummy%2 == 1 {
		lowestFirst := m.unfixed()
		slices.Reverse(lowestFirst)
		bye = &contenders[m.fix(dummy, lowestFirst)].entrant
	}
	for unfixed := m.unfixed(); len(unfixed) > 0; unfixed = m.unfixed() {
		top, others := contenders[unfixed[0]], unfixed[1:]
		slices.SortStableFunc(others, func(a, b int) int {
			return cmp.Or(
				cmp.Compare(contenders[b].points, contenders[a].points),
				cmp.Compare(top.imbalance*contenders[a].imbalance, top.imbalance*contenders[b].imbalance),
			)
		})
		pairs = append(pairs, assignSides(top, contenders[m.fix(unfixed[0], others)]))
	}
	return pairs, bye
}

// contenders returns the entrants who have not withdrawn, in descending order of points.
func (t *Tournament) contenders() []contender {
	contenders := make([]contender, len(t.entrants))
	for i, standing := range t.scores() {
		contenders[i] = contender{
			entrant: i, points: standing.Points, met: map[int]bool{}, hadBye: t.entrants[i].byeRound != 0,
		}
	}
	for _, p := range t.pairings {
		for side, sign := range []int{1, -1} {
			c := &contenders[p.entrants[side]]
			c.met[p.entrants[1-side]] = true
			if p.started == 0 { // The pairing was forfeited, so neither entrant played a side.
				continue
			}
			if c.streak*sign < 0 {
				c.streak = 0
			}
			c.imbalance += sign
			c.streak += sign
		}
	}
	contenders = slices.DeleteFunc(contenders, func(c contender) bool { return t.entrants[c.entrant].withdrawn })
	slices.SortStableFunc(contenders, func(a, b contender) int { return cmp.Compare(b.points, a.points) })
	return contenders
}

// matchContenders returns a perfect matching of the contenders that satisfies rules, or nil if there is none.
// If the number of contenders is odd, a dummy vertex is added, and the contender who is matched with it has the bye.
func matchContenders(contenders []contender, rules sideRule) *matching {
	return newPerfectMatching(len(contenders)+len(contenders)%2, func(a, b int) bool {
		if max(a, b) == len(contenders) {
			return !contenders[min(a, b)].hadBye
		}
		first, second := contenders[a], contenders[b]
		canTakeSides := violatedRules(first, second)&rules == 0 || violatedRules(second, first)&rules == 0
		return canTakeSides && !first.met[second.entrant]
	})
}
