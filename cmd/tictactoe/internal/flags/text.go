package flags

import (
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"
)

// AddText adds a flag for free text, such as a name. Quotes in the value are kept.
func AddText(cmd *cobra.Command, text *string, name, help string) {
	cmd.Flags().Var((*freeText)(text), name, help)
}

// ParseText reads free text from an argument, as AddText reads it from a flag.
func ParseText(text string) (string, error) {
	if !utf8.ValidString(text) {
		return "", errEncoding
	}
	return strings.TrimSpace(text), nil
}

type freeText string

func (t *freeText) Set(text string) error {
	parsed, err := ParseText(text)
	*t = freeText(parsed)
	return err
}

func (t *freeText) String() string { return string(*t) }
func (t *freeText) Type() string   { return "string" }

// AddEntryCode adds --code.
func AddEntryCode(cmd *cobra.Command, code *string) {
	cmd.Flags().StringVar(code, "code", "", "your entry `CODE`, if the tournament has a roster")
}
