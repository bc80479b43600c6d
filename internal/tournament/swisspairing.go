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
	// missedLastRound is true if the entrant had neither an opponent nor the bye in the latest round.
	missedLastRound bool
	paused          bool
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

// roundIsPossible reports whether the contenders can be paired without a repeated pairing or a second bye.
func roundIsPossible(contenders []contender) bool {
	return len(contenders) >= 2 && matchContenders(contenders, 0) != nil
}

func withoutPaused(contenders []contender) []contender {
	return slices.DeleteFunc(slices.Clone(contenders), func(c contender) bool { return c.paused })
}

// pairSwiss returns the pairs and the bye of the next round, which must be possible according to roundIsPossible.
func (t *Tournament) pairSwiss() (pairs [][2]int, bye *int) {
	contenders := withoutPaused(t.contenders())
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
	if dummy := len(contenders); dummy%2 == 1 {
		bye = &contenders[m.fix(dummy, byeCandidates(contenders))].entrant
	}
	// Starting from the top, each entrant gets the most suitable opponent that still allows all remaining entrants to
	// be paired.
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

// byeCandidates returns the indexes of the contenders in the order in which they are considered for the bye, which is
// from the lowest rank upward. Entrants who missed the last round come last, so that a player who has just arrived does
// not sit out again.
func byeCandidates(contenders []contender) []int {
	var present, absent []int
	for i, c := range slices.Backward(contenders) {
		if c.missedLastRound {
			absent = append(absent, i)
		} else {
			present = append(present, i)
		}
	}
	return append(present, absent...)
}

// contenders returns the entrants who have not withdrawn, in descending order of points.
func (t *Tournament) contenders() []contender {
	contenders := make([]contender, len(t.entrants))
	for i, standing := range t.scores() {
		contenders[i] = contender{
			entrant: i, points: standing.Points, met: map[int]bool{}, hadBye: t.entrants[i].byeRound != 0,
			missedLastRound: !standing.HasOpponent && !standing.HasBye, paused: standing.Paused,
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
