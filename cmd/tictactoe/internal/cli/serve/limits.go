package serve

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/tictactoe/tictactoe/server/limits"
)

// limitsFlag is the value of --limits. It sets individual limits from a list such as "sign-ups=2000,connections=off".
type limitsFlag limits.Limits

func (l *limitsFlag) names() string { return strings.Join(limits.Names(), ", ") }

func (l *limitsFlag) Set(text string) error {
	for setting := range strings.SplitSeq(strings.ToLower(text), ",") {
		name, value, _ := strings.Cut(setting, "=")
		name, value = strings.TrimSpace(name), strings.TrimSpace(value)
		limit := (*limits.Limits)(l).Field(name)
		n, err := strconv.Atoi(value)
		switch {
		case name == "" && value == "":
		case limit == nil:
			return fmt.Errorf("unknown limit %q; the limits are %s", name, l.names())
		case value == "off":
			*limit = -1
		case err != nil || n < 1:
			return fmt.Errorf("expected %s=N, where N is 1 or more, or %[1]s=off", name)
		default:
			*limit = n
		}
	}
	return nil
}

func (l *limitsFlag) String() string { return "" }
func (l *limitsFlag) Type() string   { return "NAME=N" }
