package tournament

// berger returns the pairs of each round of a round robin, as the Berger tables have
// them but counting entrants from 0. In an odd field the one who would meet the last number rests.
func berger(entrants int) (rounds [][][2]int) {
	n := entrants + entrants%2
	last := n - 1 // All others go round a circle.
	for round := range last {
		var pairs [][2]int
		pivot := round * n / 2 % last
		switch {
		case last == entrants: // The field is odd, so the pivot rests.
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
