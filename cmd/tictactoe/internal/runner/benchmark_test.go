package runner

import (
	"bufio"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/cmdline"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/files"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/openings"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/stdio"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/tournament"
)

// engineArgument makes the test binary run as an engine.
const engineArgument = "instant-engine"

func TestMain(m *testing.M) {
	if len(os.Args) == 2 && os.Args[1] == engineArgument {
		playInstantly(os.Stdin, os.Stdout) //nolint:forbidigo // The engine is a separate process.
		return
	}
	os.Exit(m.Run())
}

// playInstantly is a Gomocup engine for a 15x15 board. It plays a random empty cell, in the central 9x9 square if it
// can.
func playInstantly(in io.Reader, out io.Writer) {
	taken := map[string]bool{}
	move := func() {
		for tries := 0; ; tries++ {
			radius := min(4+tries/200, 7)
			point := fmt.Sprintf("%d,%d", 7-radius+rand.IntN(2*radius+1), 7-radius+rand.IntN(2*radius+1))
			if !taken[point] {
				taken[point] = true
				fmt.Fprintln(out, point)
				return
			}
		}
	}
	for lines := bufio.NewScanner(in); lines.Scan(); {
		switch command, argument, _ := strings.Cut(lines.Text(), " "); command {
		case "START", "RESTART":
			clear(taken)
			fmt.Fprintln(out, "OK")
		case "ABOUT":
			fmt.Fprintln(out, `name="instant"`)
		case "TURN":
			taken[argument] = true
			move()
		case "BEGIN", "DONE":
			move()
		case "END":
			return
		case "INFO", "BOARD":
		default: // A stone after BOARD, as x,y,owner.
			taken[command[:strings.LastIndex(command, ",")]] = true
		}
	}
}

// BenchmarkInstantEngines measures a whole run, including its start and its report, with one game at a time. A game has
// about 54 moves.
func BenchmarkInstantEngines(b *testing.B) {
	engine := cmdline.Join(must.Do(os.Executable())(b), engineArgument)
	rules := match.Rules{Size: 15, WinLength: 5, Strict: true, Clock: match.Clock{Initial: 10 * time.Second}}
	var final client.Tournament
	must.NoError(b, Run(b.Context(), Config{
		Contestants: must.Do(ParseContestants([]string{"a=" + engine, "b=" + engine}, io.Discard))(b),
		Settings:    tournament.Settings{Rules: rules, Format: tournament.RoundRobin, GamesPerPairing: b.N},
		Openings:    &openings.Source{}, Concurrency: 1,
		DB: filepath.Join(b.TempDir(), "run.db"), Output: &files.Output{},
		Stderr: io.Discard, StatisticsOut: io.Discard, Bar: stdio.Streams{Err: io.Discard}.NewProgress(),
		PrintStandings: func(t client.Tournament) error {
			final = t
			return nil
		},
	}))
	for _, s := range final.Standings {
		must.Equal(b, "the faults", s.Timeouts+s.IllegalMoves+s.ProgramFailures, 0)
	}
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "games/s")
}
