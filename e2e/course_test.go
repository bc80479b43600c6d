//go:build linux

package e2e

import (
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

const courseGuide = "docs/course.md"

// inVirtualEnvironment runs a command line of the course guide after the line that activates the environment.
func (s student) inVirtualEnvironment(activate, command string, replacements ...string) *process {
	command = strings.NewReplacer(replacements...).Replace(command)
	return s.startProgram(s.home, testenv.Program(s.T, "bash"), "-c", activate+" && exec "+command)
}

// column returns the named column of a CSV file for the row that has the given name.
func (a *account) column(file, name, column string) string {
	rows := a.readCSV(file)
	row := slices.IndexFunc(rows, func(row []string) bool { return row[1] == name })
	return rows[row][slices.Index(rows[0], column)]
}

func TestCourseInDocs(t *testing.T) {
	t.Parallel()
	ada, teacher := newStudent(t), newAccount(t)
	testenv.Program(t, "openssl")
	teacher.shell(commandsUnder(t, "Without a public certificate", 1)[0], "games.example", "localhost").wait(0)
	certificate := filepath.Join(teacher.home, "fullchain.pem")
	teacher.env = append(teacher.env, "TICTACTOE_CA="+certificate)
	ada.env = append(ada.env, "PIP_CERT="+certificate, "GRPC_DEFAULT_SSL_ROOTS_FILE_PATH="+certificate)

	// The server gets the documented TLS flags, but listens on loopback. The move timeout is longer than in the guide,
	// so that nobody loses on time on a busy machine. The ladder pairs more often, so that the test does not wait.
	before := commandsIn(t, courseGuide, "Before the first day", 3)
	tlsFlags := submatch(t, `serve .*(--tls-cert .*)`, before[0])
	tlsFlags = regexp.MustCompile(`\w+\.pem`).ReplaceAllString(tlsFlags, filepath.Join(teacher.home, "$0"))
	s := newServer(t, strings.Fields(tlsFlags)...)
	replacements := []string{
		"games.example:8080", strings.Replace(s.http, "127.0.0.1", "localhost", 1),
		"2s", "1m", "--format ladder", "--format ladder --pairing-interval 1s",
		"pip install", "pip install --no-index --no-build-isolation",
	}
	// Generating the openings takes long on a busy machine.
	teach := func(command string) string {
		return teacher.shell(command, replacements...).waitUpTo(10*wait.Timeout, 0)
	}
	useLink := func(placeholder, codesFile string) {
		row := teacher.readCSV(codesFile)[1]
		link, _, _ := strings.Cut(row[2], "#")
		replacements = append([]string{placeholder, link, "CODE", row[1]}, replacements...)
	}
	teacher.write("class.csv", "ID,First name,Last name\n101,Ada,Lovelace\n102,Alan,Turing\n")
	teach(before[1])
	useLink("LADDER", "codes.csv")
	teach(before[2])

	// newStudent has created the environment, and linked the dependencies that pip would download.
	firstDay := commandsIn(t, courseGuide, "The first day", 5)
	must.Equal(t, "the first command", strings.TrimSpace(firstDay[0]), "python3 -m venv "+virtualEnvironment)
	study := func(command string) *process { return ada.inVirtualEnvironment(firstDay[1], command, replacements...) }
	study(firstDay[2]).waitForBuild()
	guide := strings.ReplaceAll(readDoc(t, courseGuide), "\n   ", "\n")
	ada.write("bot.py", submatch(t, "(?s)```python\n(.*?)```", guide))
	submatch(t, `Score against the computer \(easy\): (\S+) of 4`, study(firstDay[3]).wait(0))
	bot := study(firstDay[4])
	bot.expect(`Rating \d+.*, rank \d of 4`)
	s.crashAndRestart()

	weekly := commandsIn(t, courseGuide, "The following weeks", 2)
	wantIn(t, teach(weekly[0]), "Ada Lovelace", "[built-in] hard computer", "Not joined: Alan Turing")
	wantIn(t, teach(weekly[1]), "RATING", "computer")

	grading := commandsIn(t, courseGuide, "Grading", 9)
	for _, command := range grading[:4] {
		teach(command)
	}
	bot.wait(0)
	rating := must.Do(strconv.ParseFloat(teacher.column("practice.csv", "Ada Lovelace", "rating"), 64))(t)
	if id := teacher.column("practice.csv", "Ada Lovelace", "id"); id != "101" || rating == 1500 {
		t.Errorf("got the ID %q and the rating %v, want 101 and a rating that has changed", id, rating)
	}
	must.Equal(t, "the absent student", teacher.column("practice.csv", "Alan Turing", "status"), "not entered")

	useLink("FINAL", "final-codes.csv")
	bot = study(grading[4])
	wait.Until(t, "the bot to connect", func() bool { return strings.Contains(teach(grading[5]), "2 connected") })
	for _, command := range grading[6:] {
		teach(command)
	}
	bot.wait(0)
	games := 0
	for _, column := range []string{"wins", "draws", "losses"} {
		games += must.Do(strconv.Atoi(teacher.column("grades.csv", "Ada Lovelace", column)))(t)
	}
	must.Equal(t, "the student's games in the final", games, 2)
}

func TestClubLadderInDocs(t *testing.T) {
	t.Parallel()
	s, commands := newServer(t), commandsIn(t, "docs/ladders.md", "A club's ranking", 5)
	organizer := s.user()
	link := submatch(t, `tournament start (\S+)`, organizer.shell(commands[0]).wait(0))
	organizer.shell(commands[1], "LINK", link).wait(0)
	var players []*process
	for _, name := range []string{"ada", "bo"} {
		players = append(players, s.user().shell(commands[2], "LINK", link, "ada", name))
	}
	for _, player := range players {
		player.expect(`Type a row letter`)
	}
	players[0].send("resign")
	players[1].expect(`Your rating went up 162 to 1662 \(provisional\), and you are ranked 1 of 2`)
	organizer.shell(commands[3], "LINK", link).wait(0)
	organizer.shell(commands[4], "LINK", link).wait(0)
	must.Equal(t, "the loser's rating", organizer.column("ranking.csv", "ada", "rating"), "1337.8")
}
