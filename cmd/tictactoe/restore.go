package main

import (
	"fmt"
	"log/slog"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/internal/paths"
	"github.com/tictactoe/tictactoe/server"
)

func restoreCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "restore FILE", Short: "Put a backup in place of a SQLite store whose server is stopped", Args: takes(1)}
	dbFlag := addDatabaseFlag(cmd, "db", "the `PATH` of the SQLite file (default: the one in your data folder)")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		db, err := dbFlag.resolve(slog.Default())
		if err != nil {
			return err
		}
		file, err := paths.Resolve(args[0])
		if err != nil {
			return err
		}
		kept, err := server.Restore(cmd.Context(), db, file)
		if err != nil {
			return err
		}
		fmt.Printf("Restored %s. The server can be started again.\n", file)
		if kept != "" {
			fmt.Println("What it replaced is kept as", kept)
		}
		return nil
	}
	return cmd
}
