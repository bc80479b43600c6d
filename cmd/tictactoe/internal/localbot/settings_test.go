package localbot

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/stdio"
	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/gomocup"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

// configure returns the settings that the options give to two engines and a computer.
func configure(options ...string) ([]Settings, error) {
	cmd := &cobra.Command{}
	o := AddFlags(cmd, stdio.Streams{})
	for _, option := range options {
		if err := cmd.Flags().Set("option", option); err != nil {
			return nil, err
		}
	}
	specs := []*Spec{{Command: []string{"a"}}, {Command: []string{"a"}}, {Level: bot.Easy}}
	err := o.Configure([]string{"a #1", "v:2", "easy computer"}, specs)
	return []Settings{specs[0].Settings, specs[1].Settings, specs[2].Settings}, err
}

func TestNamedOptionsOverrideGeneralOnes(t *testing.T) {
	t.Chdir(t.TempDir())
	must.NoError(t, os.Mkdir("my dir", 0o700))
	got := must.Do(configure(
		"A #1:DEPTH=9", "depth=1", "depth = 2", `v:2:folder=C:\a b,c=d`, `v:2:Dir="./my dir/"`,
		"Easy Computer:move-time=50ms", "move-time=2 sec",
	))(t)
	must.Equal(t, "the settings", got, []Settings{
		{MoveTime: 2 * time.Second, Info: []gomocup.Info{{Key: "DEPTH", Value: "9"}}},
		{
			MoveTime: 2 * time.Second, Dir: "my dir",
			Info: []gomocup.Info{{Key: "depth", Value: "2"}, {Key: "folder", Value: `C:\a b,c=d`}},
		},
		{MoveTime: 50 * time.Millisecond},
	})
}

func TestInvalidOptions(t *testing.T) {
	for option, want := range map[string]string{
		"depth":                 "expected KEY=VALUE",
		"=1":                    "expected KEY=VALUE",
		":depth=1":              "expected KEY=VALUE",
		"depth=":                "depth needs a value",
		"INFO depth=1":          "contains a space",
		"depth=1\nEND":          "line break",
		"de\rpth=1":             "line break",
		"a:depth=1":             `unknown name "a": expected "a #1", "v:2" or "easy computer"`,
		"easy computer:depth=1": `depth cannot be set for "easy computer"`,
		"easy computer:dir=.":   `dir cannot be set for "easy computer"`,
		"move_time=1s":          "write move-time instead of move_time",
		"MoveTime=1s":           "write move-time instead of MoveTime",
		"move-time=100":         "expected a number and a unit",
		"move-time=0":           "more than zero",
		"maxmemory=1":           "write max_memory instead",
		"max_memory=1GB":        "number of bytes",
		"max_memory=-1":         "number of bytes",
		"dir=missing":           `the directory "missing" does not exist`,
		"dir=settings.go":       "is not a directory",
		"RULE=4":                "use --variant",
		"timeout-turn=5":        "use --move-time",
		"timeout_match=5":       "use --clock",
		"v:2:time_left=5":       "use --clock",
	} {
		if _, err := configure(option); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got the error %v, want one that contains %q", option, err, want)
		}
	}
}
