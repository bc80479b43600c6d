package tournament

import (
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/display"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/files"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/stdio"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/usage"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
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
		return files.WriteCSV(p.Out, standingsCSV(t))
	default:
		width, _ := p.WindowSize()
		display.PrintLines(p.Out, overview(t, width))
		return nil
	}
}

// overview returns a tournament's summary, any notes for the user, and the standings, wrapped to the given width. A
// width of 0 means no limit.
func overview(t client.Tournament, width int, notes ...string) []string {
	lines := append([]string{words.Tournament(t), words.Progress(t)}, notes...)
	if !play.IsLadder(t) { // A ladder always accepts entries, and an absent entrant loses nothing.
		if lateEntry := words.LateEntry(t); lateEntry != "" {
			lines = append(lines, lateEntry)
		}
		if t.Status == client.TournamentOpen {
			lines = append(lines, words.Absentees(t)...)
		}
	}
	if table := words.Standings(t, width); table != nil {
		lines = append(append(lines, ""), table...)
	}
	if comparisons := words.Comparisons(t, width); comparisons != nil {
		lines = append(append(lines, ""), comparisons...)
	}
	if notJoined := words.NotJoined(t); notJoined != "" && play.IsLadder(t) {
		lines = append(lines, "", notJoined)
	}
	return strings.Split(ansi.Wrap(strings.Join(lines, "\n"), max(0, width-1), ""), "\n")
}
