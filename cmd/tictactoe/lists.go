package main

import (
	"fmt"
	"iter"
	"os"

	"github.com/spf13/cobra"
)

// listFlags say how much of a list to print, and how.
type listFlags struct {
	limit int
	json  bool
}

func addListFlags(cmd *cobra.Command, what string) *listFlags {
	l := &listFlags{}
	cmd.Flags().IntVar(&l.limit, "limit", 50, "list at most `N` "+what)
	cmd.Flags().BoolVar(&l.json, "json", false, "print the server's reply as JSON")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if l.limit < 1 {
			return misuse("--limit must be 1 or more, not %d", l.limit)
		}
		return nil
	}
	return l
}

// collect returns the start of a list, and says so if there is more.
func collect[T any](l *listFlags, list iter.Seq2[T, error]) (items []T, _ error) {
	for item, err := range list {
		if err != nil {
			return nil, err
		} else if len(items) == l.limit {
			fmt.Fprintf(os.Stderr, "These are the first %d. For more, give a larger --limit.\n", l.limit)
			break
		}
		items = append(items, item)
	}
	return items, nil
}
