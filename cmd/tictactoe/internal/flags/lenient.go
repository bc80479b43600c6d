// Package flags defines the flag types and flag sets that several commands share.
package flags

import (
	"errors"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/tictactoe/tictactoe/internal/paths"
)

// MakeLenient makes the flags of a command and its subcommands accept common variations in their values: surrounding
// spaces or quotes, a leading zero, or "yes" for true.
func MakeLenient(cmd *cobra.Command) {
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		switch f.Value.(type) {
		case *filePath, *database, *freeText: // These have their own rules for trimming.
		default:
			f.Value = lenient{f.Value}
			f.DefValue = f.Value.String()
		}
	})
	for _, sub := range cmd.Commands() {
		MakeLenient(sub)
	}
}

// A lenient value normalizes text before it passes it to the value that it wraps.
type lenient struct{ pflag.Value }

var errEncoding = errors.New("not valid UTF-8; check the encoding of your terminal or input file")

func (l lenient) Set(text string) error {
	if !utf8.ValidString(text) {
		return errEncoding
	}
	text = paths.Trim(text)
	switch l.Type() {
	case "int":
		n, err := parseInt(text)
		if err != nil {
			return err
		}
		text = strconv.Itoa(n)
	case "float64":
		if _, err := strconv.ParseFloat(text, 64); err != nil {
			return errors.New("expected a number, such as 10 or 0.5")
		}
	case "bool":
		switch strings.ToLower(text) {
		case "yes", "y", "on", "true", "t", "1":
			text = "true"
		case "no", "n", "off", "false", "f", "0":
			text = "false"
		default:
			return errors.New("expected yes or no")
		}
	case "stringSlice":
		isSeparator := func(c rune) bool { return unicode.IsSpace(c) || strings.ContainsRune(`,;"`, c) }
		text = strings.Join(strings.FieldsFunc(text, isSeparator), ",")
	}
	return l.Value.Set(text)
}

// String returns "" for an empty list, so that the help shows no default for it.
func (l lenient) String() string {
	if text := l.Value.String(); text != "[]" {
		return text
	}
	return ""
}

// parseInt parses a whole number, in which a leading zero does not mean octal.
func parseInt(text string) (int, error) {
	n, err := strconv.ParseInt(text, 10, 0)
	if errors.Is(err, strconv.ErrSyntax) {
		n, err = strconv.ParseInt(text, 0, 0) // This accepts 1_000 and 0x10.
	}
	if errors.Is(err, strconv.ErrRange) {
		return 0, errors.New("the number is too large")
	} else if err != nil {
		return 0, errors.New("expected a whole number")
	}
	return int(n), nil
}
