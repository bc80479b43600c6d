// Command tictactoe is the server for networked tic-tac-toe and gomoku, and a
// terminal client for it.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/remote"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
)

const welcome = `Tic-tac-toe and its larger boards, up to gomoku.

Play now, against the computer:
  tictactoe play --computer medium

Play a friend:
  tictactoe serve    in one terminal, and leave it running
  tictactoe new      in another; it prints the command for your friend
`

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // A second signal is not caught.
	os.Exit(run(ctx))
}

// run returns the exit status: 0, 1 for a failure, or 2 for wrong usage.
func run(ctx context.Context) int {
	understood := false
	root := &cobra.Command{
		Use:           "tictactoe",
		Long:          welcome + "\n" + environmentHelp,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error {
			understood = true
			return readEnvironment(cmd)
		},
		Run: func(cmd *cobra.Command, _ []string) {
			fmt.Fprint(cmd.OutOrStdout(), welcome, "\nFor all commands: tictactoe help\n")
		},
	}
	cobra.EnableCommandSorting = false
	addGroup(root, "Playing", playCommand(), newCommand(), joinCommand(), matchCommand(), watchCommand(),
		replayCommand(), analyzeCommand(), exportCommand(), meCommand())
	addGroup(root, "Scripting", statusCommand(), moveCommand(), acceptDrawCommand(), resignCommand(), gamesCommand())
	addGroup(root, "Contests and engines", tournamentCommand(), botCommand(), brainCommand())
	addGroup(root, "Running a server", serveCommand(), adminCommand(), backupCommand(), restoreCommand(), copyCommand(), benchCommand())
	root.AddCommand(versionCommand())
	beLenient(root)
	root.SetArgs(arguments())

	cmd, err := root.ExecuteContextC(ctx)
	if err == nil {
		return 0
	} else if errors.Is(err, context.Canceled) {
		err = errors.New("interrupted")
	}
	for line := range strings.Lines("tictactoe: " + strings.TrimSpace(err.Error())) {
		fmt.Fprintln(os.Stderr, words.Clean(strings.ReplaceAll(strings.TrimSuffix(line, "\n"), "\t", "  ")))
	}
	_, misused := errors.AsType[remote.UsageError](err)
	if misused || !understood {
		fmt.Fprintf(os.Stderr, "See '%s --help'.\n", cmd.CommandPath())
		return 2
	}
	return 1
}

func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
	for _, cmd := range commands {
		cmd.GroupID = title
		root.AddCommand(cmd)
	}
}

// misuse returns an error for a mistake in the command line.
func misuse(format string, args ...any) error {
	return remote.UsageError{Err: fmt.Errorf(format, args...)}
}

// takes checks for the arguments that a command's Use line names.
func takes(n int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) != n {
			return misuse("usage: %s", cmd.UseLine())
		}
		return nil
	}
}

// takesWords checks for one argument that may be several words, as a name is when
// it is typed without quotes.
func takesWords(cmd *cobra.Command, args []string) error {
	return takes(1)(cmd, args[:min(1, len(args))])
}
