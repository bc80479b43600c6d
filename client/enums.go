package client

import "fmt"

// enumName returns the name of an enum value, or its type and number if this release does not know the value.
func enumName[T ~int](value T, typeName string, names map[T]string) string {
	if name, known := names[value]; known {
		return name
	}
	return fmt.Sprintf("%s(%d)", typeName, int(value))
}

// String returns a name such as "X won".
func (s Status) String() string {
	return enumName(s, "Status", map[Status]string{
		StatusInProgress: "in progress",
		StatusXWon:       "X won",
		StatusOWon:       "O won",
		StatusDraw:       "draw",
		StatusCancelled:  "canceled",
	})
}

// String returns a name such as "resignation".
func (e Ending) String() string {
	return enumName(e, "Ending", map[Ending]string{
		NotEnded:         "not ended",
		ByLine:           "line",
		ByFullBoard:      "full board",
		ByResignation:    "resignation",
		ByTimeout:        "timeout",
		ByAgreement:      "agreement",
		ByIllegalMove:    "illegal move",
		ByWithdrawal:     "withdrawal",
		ByCallingOff:     "tournament canceled",
		ByProgramFailure: "program failure",
	})
}

// String returns a name such as "snapshot".
func (e Event) String() string {
	return enumName(e, "Event", map[Event]string{
		EventSnapshot: "snapshot",
		EventDeadline: "deadline",
		EventPresence: "presence",
	})
}

// String returns a name such as "open games".
func (f Filter) String() string {
	return enumName(f, "Filter", map[Filter]string{
		OpenGames:         "open games",
		LiveGames:         "live games",
		MyGames:           "my games",
		MyUnfinishedGames: "my unfinished games",
	})
}

// String returns a name such as "round robin".
func (f TournamentFormat) String() string {
	return enumName(f, "TournamentFormat", map[TournamentFormat]string{
		RoundRobin: "round robin",
		Swiss:      "Swiss",
		Gauntlet:   "gauntlet",
		Ladder:     "ladder",
	})
}

// String returns a name such as "running".
func (s TournamentStatus) String() string {
	return enumName(s, "TournamentStatus", map[TournamentStatus]string{
		TournamentOpen:      "open",
		TournamentRunning:   "running",
		TournamentFinished:  "finished",
		TournamentCancelled: "canceled",
	})
}

// String returns a name such as "by the organizer".
func (f EarlyFinish) String() string {
	return enumName(f, "EarlyFinish", map[EarlyFinish]string{
		FinishedByOrganizer:    "by the organizer",
		FinishedNoValidPairing: "no valid pairing",
		FinishedTooFewEntrants: "too few entrants",
		FinishedBySPRT:         "by the SPRT",
	})
}

// String returns a name such as "H1 accepted".
func (d SPRTDecision) String() string {
	return enumName(d, "SPRTDecision", map[SPRTDecision]string{
		SPRTUndecided:  "undecided",
		SPRTAcceptedH0: "H0 accepted",
		SPRTAcceptedH1: "H1 accepted",
	})
}

// String returns a name such as "bye".
func (k PairingKind) String() string {
	return enumName(k, "PairingKind", map[PairingKind]string{
		PairingGames:  "games",
		PairingBye:    "bye",
		PairingMissed: "missed round",
	})
}
