package flags

import (
	"errors"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
)

// AddDuration adds a duration flag. Besides Go's units, it accepts days, weeks and spelled-out unit names, such as
// 1d12h or "1 min 30 sec".
func AddDuration(cmd *cobra.Command, value *time.Duration, name, help string) {
	cmd.Flags().Var((*duration)(value), name, help)
}

type duration time.Duration

const day = 24 * time.Hour

var (
	durationPart = regexp.MustCompile(`^\+?(\d+\.?\d*|\.\d+)\s*(\pL+)[\s,]*`)
	errDuration  = errors.New("expected a number and a unit, such as 500ms, 30s, 5m, 12h or 2d")
)

func unitNamed(name string) time.Duration {
	switch name {
	case "sec", "secs", "second", "seconds":
		return time.Second
	case "min", "mins", "minute", "minutes":
		return time.Minute
	case "hr", "hrs", "hour", "hours":
		return time.Hour
	case "d", "day", "days":
		return day
	case "w", "week", "weeks":
		return 7 * day
	default:
		unit, _ := time.ParseDuration("1" + name) // An unknown unit gives zero.
		return unit
	}
}

func parseDuration(text string) (time.Duration, error) {
	if text == "0" {
		return 0, nil
	} else if strings.HasSuffix(text, "M") {
		return 0, errors.New("the unit M could mean minutes or months: use min, or a number of days such as 30d")
	}
	var total float64
	for rest := strings.ToLower(text); ; {
		part := durationPart.FindStringSubmatch(rest)
		if part == nil || unitNamed(part[2]) == 0 {
			return 0, errDuration
		}
		number, _ := strconv.ParseFloat(part[1], 64) // The pattern matches only numbers.
		total += number * float64(unitNamed(part[2]))
		rest = rest[len(part[0]):]
		if total >= math.MaxInt64 {
			return 0, errors.New("the duration is too long")
		} else if rest == "" {
			return time.Duration(math.Round(total)), nil
		}
	}
}

func (d *duration) Set(text string) error {
	parsed, err := parseDuration(text)
	*d = duration(parsed)
	return err
}

func (d *duration) String() string {
	if *d == 0 {
		return ""
	}
	return time.Duration(*d).String()
}

func (d *duration) Type() string { return "DURATION" }
