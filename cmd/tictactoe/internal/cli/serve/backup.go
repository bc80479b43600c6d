package serve

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/files"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/flags"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/stdio"
	"github.com/tictactoe/tictactoe/internal/paths"
	"github.com/tictactoe/tictactoe/server"
)

const sqliteFileHelp = "the `PATH` of the server's database (default: the same as for 'serve')"

func backupCommand(streams stdio.Streams) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "backup FILE",
		Short: "Back up a SQLite database to a new FILE, even while the server is running",
		Args:  flags.ExactArgs(1),
	}
	var db files.Database
	flags.AddDatabase(cmd, &db, "db", sqliteFileHelp)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		source, err := db.ResolveReadOnly()
		if err != nil {
			return err
		}
		backup, err := paths.Resolve(args[0])
		if err != nil {
			return err
		}
		if err := server.Backup(cmd.Context(), source, backup); err != nil {
			return err
		}
		fmt.Fprintf(streams.Out, "Wrote %s. To restore it, stop the server and run 'tictactoe restore'.\n", backup)
		return nil
	}
	return cmd
}

func restoreCommand(streams stdio.Streams) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "restore FILE",
		Short: "Replace a stopped server's SQLite database with a backup",
		Args:  flags.ExactArgs(1),
	}
	var db files.Database
	flags.AddDatabase(cmd, &db, "db", sqliteFileHelp)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		destination, err := db.Resolve(streams.Logger())
		if err != nil {
			return err
		}
		backup, err := paths.Resolve(args[0])
		if err != nil {
			return err
		}
		replaced, err := server.Restore(cmd.Context(), destination, backup)
		if err != nil {
			return err
		}
		fmt.Fprintf(streams.Out, "Restored %s. You can start the server again.\n", backup)
		if replaced != "" {
			fmt.Fprintln(streams.Out, "The previous database was saved as", replaced)
		}
		return nil
	}
	return cmd
}
