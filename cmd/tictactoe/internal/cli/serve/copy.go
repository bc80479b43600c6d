package serve

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/files"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/flags"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/stdio"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/usage"
	"github.com/tictactoe/tictactoe/server"
)

func copyCommand(streams stdio.Streams) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "copy --from SQLITE_FILE --to postgres://...",
		Short: "Copy a stopped server's SQLite data to an empty PostgreSQL database",
		Args:  flags.ExactArgs(0),
	}
	var from files.Database
	flags.AddDatabase(cmd, &from, "from", "the SQLite `FILE` to copy (default: the one in your data directory)")
	to := cmd.Flags().String("to", "", "the postgres:// `URL` of the destination database")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if *to == "" {
			return usage.Errorf("--to must be the postgres:// URL of a database")
		}
		source, err := from.Resolve(streams.Logger())
		if err != nil {
			return err
		}
		var rows int64
		bar := streams.NewProgress()
		err = server.Copy(cmd.Context(), source, *to, func(done, total int64) {
			rows = done
			bar.Update(float64(done)/float64(max(1, total)), fmt.Sprintf("%d of %d rows", done, total))
		})
		bar.End()
		if err != nil {
			return err
		}
		fmt.Fprintf(streams.Out, "Copied %d rows. To use the new database, pass its URL to 'serve --db'.\n", rows)
		return nil
	}
	return cmd
}
