package tournament

import (
	"slices"

	"github.com/tictactoe/tictactoe/internal/rating"
)

// maxHistory is the maximum number of points that a test keeps for its chart.
const maxHistory = 128

// A TestStatus is the state of an SPRT.
type TestStatus struct {
	rating.SPRT
	Decision rating.Decision
	// History holds the pair counts at evenly spaced points of the test, oldest first. It ends with the current counts.
	History []rating.Pairs
}

// A sequentialTest holds the game pairs that an SPRT has counted. The test counts them in the order in which they were
// scheduled, and waits at a pair that has not ended. So short games get no head start, and the decision does not depend
// on the concurrency or on interruptions.
//
// The tournament has only one pairing, so pair n consists of the games with indexes 2n and 2n+1.
type sequentialTest struct {
	// passed is the number of pairs that were counted in score, or were skipped because a game has no score.
	passed   int
	score    Score
	decision rating.Decision
	// history has the pair counts after every 2^thinned pairs.
	history []rating.Pairs
	thinned int
}

// isTesting reports whether the tournament has an SPRT that can still change.
func (t *Tournament) isTesting() bool {
	return t.Setup.Settings.SPRT != nil && t.test.decision == rating.Undecided && !t.Status.Over()
}

// pairHasEnded reports whether both games of a pair have ended.
func (t *Tournament) pairHasEnded(pair int) bool {
	return 2*pair+1 < len(t.games) && t.games[2*pair].hasEnded() && t.games[2*pair+1].hasEnded()
}

// testedScore returns what a pair that has ended adds to the test. That is nothing if one of its games has no score.
func (t *Tournament) testedScore(pair int) Score {
	if score := t.scoreOfPair(2*pair, 2*pair+1); score.Pairs.Total() == 1 {
		return score
	}
	return Score{}
}

// findDecision continues the test through the pairs that have ended, without changing t. It returns the first decision,
// or nil, and the score at that point.
func (t *Tournament) findDecision() (verdict *Verdict, score Score) {
	sprt, score := t.Setup.Settings.SPRT, t.test.score
	if !t.isTesting() {
		return nil, score
	}
	// Start with the current score, which a ruling might have changed.
	for passed := t.test.passed; ; passed++ {
		if decision := sprt.Decide(score.Pairs); decision != rating.Undecided {
			return &Verdict{Decision: decision, Pairs: passed}, score
		}
		if !t.pairHasEnded(passed) {
			return nil, score
		}
		score.add(t.testedScore(passed), 1)
	}
}

// advanceTest counts the pairs that have ended, until the test has passed limit pairs. It does not look for a decision.
// Next does that before it starts games or ends the tournament, and stores the decision as an event. Reading a log
// therefore computes no likelihoods, and a stored decision does not depend on the release that reads it.
func (t *Tournament) advanceTest(limit int) {
	test := &t.test
	if !t.isTesting() {
		return
	}
	for test.passed < limit && t.pairHasEnded(test.passed) {
		test.score.add(t.testedScore(test.passed), 1)
		test.passed++
		if test.passed%(1<<test.thinned) == 0 {
			test.addHistory()
		}
	}
}

// addHistory adds the current counts to the history. If that fills it, every second point is dropped.
func (test *sequentialTest) addHistory() {
	test.history = append(test.history, test.score.Pairs)
	if len(test.history) < maxHistory {
		return
	}
	for i := range maxHistory / 2 {
		test.history[i] = test.history[2*i+1]
	}
	test.history = test.history[:maxHistory/2]
	test.thinned++
}

func (t *Tournament) applyVerdict(verdict Verdict) error {
	t.advanceTest(verdict.Pairs)
	if t.Setup.Settings.SPRT == nil || t.test.passed != verdict.Pairs || verdict.Decision == rating.Undecided {
		return errInvalidEvent
	}
	t.test.decision = verdict.Decision
	if !t.isEnding() {
		t.finishBecause(BySPRT)
	}
	return nil
}

// tallyInTest adds or subtracts the pair that contains a game, like tally, if the test has already counted that pair.
// After the test has decided or the tournament has ended, rulings do not change the test.
func (t *Tournament) tallyInTest(game, count int) {
	if pair := game / 2; pair < t.test.passed && t.isTesting() {
		t.test.score.add(t.testedScore(pair), count)
	}
}

// testStatus returns the score and the state of the test. It includes the pairs that have ended since the test last
// advanced, and the decision that the next event is going to store.
func (t *Tournament) testStatus() (Score, *TestStatus) {
	status := &TestStatus{SPRT: *t.Setup.Settings.SPRT, Decision: t.test.decision}
	verdict, score := t.findDecision()
	if verdict != nil {
		status.Decision = verdict.Decision
	}
	status.History = slices.Compact(slices.Concat(t.test.history, []rating.Pairs{score.Pairs}))
	return score, status
}
