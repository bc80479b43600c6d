// Package cli implements the command line. It assembles the commands from its subpackages, and turns their errors into
// messages and exit statuses.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/cli/bot"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/cli/game"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/cli/me"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/cli/serve"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/cli/tournament"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/flags"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/stdio"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/usage"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
)

const welcome = `Play tic-tac-toe, gomoku and other k-in-a-row games, offline or on a server.

Play against the computer:
  tictactoe play --computer medium

Play against a friend:
  tictactoe serve    run this in one terminal, and leave it running
  tictactoe new      run this in another terminal; it prints a command for your friend
`

// Exit statuses of the program.
const (
	ExitSuccess = 0
	ExitFailure = 1
	ExitUsage   = 2
)

func init() {
	cobra.EnableCommandSorting = false // The help lists commands in the order in which they are added.
}

// Run runs a command line, whose first element is the program's name, and returns the exit status.
func Run(ctx context.Context, streams stdio.Streams, version string, commandLine []string) int {
	root := newRoot(streams, version, arguments(commandLine))
	parsed := false // Until this is set, any error is a usage error from cobra.
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		parsed = true
		return readEnvironment(cmd)
	}
	cmd, err := root.ExecuteContextC(ctx)
	if err == nil {
		return ExitSuccess
	}
	printError(streams.Err, err)
	if _, isUsage := errors.AsType[usage.Error](err); isUsage || !parsed {
		fmt.Fprintf(streams.Err, "See '%s --help'.\n", cmd.CommandPath())
		return ExitUsage
	}
	return ExitFailure
}

// arguments returns the command line without the program's name. A Gomocup manager runs a file named pbrain-* with no
// arguments, so that name implies the brain command.
func arguments(commandLine []string) []string {
	if strings.HasPrefix(strings.ToLower(filepath.Base(commandLine[0])), "pbrain-") {
		return append([]string{"brain"}, commandLine[1:]...)
	}
	return commandLine[1:]
}

func newRoot(streams stdio.Streams, version string, args []string) *cobra.Command {
	root := &cobra.Command{
		Use:           "tictactoe",
		Long:          welcome + "\n" + environmentHelp,
		Version:       version,
		SilenceErrors: true,
		SilenceUsage:  true,
		Run: func(*cobra.Command, []string) {
			fmt.Fprint(streams.Out, welcome, "\nTo list all commands: tictactoe help\n")
		},
	}
	root.SetArgs(args)
	root.SetOut(streams.Out)
	root.SetErr(streams.Err)
	addGroup(root, "Playing", append(game.PlayingCommands(streams), me.Command(streams))...)
	addGroup(root, "Scripting", game.ScriptingCommands(streams)...)
	addGroup(root, "Tournaments and engines",
		tournament.Command(streams, args), bot.Command(streams), bot.BrainCommand(streams, version))
	addGroup(root, "Running a server", serve.Commands(streams)...)
	root.AddCommand(&cobra.Command{
		Use:   "version",
		Short: "Print the version",
		Args:  flags.ExactArgs(0),
		Run:   func(*cobra.Command, []string) { fmt.Fprintln(streams.Out, "tictactoe version", version) },
	})
	rejectUnknownHelpTopics(root)
	flags.MakeLenient(root)
	return root
}

// rejectUnknownHelpTopics makes 'help nonsense' a usage error. Cobra would print its message as ordinary output.
func rejectUnknownHelpTopics(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	help, _, _ := root.Find([]string{"help"}) // Cannot fail: the command was just added.
	help.Args = func(_ *cobra.Command, topic []string) error {
		_, _, err := root.Find(topic)
		return err
	}
}

func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
	for _, cmd := range commands {
		cmd.GroupID = title
		root.AddCommand(cmd)
	}
}

// printError prints an error. It replaces control characters, so that text from a server or a file cannot control the
// terminal.
func printError(w io.Writer, err error) {
	message := strings.TrimSpace(err.Error())
	if errors.Is(err, context.Canceled) {
		message = "interrupted"
	}
	for line := range strings.SplitSeq("tictactoe: "+message, "\n") {
		fmt.Fprintln(w, words.Sanitize(strings.ReplaceAll(line, "\t", "  ")))
	}
}
