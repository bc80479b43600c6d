package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/internal/paths"
	"github.com/tictactoe/tictactoe/server"
)

func backupCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "backup FILE", Short: "Copy a SQLite store to a new file while games go on", Args: takes(1)}
	dbFlag := addDatabaseFlag(cmd, "db", "the `PATH` of the SQLite file (default: the one in your data folder)")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		db, err := dbFlag.locate()
		if err != nil {
			return err
		}
		file, err := paths.Resolve(args[0])
		if err != nil {
			return err
		}
		if err := server.Backup(cmd.Context(), db, file); err != nil {
			return err
		}
		fmt.Printf("Wrote %s. To go back to it, stop the server and use 'tictactoe restore'.\n", file)
		return nil
	}
	return cmd
}
