package tournament_test

import (
	"encoding/csv"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/cli/clitest"
	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

// crashingEngine is a Gomocup engine that exits when it is asked to move.
const crashingEngine = `while read -r command _; do
	case $command in
	START* | RESTART*) echo OK ;;
	ABOUT*) echo 'name="engine"' ;;
	BEGIN* | TURN* | DONE*) exit 1 ;;
	esac
done
`

// Each directory in testdata/format3 holds a run that the first release with format 3 saved, and its finished games as
// that release exported them. It was run with the same arguments as here, but always with --games 2. The gauntlet was
// killed during its third game. These files must never change.
func TestRunsSavedInFormat3AreContinued(t *testing.T) {
	for _, test := range []struct{ name, arguments, message, result string }{
		{
			name: "gauntlet",
			arguments: "--format gauntlet --opening swap2 --size 9 --variant exact --clock 1h+1s --move-time 50ms " +
				"--option engine:max_depth=2 --option engine:move-time=1m --option engine:dir=. --games 2 " +
				"computer:easy computer:medium 'engine=sh engine.sh'",
			message: "Resuming after 2 of 4 games.", result: "Finished after 4 games.",
		},
		{
			name: "sprt",
			arguments: "--sprt -5,5,0.1,0.2 --opening random --seed 7 --size 5 --win 4 --games 4 " +
				"new=computer:medium old=computer:easy",
			message: "Resuming after 2 games.", result: "after 4 games",
		},
		{
			name: "swiss",
			arguments: "--format swiss --rounds 2 --opening fair --size 9 --variant renju --move-time 50ms " +
				"--move-timeout 1h --strict=no --games 2 a=computer:easy b=computer:easy c=computer:easy",
			message: "This run has already finished.", result: "Finished after 4 games.",
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			testenv.Program(t, "sh")
			saved := must.Do(filepath.Abs(filepath.Join("testdata/format3", test.name)))(t)
			sh := clitest.NewShell(t)
			sh.WriteFile("run.db", testenv.ReadGzip(t, filepath.Join(saved, "run.db.gz")))
			sh.WriteFile("run.db.keys", sh.ReadFile(filepath.Join(saved, "run.db.keys")))
			sh.WriteFile("engine.sh", crashingEngine)

			resumed := sh.Run("tournament run --http off --db run.db --output games.csv %s", test.arguments)
			resumed.Stderr.Contains(test.message)
			resumed.Stdout.Contains(test.result)
			got := cellsByColumn(t, sh.ReadFile("games.csv"))
			for column, want := range cellsByColumn(t, sh.ReadFile(filepath.Join(saved, "games.csv"))) {
				must.Equal(t, "the column "+column, got[column][:min(len(got[column]), len(want))], want)
			}
		})
	}
}

// cellsByColumn parses CSV, and returns the cells below each heading.
func cellsByColumn(t *testing.T, text string) map[string][]string {
	rows := must.Do(csv.NewReader(strings.NewReader(text)).ReadAll())(t)
	columns := map[string][]string{}
	for _, row := range rows[1:] {
		for i, heading := range rows[0] {
			columns[heading] = append(columns[heading], row[i])
		}
	}
	return columns
}
