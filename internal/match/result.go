package match

import "github.com/tictactoe/tictactoe/engine"

// A Result is how a game ended. It is zero until then.
type Result struct {
	Outcome Outcome `json:"outcome"`
	Reason  Reason  `json:"reason"`
}

// An Outcome is what a game came to.
type Outcome uint8

// These are the outcomes. Their numbers are stored.
const (
	Undecided Outcome = 0
	XWon      Outcome = 1
	OWon      Outcome = 2
	Drawn     Outcome = 3
	Cancelled Outcome = 4
)

// A Reason is what ended a game.
type Reason uint8

// These are the reasons. Their numbers are stored, and are the same in the contract.
const (
	Line          Reason = 1
	BoardFull     Reason = 2
	Resignation   Reason = 3
	Timeout       Reason = 4
	Agreement     Reason = 5
	IllegalMove   Reason = 6
	Withdrawal    Reason = 7
	CalledOff     Reason = 8
	ProgramFailed Reason = 9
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

// WonBy returns the outcome in which a side has won.
func WonBy(side engine.Mark) Outcome {
	if side == engine.X {
		return XWon
	}
	return OWon
}

// judge returns the result that an event gives a game that had none.
func (s *Snapshot) judge(e Event, board *engine.Game) Result {
	switch {
	case e.Kind == Resigned && s.Waiting():
		return Result{Cancelled, Resignation}
	case e.Kind == Resigned:
		return Result{WonBy(e.Mark.Opponent()), Resignation}
	case e.Kind == Failed:
		return Result{WonBy(e.Mark.Opponent()), ProgramFailed}
	case e.Kind == Withdrew:
		return Result{WonBy(e.Mark.Opponent()), Withdrawal}
	case e.Kind == Stopped:
		return Result{Cancelled, CalledOff}
	case e.Kind == DrawAccepted:
		return Result{Drawn, Agreement}
	case e.Kind == Forfeited:
		return Result{WonBy(e.Mark.Opponent()), IllegalMove}
	case e.Kind == TimedOut && !s.inEarnest(): // The late side never began to play.
		return Result{Cancelled, Timeout}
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
