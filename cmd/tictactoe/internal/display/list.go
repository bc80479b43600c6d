package display

import (
	"fmt"
	"iter"

	"github.com/spf13/cobra"
	"google.golang.org/protobuf/proto"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/stdio"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/usage"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
)

// A List is the display of a command that prints a list.
type List struct {
	*Display
	limit int
}

// AddListFlags adds --limit and --json. Items is the plural noun for what is listed.
func AddListFlags(cmd *cobra.Command, streams stdio.Streams, items string) *List {
	l := &List{Display: AddFlags(cmd, streams, JSONFlag)}
	cmd.Flags().IntVar(&l.limit, "limit", 50, "list at most `N` "+items)
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if l.limit < 1 {
			return usage.Errorf("--limit must be 1 or more, not %d", l.limit)
		}
		return nil
	}
	return l
}

// Collect returns the first items of a sequence, up to --limit, and tells the user if there are more.
func Collect[T any](l *List, all iter.Seq2[T, error]) (items []T, _ error) {
	for item, err := range all {
		if err != nil {
			return nil, err
		}
		if len(items) == l.limit {
			fmt.Fprintf(l.Err, "Showing the first %d. To see more, increase --limit.\n", l.limit)
			break
		}
		items = append(items, item)
	}
	return items, nil
}

// A Table is a list that is printed in columns.
type Table struct {
	Header []string
	Rows   [][]string
	// Alignments has one letter for each column: l for left-aligned or r for right-aligned.
	Alignments string
	// IfEmpty is printed instead of a table that has no rows.
	IfEmpty string
}

// Lines returns the header and the rows, aligned.
func (t Table) Lines() []string {
	return words.Table(t.Alignments, append([][]string{t.Header}, t.Rows...))
}

// Print prints the reply if --json is set, and otherwise the table.
func (l *List) Print(table Table, reply proto.Message) error {
	switch {
	case l.JSON:
		return PrintJSON(l.Out, reply)
	case len(table.Rows) == 0:
		fmt.Fprintln(l.Err, table.IfEmpty)
	default:
		PrintLines(l.Out, table.Lines())
	}
	return nil
}
