package flags

import (
	"errors"
	"strings"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/validate"
)

// A clock sets the time control of the rules, such as 10m+5s.
type clock struct{ rules *Rules }

func (f clock) Set(text string) (err error) {
	c := &f.rules.Clock
	if strings.EqualFold(text, "none") {
		*c = match.Clock{}
		return nil
	}
	initial, increment, found := strings.Cut(text, "+")
	if !found {
		increment = "0"
	}
	if c.Initial, err = parseDuration(strings.TrimSpace(initial)); err == nil {
		c.Increment, err = parseDuration(strings.TrimSpace(increment))
	}
	switch {
	case errors.Is(err, errDuration):
		// Units are required because 10+5 is ambiguous: the 10 is minutes in chess, but seconds in engine tools.
		return errors.New("expected each side's time and the increment, with their units, such as 10m+5s")
	case err != nil:
		return err
	}
	return match.ValidateTime(validate.ClockInitial, c.Initial, f.rules.MinTime)
}

func (f clock) String() string {
	if !f.rules.Clock.Enabled() {
		return ""
	}
	return words.TimeControl(client.Clock(f.rules.Clock))
}

func (clock) Type() string { return "TIME+TIME" }
