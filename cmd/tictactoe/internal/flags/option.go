package flags

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/internal/gomocup"
	"github.com/tictactoe/tictactoe/internal/names"
	"github.com/tictactoe/tictactoe/internal/paths"
)

// These keys of --option are not sent to the engine.
const (
	DirKey      = "dir"
	MoveTimeKey = "move-time"
)

// reservedKeys maps the INFO keys that define a game to the flags that control them.
var reservedKeys = map[string]string{
	"rule":          "--variant",
	"timeout_turn":  "--move-time or --option move-time=DURATION",
	"timeout_match": "--clock",
	"time_left":     "--clock",
}

// An Option is one value of --option.
type Option struct {
	// Name is the name of the bot that the option applies to, or "" for all bots.
	Name string
	// Key is in lower case if it is DirKey or MoveTimeKey. The Value of DirKey is an existing directory.
	Key, Value string
	// MoveTime is the parsed Value of MoveTimeKey.
	MoveTime time.Duration
}

// AddOptions adds --option, which can be repeated.
func AddOptions(cmd *cobra.Command, options *[]Option) {
	cmd.Flags().Var((*optionList)(options), "option",
		"set dir, move-time or any INFO key, for all engines or only for NAME; can be repeated")
}

type optionList []Option

func (l *optionList) Set(text string) error {
	option, err := parseOption(text)
	if err == nil {
		*l = append(*l, option)
	}
	return err
}

func (l *optionList) String() string { return "" }
func (l *optionList) Type() string   { return "[NAME:]KEY=VALUE" }

// parseOption parses [NAME:]KEY=VALUE. The name can contain colons, and the value can contain colons and equals signs.
func parseOption(text string) (Option, error) {
	if strings.ContainsFunc(text, names.Unsafe) {
		return Option{}, errors.New("an option cannot contain a line break or another control character")
	}
	target, value, hasValue := strings.Cut(text, "=")
	colon := strings.LastIndex(target, ":")
	o := Option{
		Name:  paths.Trim(target[:max(0, colon)]),
		Key:   strings.TrimSpace(target[colon+1:]),
		Value: strings.TrimSpace(value),
	}
	switch {
	case !hasValue, o.Key == "", colon >= 0 && o.Name == "":
		return o, errors.New("expected KEY=VALUE or NAME:KEY=VALUE, such as thread_num=2")
	case strings.ContainsFunc(o.Key, unicode.IsSpace):
		return o, fmt.Errorf("the key %q contains a space; expected KEY=VALUE or NAME:KEY=VALUE", o.Key)
	case o.Value == "":
		return o, fmt.Errorf("%s needs a value after =", o.Key)
	}
	if err := checkKey(o.Key); err != nil {
		return o, err
	}
	err := o.parseValue()
	return o, err
}

// checkKey rejects the reserved keys, and misspellings that an engine would silently ignore.
func checkKey(key string) error {
	withoutSeparators := strings.NewReplacer("-", "", "_", "").Replace
	resembles := func(known string) bool { return strings.EqualFold(withoutSeparators(key), withoutSeparators(known)) }
	for reserved, flag := range reservedKeys {
		if resembles(reserved) {
			return fmt.Errorf("%s is sent automatically; to change it, use %s", reserved, flag)
		}
	}
	for _, known := range []string{DirKey, MoveTimeKey, gomocup.MaxMemoryKey} {
		if resembles(known) && !strings.EqualFold(key, known) {
			return fmt.Errorf("write %s instead of %s", known, key)
		}
	}
	return nil
}

// parseValue checks the value of each key whose meaning is known.
func (o *Option) parseValue() (err error) {
	switch strings.ToLower(o.Key) {
	case DirKey:
		o.Key = DirKey
		o.Value, err = existingDirectory(o.Value)
	case MoveTimeKey:
		o.Key = MoveTimeKey
		if o.MoveTime, err = parseDuration(paths.Trim(o.Value)); err == nil && o.MoveTime == 0 {
			return errors.New("move-time must be more than zero")
		}
	case gomocup.MaxMemoryKey:
		if _, err := strconv.ParseUint(o.Value, 10, 63); err != nil {
			return errors.New("max_memory must be a number of bytes, such as 1073741824 for 1 GB, or 0 for no limit")
		}
	}
	return err
}

func existingDirectory(given string) (string, error) {
	path, err := paths.Resolve(given)
	if err != nil {
		return "", err
	}
	switch info, err := os.Stat(path); {
	case errors.Is(err, os.ErrNotExist):
		return "", fmt.Errorf("the directory %q does not exist", path)
	case err != nil:
		return "", err
	case !info.IsDir():
		return "", fmt.Errorf("%q is not a directory", path)
	}
	return filepath.Clean(path), nil
}
