package main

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

// beLenient makes the flags of a command, and of all below it, take values as people write them.
func beLenient(cmd *cobra.Command) {
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		switch f.Value.(type) {
		case *filePath, *databaseFlag, *freeText:
		default:
			f.Value = lenient{f.Value}
			f.DefValue = f.Value.String()
		}
	})
	for _, sub := range cmd.Commands() {
		beLenient(sub)
	}
}

// A lenient value is trimmed, and put in the form that its type reads rightly.
type lenient struct{ pflag.Value }

var errEncoding = errors.New("it is not in UTF-8, so check the encoding of the terminal or file that it came from")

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
			return errors.New("give a number, such as 10 or 0.5")
		}
	case "bool":
		switch strings.ToLower(text) {
		case "yes", "y", "on", "true", "t", "1":
			text = "true"
		case "no", "n", "off", "false", "f", "0":
			text = "false"
		default:
			return errors.New("give yes or no")
		}
	case "stringSlice":
		text = strings.Join(strings.FieldsFunc(text, func(c rune) bool { return unicode.IsSpace(c) || strings.ContainsRune(`,;"`, c) }), ",")
	}
	return l.Value.Set(text)
}

// String is empty for an empty list, so that help gives it no default.
func (l lenient) String() string {
	if text := l.Value.String(); text != "[]" {
		return text
	}
	return ""
}

// parseInt reads a whole number, in which a leading zero does not mean octal.
func parseInt(text string) (int, error) {
	n, err := strconv.ParseInt(text, 10, 0)
	if errors.Is(err, strconv.ErrSyntax) {
		n, err = strconv.ParseInt(text, 0, 0) // This knows 1_000 and 0x10.
	}
	if errors.Is(err, strconv.ErrRange) {
		return 0, errors.New("that number is too large")
	} else if err != nil {
		return 0, errors.New("give a whole number")
	}
	return int(n), nil
}

// A freeText is a flag such as a name, in which quotes may be meant.
type freeText string

func (t *freeText) Set(text string) error {
	if !utf8.ValidString(text) {
		return errEncoding
	}
	*t = freeText(strings.TrimSpace(text))
	return nil
}

func (t *freeText) String() string { return string(*t) }
func (t *freeText) Type() string   { return "string" }

// A filePath is a flag that names a file.
type filePath string

func addPathFlag(cmd *cobra.Command, path *string, name, usage string) {
	cmd.Flags().Var((*filePath)(path), name, usage)
}

func (p *filePath) Set(text string) error {
	resolved, err := paths.Resolve(text)
	*p = filePath(resolved)
	return err
}

func (p *filePath) String() string { return string(*p) }
func (p *filePath) Type() string   { return "string" }
