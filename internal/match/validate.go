package match

import (
	"time"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/validate"
)

// MaxServerSize is the largest board size that a server accepts.
const MaxServerSize = 64

// A fair opening requires a win length of FairWinLength and a board size of at least MinFairSize.
const (
	FairWinLength = 5
	MinFairSize   = 9
)

// Validate returns a *validate.Error for the first invalid rule. The board size must be at most maxSize.
// A zero MoveTimeout or Clock is valid, and means no limit.
func (r Rules) Validate(maxSize int) error { return r.ValidateWith(maxSize, MinTime) }

// ValidateWith is like Validate, but uses minTime instead of MinTime.
func (r Rules) ValidateWith(maxSize int, minTime time.Duration) error {
	if err := r.ValidateRecorded(maxSize); err != nil {
		return err
	}
	if r.MoveTimeout != 0 {
		if err := ValidateTime(validate.MoveTimeout, r.MoveTimeout, minTime); err != nil {
			return err
		}
	}
	if r.Clock.Enabled() {
		return ValidateTime(validate.ClockInitial, r.Clock.Initial, minTime)
	}
	return nil
}

// ValidateRecorded is like Validate, but does not check the move timeout or the clock's initial time. It is for
// recorded games, which another program might have played with shorter time limits than this one allows.
func (r Rules) ValidateRecorded(maxSize int) error {
	if r.Variant > engine.Renju {
		return validate.Errorf(validate.Variant, "has the unknown value %d", r.Variant)
	}
	if err := validate.Board(r.Size, r.WinLength, maxSize, r.Variant == engine.Renju); err != nil {
		return err
	}
	if err := r.validateOpeningRule(); err != nil {
		return err
	}
	switch increment := r.Clock.Increment; {
	case r.FairOpening && (r.WinLength != FairWinLength || r.Size < MinFairSize):
		return validate.Errorf(validate.FairOpening,
			"requires a win length of %d and a size of at least %d, but the win length is %d and the size is %d",
			FairWinLength, MinFairSize, r.WinLength, r.Size)
	case increment < 0 || increment > maxIncrement:
		return validate.Errorf(validate.ClockIncrement, "must be between 0 and 24 hours, not %v", increment)
	case increment != 0 && !r.Clock.Enabled():
		return validate.Errorf(validate.ClockIncrement, "requires a clock with an initial time greater than zero")
	default:
		return nil
	}
}

func (r Rules) validateOpeningRule() error {
	switch {
	case r.OpeningRule == engine.NoOpeningRule:
		return nil
	case r.OpeningRule != engine.Swap2:
		return validate.Errorf(validate.OpeningRule, "has the unknown value %d", r.OpeningRule)
	case r.FairOpening:
		return validate.Errorf(validate.OpeningRule, "cannot be combined with a fair opening")
	case r.WinLength < engine.MinSwap2WinLength:
		return validate.Errorf(validate.OpeningRule,
			"requires a win length of %d or more, not %d", engine.MinSwap2WinLength, r.WinLength)
	default:
		return nil
	}
}

// ValidateTime checks a move timeout or a clock's initial time that was set explicitly, so zero is invalid.
func ValidateTime(rule validate.Rule, d, minTime time.Duration) error {
	if d >= minTime && d <= MaxTime {
		return nil
	}
	shortest := minTime.String()
	if minTime == time.Second {
		shortest = "1 second"
	}
	return validate.Errorf(rule, "must be between %s and 30 days, not %v", shortest, d)
}
