package main

import (
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/record"
)

// tableFlags say how to print a table.
type tableFlags struct{ json, csv bool }

func addTableFlags(cmd *cobra.Command, what string) *tableFlags {
	f := &tableFlags{}
	cmd.Flags().BoolVar(&f.json, "json", false, "print the server's reply as JSON")
	cmd.Flags().BoolVar(&f.csv, "csv", false, "print "+what+" as CSV, for a spreadsheet")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if f.json && f.csv {
			return misuse("give --json or --csv, not both")
		}
		return nil
	}
	return f
}

func tournamentShowCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "show TOURNAMENT", Short: "Print the standings, and who is connected", Args: takes(1)}
	r := addPlayerFlags(cmd)
	output := addTableFlags(cmd, "the table")
	codes := cmd.Flags().Bool("codes", false, "print the roster of your tournament, with each entry code")
	cmd.RunE = r.withID(func(ctx context.Context, id string, _ []string) error {
		var t client.Tournament
		err := r.AsReader(ctx, func(c *client.Client) (err error) {
			t, err = c.Tournament(ctx, id)
			return err
		})
		switch {
		case err != nil:
			return err
		case !*codes || output.json:
			return output.printStandings(t)
		case t.Roster == nil:
			return errors.New("there are no codes to show: the tournament has no roster, or you are not its organiser")
		default:
			return output.printCodes(t, r)
		}
	})
	return cmd
}

func (f *tableFlags) printStandings(t client.Tournament) error {
	switch {
	case f.json:
		return printTournamentJSON(t)
	case f.csv:
		return printStandingsCSV(t)
	default:
		printLines(os.Stdout, overview(t))
		return nil
	}
}

// overview returns the lines that show a tournament.
func overview(t client.Tournament) []string {
	lines := []string{words.Tournament(t), words.Progress(t)}
	if t.Status == client.TournamentOpen {
		lines = append(lines, words.Absentees(t)...)
	}
	width, _ := windowSize()
	if table := words.Standings(t, width); table != nil {
		lines = append(append(lines, ""), table...)
	}
	if t.Round > 0 {
		for _, c := range t.Comparisons {
			lines = append(append(lines, ""), words.Comparison(t, c)...)
		}
	}
	return strings.Split(ansi.Wrap(strings.Join(lines, "\n"), max(0, width-1), ""), "\n")
}

func printLines(w io.Writer, lines []string) { fmt.Fprintln(w, strings.Join(lines, "\n")) }

func (f *tableFlags) printCodes(t client.Tournament, r *serverFlags) error {
	where, _ := r.Share(t.ID)
	sheet, table := [][]string{{"name", "code", "link"}}, [][]string{{"CODE", "NAME"}}
	for _, place := range t.Roster {
		if place.Name != "" { // Otherwise its player has been deleted.
			name, code := words.Clean(place.Name), words.Clean(place.EntryCode)
			sheet = append(sheet, []string{record.AsText(name), code, words.Clean(where)})
			table = append(table, []string{code, name})
		}
	}
	if f.csv {
		return csv.NewWriter(os.Stdout).WriteAll(sheet)
	} else if len(t.Roster) > 0 {
		printLines(os.Stdout, words.Table("ll", table))
	}
	return nil
}

func printStandingsCSV(t client.Tournament) error {
	rows := [][]string{{"rank", "name", "points", "wins", "draws", "losses", "tie_break", "elo", "elo_margin", "withdrawn"}}
	for _, s := range t.Standings {
		var elo, margin string
		if s.EloMargin != 0 {
			elo, margin = words.Points(s.Elo), words.Points(s.EloMargin)
		}
		rows = append(rows, []string{
			strconv.Itoa(s.Rank), record.AsText(words.Clean(s.Player.Name)), words.Points(s.Points),
			strconv.Itoa(s.Wins), strconv.Itoa(s.Draws), strconv.Itoa(s.Losses), words.Points(s.TieBreak), elo, margin, strconv.FormatBool(s.Withdrawn),
		})
	}
	return csv.NewWriter(os.Stdout).WriteAll(rows)
}

func tournamentWatchCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "watch TOURNAMENT", Short: "Follow the standings until the tournament is over", Args: takes(1)}
	r := addPlayerFlags(cmd)
	d := (&display{}).withScreen(cmd).withJSON(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx := cmd.Context()
		id, err := r.Locate(ctx, args[0])
		if err != nil {
			return err
		}
		board := d.scoreboard()
		r.connection.Listen(board.tellOfConnection)
		err = r.AsReader(ctx, func(c *client.Client) error {
			for t, err := range c.WatchTournament(ctx, id) {
				if err == nil && d.json {
					err = printJSON(&pb.WatchTournamentResponse{Event: &pb.WatchTournamentResponse_Tournament{Tournament: t.Proto()}})
				} else if err == nil {
					board.show(t)
				}
				if err != nil {
					return err
				}
			}
			return nil
		})
		if ctx.Err() != nil {
			return nil
		}
		return err
	}
	return cmd
}
