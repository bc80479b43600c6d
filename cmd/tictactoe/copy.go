package main

import (
	"fmt"
	"log/slog"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/server"
)

func copyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "copy --from SQLITE_FILE --to postgres://...",
		Short: "Move a stopped server's data to an empty PostgreSQL database",
		Args:  takes(0),
	}
	fromFlag := addDatabaseFlag(cmd, "from", "the SQLite `FILE` (default: the one in your data folder)")
	to := cmd.Flags().String("to", "", "the database's postgres:// `URL`")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if *to == "" {
			return misuse("--to must name a postgres:// database")
		}
		from, err := fromFlag.resolve(slog.Default())
		if err != nil {
			return err
		}
		var rows int64
		bar := newProgress()
		err = server.Copy(cmd.Context(), from, *to, func(done, total int64) {
			rows = done
			bar.show(float64(done)/float64(max(1, total)), fmt.Sprintf("%d of %d rows", done, total))
		})
		bar.end()
		if err != nil {
			return err
		}
		fmt.Printf("Copied %d rows. Serve with --db and the same URL.\n", rows)
		return nil
	}
	return cmd
}
