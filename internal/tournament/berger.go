package tournament

// berger returns the pairs of each round of a round robin according to the Berger tables, but with entrants numbered
// from 0. If the number of entrants is odd, a dummy entrant is added last, and its opponent in each round has a bye.
func berger(entrants int) (rounds [][][2]int) {
	n := entrants + entrants%2
	last := n - 1 // The last entrant stays fixed while the others rotate (the circle method).
	for round := range last {
		var pairs [][2]int
		pivot := round * n / 2 % last // The opponent of the last entrant in this round.
		switch {
		case last == entrants: // The last entrant is the dummy, so the pivot has a bye.
		case round%2 == 0:
			pairs = append(pairs, [2]int{pivot, last})
		default:
			pairs = append(pairs, [2]int{last, pivot})
		}
		for step := 1; step < n/2; step++ {
			pairs = append(pairs, [2]int{(pivot + step) % last, (pivot - step + last) % last})
		}
		rounds = append(rounds, pairs)
	}
	return rounds
}

// bergerRound returns the zero-based round in which two entrants meet in Berger tables with the given number of rounds.
func bergerRound(pair [2]int, rounds int) int {
	low, high := min(pair[0], pair[1]), max(pair[0], pair[1])
	if high == rounds { // This is the entrant who stays fixed.
		return 2 * low % rounds
	}
	return (low + high) % rounds
}
