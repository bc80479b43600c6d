package localbot

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/flags"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/usage"
	"github.com/tictactoe/tictactoe/internal/gomocup"
	"github.com/tictactoe/tictactoe/internal/names"
)

// Settings are the values of --option that apply to one bot. A field is zero if no option sets it.
type Settings struct {
	// Dir is the program's working directory.
	Dir string
	// MoveTime replaces Options.MoveTime.
	MoveTime time.Duration
	// Info has at most one element for each key.
	Info []gomocup.Info
}

// Configure fills in the Settings of each spec from --option. botNames has the name of each spec. An option with a name
// overrides one without a name. Otherwise, the last option for a key wins. An option that fits no bot is an error.
func (o *Options) Configure(botNames []string, specs []*Spec) error {
	for _, option := range o.given {
		if option.Name == "" {
			if err := applyToAll(option, specs); err != nil {
				return err
			}
		}
	}
	for _, option := range o.given {
		if option.Name != "" {
			if err := applyToNamed(option, botNames, specs); err != nil {
				return err
			}
		}
	}
	return nil
}

func applyToAll(option flags.Option, specs []*Spec) error {
	applied := false
	for _, spec := range specs {
		if spec.accepts(option) {
			spec.Settings.set(option)
			applied = true
		}
	}
	if !applied {
		return usage.Errorf("--option %s applies to Gomocup engines, but none is playing", option.Key)
	}
	return nil
}

func applyToNamed(option flags.Option, botNames []string, specs []*Spec) error {
	wanted := names.ComparisonKey(option.Name)
	i := slices.IndexFunc(botNames, func(name string) bool { return names.ComparisonKey(name) == wanted })
	if i < 0 {
		return usage.Errorf("--option is given for the unknown name %q: expected %s", option.Name, oneOf(botNames))
	}
	if specs[i].isClient() {
		if option.Key != flags.DirKey {
			return usage.Errorf("--option %s cannot be set for %q: a client accepts only dir", option.Key, botNames[i])
		}
	} else if !specs[i].accepts(option) {
		return usage.Errorf("--option %s cannot be set for %q, which is not a Gomocup engine", option.Key, botNames[i])
	}
	specs[i].Settings.set(option)
	return nil
}

// oneOf lists alternatives in the form `"a", "b" or "c"`.
func oneOf(alternatives []string) string {
	var list strings.Builder
	for i, alternative := range alternatives {
		if i > 0 && i == len(alternatives)-1 {
			list.WriteString(" or ")
		} else if i > 0 {
			list.WriteString(", ")
		}
		fmt.Fprintf(&list, "%q", alternative)
	}
	return list.String()
}

// accepts reports whether the option has a meaning for the bot. The built-in computer has only a move time.
func (s *Spec) accepts(option flags.Option) bool {
	return s.IsEngine() || s.Level != 0 && option.Key == flags.MoveTimeKey
}

func (s *Settings) set(option flags.Option) {
	switch option.Key {
	case flags.DirKey:
		s.Dir = option.Value
	case flags.MoveTimeKey:
		s.MoveTime = option.MoveTime
	default:
		s.Info = slices.DeleteFunc(s.Info, func(i gomocup.Info) bool { return strings.EqualFold(i.Key, option.Key) })
		s.Info = append(s.Info, gomocup.Info{Key: option.Key, Value: option.Value})
	}
}
