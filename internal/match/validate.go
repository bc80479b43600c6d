package match

import (
	"time"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/validate"
)

// MaxServerSize is the side of the largest board on a server.
const MaxServerSize = 64

// A fair opening needs FairWinLength in a row, on a board of MinFairSize or more.
const (
	FairWinLength = 5
	MinFairSize   = 9
)

// Validate returns a *validate.Error for the first rule that is invalid in a game on a board of up to a size.
// A MoveTimeout or a Clock that is zero is none, and is valid.
func (r Rules) Validate(maxSize int) error {
	if err := r.ValidateRecorded(maxSize); err != nil {
		return err
	}
	if r.MoveTimeout != 0 {
		if err := ValidateTime(validate.MoveTimeout, r.MoveTimeout); err != nil {
			return err
		}
	}
	if r.Clock.Set() {
		return ValidateTime(validate.ClockInitial, r.Clock.Initial)
	}
	return nil
}

// ValidateRecorded is Validate for a game that another program may have played, with shorter times than ours.
func (r Rules) ValidateRecorded(maxSize int) error {
	if r.Variant > engine.Renju {
		return validate.Errorf(validate.Variant, "has no value %d", r.Variant)
	}
	if err := validate.Board(r.Size, r.WinLength, maxSize, r.Variant == engine.Renju); err != nil {
		return err
	}
	switch increment := r.Clock.Increment; {
	case r.FairOpening && (r.WinLength != FairWinLength || r.Size < MinFairSize):
		return validate.Errorf(validate.FairOpening,
			"needs a win length of %d and a size of %d or more, but they are %d and %d",
			FairWinLength, MinFairSize, r.WinLength, r.Size)
	case increment < 0 || increment > MaxIncrement:
		return validate.Errorf(validate.ClockIncrement, "must be zero to a day, not %v", increment)
	case increment != 0 && !r.Clock.Set():
		return validate.Errorf(validate.ClockIncrement, "needs a clock with some time on it")
	default:
		return nil
	}
}

// ValidateTime checks a move timeout or a clock's time that has been asked for, and so may not be zero.
func ValidateTime(rule validate.Rule, d time.Duration) error {
	if d < MinTime || d > MaxTime {
		return validate.Errorf(rule, "must be 1 second to 30 days, not %v", d)
	}
	return nil
}
