package flags

import (
	"errors"
	"strings"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/validate"
)

// A clock is a time control, such as 10m+5s.
type clock match.Clock

func (c *clock) Set(text string) (err error) {
	if strings.EqualFold(text, "none") {
		*c = clock{}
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
	return match.ValidateTime(validate.ClockInitial, c.Initial)
}

func (c *clock) String() string {
	if c.Initial == 0 {
		return ""
	}
	return words.TimeControl(client.Clock(*c))
}

func (c *clock) Type() string { return "TIME+TIME" }
