package tournament

import "time"

// A Format determines how entrants are paired.
type Format int

// Formats. The numbers are stored in the database and match the API's TournamentFormat, so they must not change.
const (
	RoundRobin Format = 1
	Swiss      Format = 2
	Gauntlet   Format = 3
	Ladder     Format = 4
)

var schedulers = map[Format]scheduler{RoundRobin: roundRobin{}, Swiss: swiss{}, Gauntlet: gauntlet{}, Ladder: ladder{}}

// A scheduler implements all the behavior that depends on a tournament's format.
type scheduler interface {
	gameKeeper

	// isOpenEnded reports whether the tournament runs until its organizer ends it, with entrants who come and go.
	isOpenEnded() bool
	// hasRoundCount reports whether Settings.Rounds and Progress.Rounds apply.
	hasRoundCount() bool
	// rounds returns the maximum number of rounds for the given number of entrants.
	rounds(s Settings, entrants int) int
	// pairingCount returns the total number of pairings for two or more entrants, assuming that nobody leaves.
	pairingCount(s Settings, entrants int) int
	// computerGames returns the maximum number of games that the computer plays. The number of entrants includes the
	// computer's own entries.
	computerGames(s Settings, entrants int) int
	// expectedGames returns the expected total number of games in a tournament that has started but not finished.
	expectedGames(c counts) int
	// remainingRounds returns the number of planned rounds that have not been paired.
	remainingRounds(c counts) int
	// pauseDelaysGames reports whether the games of a paused entrant's existing pairings wait. If they do not, a pause
	// only keeps the entrant out of new pairings.
	pauseDelaysGames() bool
	// hasComparisons reports whether the first entrant is in every pairing.
	hasComparisons(entrants int) bool
	// rankingScore returns the value by which an entrant is ranked, before the tiebreak.
	rankingScore(Standing) float64

	// checkStart returns an error if an entrant whom the format requires is missing.
	checkStart(t *Tournament) error
	// fixedPairs returns, for each round, the pairs that are known at the start. They are not stored in any event.
	// first is the index of the first entrant.
	fixedPairs(entrants, first int) [][][2]int
	// addLateEntrant schedules the games of the last entrant in t.entrants, who has joined after the start.
	addLateEntrant(t *Tournament)
	// countLateEntrant updates c in the same way as addLateEntrant updates t. c does not include the entrant yet.
	countLateEntrant(c *counts)
	// outlook returns what follows the current round, which must be over.
	outlook(t *Tournament) outlook
	// nextRound returns the round to open. The outlook must be roundReady.
	nextRound(t *Tournament) Round
	// unpairedRounds returns the byes and the missed rounds, in round order.
	unpairedRounds(t *Tournament) []unpairedRound
	// closeEvent returns the event that ends a tournament with the given status.
	closeEvent(status Status) *Event
	// tieBreaks returns each entrant's tiebreak score. The argument scores and the result are ordered like t.entrants.
	tieBreaks(t *Tournament, scores []Standing) []float64
}

// A gameKeeper is the part of a scheduler that starts games and keeps their results.
type gameKeeper interface {
	// planGames returns an event that starts up to limit games, or nil if no game can start now.
	planGames(t *Tournament, c Conditions, limit int) *Event
	// seat returns the seating of each game. It must be called before their GamesStarted event is applied.
	seat(t *Tournament, games []Game) []seating
	// startGames and record apply a GamesStarted event and a GamesEnded event.
	startGames(t *Tournament, e Event) error
	record(t *Tournament, e Event) error
	// endGames returns the GamesEnded event for the results of games that are in progress.
	endGames(t *Tournament, results []Result, now time.Time) Event
	// pairedGames returns the number of games that have been played or forfeited, or are certain to be.
	pairedGames(c counts) int
	// addResults adds each entrant's results to scores, which is ordered like t.entrants.
	addResults(t *Tournament, scores []Standing)
}

// An outlook tells what follows a round that is over.
type outlook int

const (
	noRoundLeft outlook = iota
	roundReady
	// waitsForPaused means that more games are possible, but only after a paused entrant has been resumed.
	waitsForPaused
	// catchingUp means that no round can start, but games that a pause delayed are still being played.
	catchingUp
)

// An unpairedRound is a round in which an entrant had no opponent. entrant is an index in Tournament.entrants.
type unpairedRound struct{ round, entrant int }

// Supported reports whether this release supports the format.
func (f Format) Supported() bool { return schedulers[f] != nil }

// HasRoundCount reports whether the format lets the organizer choose the number of rounds.
func (s Settings) HasRoundCount() bool { return s.scheduler().hasRoundCount() }

// IsLadder reports whether the tournament is a ladder.
func (s Settings) IsLadder() bool { return s.Format == Ladder }

// OpeningsNeeded returns how many openings a tournament on a server can use. A ladder can use as many as it can hold,
// because each of its pairings starts at a different place in the list.
func (s Settings) OpeningsNeeded() int {
	if s.scheduler().isOpenEnded() {
		return MaxOpenings
	}
	return min((s.GamesPerPairing+1)/2, MaxOpenings)
}

// fixRounds replaces a default number of rounds with its value, so that late entries do not change it.
func (s *Settings) fixRounds(entrants int) {
	if s.HasRoundCount() {
		s.Rounds = s.scheduler().rounds(*s, entrants)
	}
}

// scheduler returns the scheduler for the format. If the format is unknown, it falls back to a round robin. That
// happens only for a tournament without a valid first event, which has no entrants to schedule.
func (s Settings) scheduler() scheduler {
	if !s.Format.Supported() {
		return roundRobin{}
	}
	return schedulers[s.Format]
}

// GameCount returns the total number of games for the given number of entrants, assuming that nobody leaves.
func (s Settings) GameCount(entrants int) int {
	if entrants < 2 {
		return 0
	}
	return s.scheduler().pairingCount(s, entrants) * s.GamesPerPairing
}

// ComputerGames returns the maximum number of games that the computer plays. The number of entrants includes the
// computer's own entries.
func (s Settings) ComputerGames(entrants int) int { return s.scheduler().computerGames(s, entrants) }
