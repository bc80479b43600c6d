package tournament

import (
	"encoding/csv"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/display"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/remote"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/stdio"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/usage"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	"github.com/tictactoe/tictactoe/internal/record"
)

// A printer prints a tournament's standings or entry codes as text, JSON or CSV.
type printer struct {
	*display.Display
	csv bool
}

// addPrinterFlags adds --json and --csv. content names what is printed, for the help text of --csv.
func addPrinterFlags(cmd *cobra.Command, streams stdio.Streams, content string) *printer {
	p := &printer{Display: display.AddFlags(cmd, streams, display.JSONFlag)}
	cmd.Flags().BoolVar(&p.csv, "csv", false, "print "+content+" as CSV, for a spreadsheet")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if p.JSON && p.csv {
			return usage.Errorf("use --json or --csv, not both")
		}
		return nil
	}
	return p
}

func (p *printer) printStandings(t client.Tournament) error {
	switch {
	case p.JSON:
		return printJSON(p.Out, t)
	case p.csv:
		return csv.NewWriter(p.Out).WriteAll(standingsCSV(t))
	default:
		width, _ := p.WindowSize()
		display.PrintLines(p.Out, overview(t, width))
		return nil
	}
}

// overview returns a tournament's summary and standings, wrapped to the given width. A width of 0 means no limit.
func overview(t client.Tournament, width int) []string {
	lines := []string{words.Tournament(t), words.Progress(t)}
	if t.Status == client.TournamentOpen {
		lines = append(lines, words.Absentees(t)...)
	}
	if table := words.Standings(t, width); table != nil {
		lines = append(append(lines, ""), table...)
	}
	if t.Round > 0 {
		for _, comparison := range t.Comparisons {
			lines = append(append(lines, ""), words.Comparison(t, comparison)...)
		}
	}
	return strings.Split(ansi.Wrap(strings.Join(lines, "\n"), max(0, width-1), ""), "\n")
}

func standingsCSV(t client.Tournament) [][]string {
	rows := [][]string{
		{"rank", "name", "points", "wins", "draws", "losses", "tie_break", "elo", "elo_margin", "withdrawn"},
	}
	for _, s := range t.Standings {
		var elo, margin string
		if s.EloMargin != 0 {
			elo, margin = words.Points(s.Elo), words.Points(s.EloMargin)
		}
		rows = append(rows, []string{
			strconv.Itoa(s.Rank), record.EscapeCSV(words.Sanitize(s.Player.Name)), words.Points(s.Points),
			strconv.Itoa(s.Wins), strconv.Itoa(s.Draws), strconv.Itoa(s.Losses),
			words.Points(s.TieBreak), elo, margin, strconv.FormatBool(s.Withdrawn),
		})
	}
	return rows
}

func (p *printer) printCodes(t client.Tournament, r *remote.Remote) error {
	link, _ := r.ShareLink(t.ID)
	csvRows, table := [][]string{{"name", "code", "link"}}, [][]string{{"CODE", "NAME"}}
	for _, entry := range t.Roster {
		if entry.Name == "" { // Its player has been deleted.
			continue
		}
		name, code := words.Sanitize(entry.Name), words.Sanitize(entry.EntryCode)
		csvRows = append(csvRows, []string{record.EscapeCSV(name), code, words.Sanitize(link)})
		table = append(table, []string{code, name})
	}
	if p.csv {
		return csv.NewWriter(p.Out).WriteAll(csvRows)
	}
	if len(t.Roster) > 0 {
		display.PrintLines(p.Out, words.Table("ll", table))
	}
	return nil
}
