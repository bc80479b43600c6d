package match

import "github.com/tictactoe/tictactoe/engine"

// A Result describes how a game ended. It is the zero value until the game is over.
type Result struct {
	Outcome Outcome `json:"outcome"`
	Reason  Reason  `json:"reason"`
}

// An Outcome tells whether a game was won, drawn or canceled.
type Outcome uint8

// Outcomes. The numbers are stored in the database and must not change.
const (
	Undecided Outcome = 0
	XWon      Outcome = 1
	OWon      Outcome = 2
	Drawn     Outcome = 3
	Canceled  Outcome = 4
)

// A Reason is the reason why a game ended.
type Reason uint8

// Reasons. The numbers are stored in the database and match the API's EndReason, so they must not change.
const (
	Line                   Reason = 1
	BoardFull              Reason = 2
	Resignation            Reason = 3
	Timeout                Reason = 4
	Agreement              Reason = 5
	IllegalMove            Reason = 6
	Withdrawal             Reason = 7
	CanceledWithTournament Reason = 8 // The tournament was canceled.
	ProgramFailed          Reason = 9
)

// Winner returns the side that won, or None.
func (o Outcome) Winner() engine.Mark {
	switch o {
	case XWon:
		return engine.X
	case OWon:
		return engine.O
	default:
		return engine.None
	}
}

// WonBy returns the outcome in which the given side wins.
func WonBy(side engine.Mark) Outcome {
	if side == engine.X {
		return XWon
	}
	return OWon
}

// resultAfter returns the result of an unfinished game after e, or the zero Result if the game continues.
func (s *Snapshot) resultAfter(e Event, board *engine.Game) Result {
	switch {
	case e.Kind == Resigned && s.Waiting():
		return Result{Canceled, Resignation}
	case e.Kind == Resigned:
		return Result{WonBy(e.Mark.Opponent()), Resignation}
	case e.Kind == ProgramFailureReported:
		return Result{WonBy(e.Mark.Opponent()), ProgramFailed}
	case e.Kind == Withdrew:
		return Result{WonBy(e.Mark.Opponent()), Withdrawal}
	case e.Kind == TournamentCanceled:
		return Result{Canceled, CanceledWithTournament}
	case e.Kind == DrawAccepted:
		return Result{Drawn, Agreement}
	case e.Kind == PlayedIllegalMove:
		return Result{WonBy(e.Mark.Opponent()), IllegalMove}
	case e.Kind == TimedOut && !s.timeIsEnforced(): // Time ran out before both players had moved.
		return Result{Canceled, Timeout}
	case e.Kind == TimedOut:
		return Result{WonBy(s.Turn().Opponent()), Timeout}
	case board.Status() == engine.Draw:
		return Result{Drawn, BoardFull}
	case board.Status() != engine.InProgress:
		return Result{WonBy(e.Mark), Line}
	default:
		return Result{}
	}
}
