package tournament

import (
	"fmt"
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

// printRunStandings is like printStandings, for a local run in which play has ended. If the run was interrupted, its
// tournament is not over, but it is not running either.
func (p *printer) printRunStandings(t client.Tournament) error {
	if t.Over() || p.JSON || p.csv {
		return p.printStandings(t)
	}
	games := fmt.Sprintf("%d of %s", t.FinishedGameCount, words.Count(t.GameCount, "game"))
	if t.Settings.SPRT != nil { // The total is only an upper bound.
		games = words.Count(t.FinishedGameCount, "game")
	}
	ended := t
	ended.Status = client.TournamentCancelled // The standings then show nobody as connected or playing.
	width, _ := p.WindowSize()
	summary := []string{words.Tournament(t), "Stopped after " + games + "."}
	display.PrintLines(p.Out, joinSections(width, summary, words.Standings(ended, width), words.Comparisons(t, width)))
	return nil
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
	sections := [][]string{lines, words.Standings(t, width), words.Comparisons(t, width)}
	if notJoined := words.NotJoined(t); notJoined != "" && play.IsLadder(t) {
		sections = append(sections, []string{notJoined})
	}
	return joinSections(width, sections...)
}

// joinSections puts a blank line between the sections that are not empty, and wraps the lines to the given width.
func joinSections(width int, sections ...[]string) []string {
	var texts []string
	for _, lines := range sections {
		if len(lines) > 0 {
			texts = append(texts, strings.Join(lines, "\n"))
		}
	}
	return strings.Split(ansi.Wrap(strings.Join(texts, "\n\n"), max(0, width-1), ""), "\n")
}
