// Package tournament implements the 'tournament' commands, for a server's tournaments and for local runs.
package tournament

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/display"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/remote"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/stdio"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

// Command returns 'tournament' and its subcommands. args holds the arguments of the whole command line.
func Command(streams stdio.Streams, args []string) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "tournament",
		Short: "Create, join and watch tournaments and ladders",
		Long: `Create, join and watch round-robin, Swiss and gauntlet tournaments, and ladders.
In the subcommands, TOURNAMENT is the tournament's ID, HOST:PORT/ID, or a link to the tournament.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(
		newCommand(streams), joinCommand(streams), leaveCommand(streams), startCommand(streams),
		pauseCommand(streams), resumeCommand(streams), setResultCommand(streams), finishCommand(streams),
		cancelCommand(streams), showCommand(streams), watchCommand(streams), gamesCommand(streams),
		listCommand(streams), runCommand(streams, args),
	)
	return cmd
}

// playerCommand returns the command line with which the user's player runs a subcommand on a tournament.
func playerCommand(r *remote.Remote, id, subcommand string) string {
	return words.Sanitize(r.PlayerCommand(id, "tournament", subcommand))
}

// printJSON prints a tournament as a GetTournamentResponse. That suits any call about one tournament, because all of
// their responses have the same fields.
func printJSON(w io.Writer, t client.Tournament) error {
	return display.PrintJSON(w, &pb.GetTournamentResponse{Tournament: t.Proto()})
}
