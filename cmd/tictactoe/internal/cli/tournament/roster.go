package tournament

import (
	"context"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/files"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/flags"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/roster"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/stdio"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/usage"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
)

// rosterFlags are the flags that select a roster file and its columns.
type rosterFlags struct {
	cmd         *cobra.Command
	streams     stdio.Streams
	file        string
	nameColumns []string
	idColumn    string
}

func addRosterFlags(cmd *cobra.Command, streams stdio.Streams) *rosterFlags {
	f := &rosterFlags{cmd: cmd, streams: streams}
	flags.AddPath(cmd, &f.file, "roster",
		"admit only the entrants in `FILE` (one name per line, or CSV with a header); each gets an entry code")
	cmd.Flags().StringArrayVar(&f.nameColumns, "name-column", nil,
		"take the public names from the roster's column with this `HEADING`; repeat the flag to join several columns")
	cmd.Flags().StringVar(&f.idColumn, "id-column", "",
		"take IDs, which only you can see, from the roster's column with this `HEADING`; an empty heading reads none")
	return f
}

// read returns the people on the roster, or nil if there is no roster. It reports how it read the file.
func (f *rosterFlags) read(ctx context.Context, charset encoding.Encoding) ([]client.Place, error) {
	options := roster.Options{Encoding: charset, NameColumns: f.nameColumns}
	if f.cmd.Flags().Changed("id-column") {
		options.IDColumn = &f.idColumn
	}
	if f.file == "" {
		if options.NameColumns != nil || options.IDColumn != nil {
			return nil, usage.Errorf("--name-column and --id-column require --roster")
		}
		return nil, nil
	}
	r, err := files.Read(ctx, f.streams.In, f.file, func(in io.Reader) (roster.Roster, error) {
		return roster.Read(in, options)
	})
	if err != nil {
		return nil, err
	}
	for _, line := range append(r.Notes, describeRoster(r)) {
		fmt.Fprintln(f.streams.Err, words.Sanitize(line))
	}
	fmt.Fprintln(f.streams.Err)
	return r.Places, nil
}

// describeRoster says how many people were read, and from which columns.
func describeRoster(r roster.Roster) string {
	count := fmt.Sprintf("Read %d people", len(r.Places))
	if len(r.Places) == 1 {
		count = "Read 1 person"
	}
	if r.NameColumns == nil {
		return count + ", with one name per line and no IDs."
	}
	var headings []string
	for _, heading := range r.NameColumns {
		headings = append(headings, strconv.Quote(heading))
	}
	summary := fmt.Sprintf("%s, with names from %s", count, strings.Join(headings, " + "))
	switch {
	case r.IDColumn != "":
		return fmt.Sprintf("%s and IDs from %q.", summary, r.IDColumn)
	case r.MightHaveIDs:
		return summary + " and no IDs. A roster cannot be changed later, so if you need IDs from another column, " +
			"create the tournament again with --id-column HEADING."
	default:
		return summary + " and no IDs."
	}
}
