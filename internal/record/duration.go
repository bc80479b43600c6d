package record

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
)

// seconds and milliseconds format a duration as a decimal number without a unit.
func seconds(d time.Duration) string { return decimal(float64(d) / float64(time.Second)) }

func milliseconds(d time.Duration) string { return decimal(float64(d) / float64(time.Millisecond)) }

func decimal(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }

// duration converts n units to a duration. It returns an error if the result is negative or exceeds match.MaxTime.
func duration(n float64, unit time.Duration) (time.Duration, error) {
	d := math.Round(n * float64(unit))
	if d >= 0 && d <= float64(match.MaxTime) {
		return time.Duration(d), nil
	}
	return 0, fmt.Errorf("a time must be between 0 and 30 days, not %g seconds", d/float64(time.Second))
}

// readTime parses a decimal number of units, with the same limits as duration.
func readTime(number string, unit time.Duration) (time.Duration, error) {
	n, err := strconv.ParseFloat(number, 64)
	if err != nil {
		return 0, errors.New("a time must be a number")
	}
	return duration(n, unit)
}
