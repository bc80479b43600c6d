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
		return validate.Errorf(validate.Variant, "has the unknown value %d", r.Variant)
	}
	if err := validate.Board(r.Size, r.WinLength, maxSize, r.Variant == engine.Renju); err != nil {
		return err
	}
	switch increment := r.Clock.Increment; {
	case r.FairOpening && (r.WinLength != FairWinLength || r.Size < MinFairSize):
		return validate.Errorf(validate.FairOpening,
			"requires a win length of %d and a size of at least %d, but the win length is %d and the size is %d",
			FairWinLength, MinFairSize, r.WinLength, r.Size)
	case increment < 0 || increment > MaxIncrement:
		return validate.Errorf(validate.ClockIncrement, "must be between 0 and 24 hours, not %v", increment)
	case increment != 0 && !r.Clock.Set():
		return validate.Errorf(validate.ClockIncrement, "requires a clock with an initial time greater than zero")
	default:
		return nil
	}
}

// ValidateTime checks a move timeout or a clock's time that has been asked for, and so may not be zero.
func ValidateTime(rule validate.Rule, d time.Duration) error {
	if d < MinTime || d > MaxTime {
		return validate.Errorf(rule, "must be between 1 second and 30 days, not %v", d)
	}
	return nil
}
