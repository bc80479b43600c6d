package tournament

// A Format says who meets whom.
type Format int

// These are the formats. Their numbers are stored, and are the same in the contract.
const (
	RoundRobin Format = 1
	Swiss      Format = 2
)

var schedulers = map[Format]scheduler{RoundRobin: roundRobin{}, Swiss: swiss{}}

// A scheduler is all that depends on a tournament's format.
type scheduler interface {
	// hasRoundCount reports whether Settings.Rounds and Progress.Rounds apply.
	hasRoundCount() bool
	// rounds returns how many rounds some entrants play at most.
	rounds(s Settings, entrants int) int
	// computerGames returns the most games that the computer plays among some entrants, itself included.
	computerGames(s Settings, entrants int) int
	// expectedGames returns how many games an unfinished tournament will have, once it has started.
	expectedGames(c counts) int

	// fixedPairs returns the pairs of each round that are known at the start. They are in no event.
	fixedPairs(entrants int) [][][2]int
	// nextRound returns the round that follows one that is over, or nil if the tournament is finished.
	nextRound(t *Tournament) *Round
	// closing returns the event that ends a tournament.
	closing(status Status) *Event
	// tieBreaks returns each entrant's tie-break score, given their results in the order of entry.
	tieBreaks(t *Tournament, scores []Standing) []float64
}

// Known reports whether this release has the format.
func (f Format) Known() bool { return schedulers[f] != nil }

// HasRoundCount reports whether the organizer may choose the number of rounds.
func (s Settings) HasRoundCount() bool { return s.scheduler().hasRoundCount() }

// scheduler returns a round robin's for a tournament with no valid first event, which has no entrants either.
func (s Settings) scheduler() scheduler {
	if !s.Format.Known() {
		return roundRobin{}
	}
	return schedulers[s.Format]
}

// GameCount returns how many games some entrants play if none of them leaves.
func (s Settings) GameCount(entrants int) int {
	if entrants < 2 {
		return 0
	}
	return min(s.scheduler().rounds(s, entrants)*(entrants/2), entrants*(entrants-1)/2) * s.GamesPerPairing
}

// ComputerGames returns the most games that the computer plays among some entrants, itself included.
func (s Settings) ComputerGames(entrants int) int { return s.scheduler().computerGames(s, entrants) }
