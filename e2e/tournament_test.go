//go:build linux

package e2e

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

const tournamentLink = `(?m)^  (http://\S+)$`

// commandsUnder returns the commands in the shell blocks of a section of docs/tournaments.md.
// It fails the test if there are fewer than atLeast.
func commandsUnder(t *testing.T, heading string, atLeast int) []string {
	t.Helper()
	return commandsIn(t, "docs/tournaments.md", heading, atLeast)
}

// commandsIn is like commandsUnder, for any document.
func commandsIn(t *testing.T, path, heading string, atLeast int) (commands []string) {
	t.Helper()
	_, section, _ := strings.Cut(readDoc(t, path), "## "+heading+"\n")
	section, _, _ = strings.Cut(section, "\n##")
	section = strings.ReplaceAll(section, "\\\n", "") // Join continued lines.
	for _, block := range regexp.MustCompile("(?s)```sh\n(.*?)\n *```").FindAllStringSubmatch(section, -1) {
		commands = append(commands, strings.Split(block[1], "\n")...)
	}
	if len(commands) < atLeast {
		t.Fatalf("the section %q has the commands %q, want at least %d", heading, commands, atLeast)
	}
	return commands
}

// addEngine creates an executable that runs the fake engine with the given quirk.
func (a *account) addEngine(name, quirk string) {
	a.write(name, "#!/bin/sh\nexec bash "+fakeEngine()+" "+quirk+"\n")
}

func TestClassTournamentInDocs(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	teacher := newAccount(t)
	testenv.Program(t, "openssl")
	teacher.shell(commandsUnder(t, "Without a public certificate", 1)[0], "games.example", "localhost").wait(0)
	certificate := filepath.Join(teacher.home, "fullchain.pem")
	teacher.env = append(teacher.env, "TICTACTOE_CA="+certificate)

	// The server gets the documented TLS flags, but listens on loopback.
	commands := commandsUnder(t, "A class", 12)
	tlsFlags := submatch(t, `serve .*(--tls-cert .*)`, commands[0])
	tlsFlags = regexp.MustCompile(`\w+\.pem`).ReplaceAllString(tlsFlags, filepath.Join(teacher.home, "$0"))
	s := newServer(t, strings.Fields(tlsFlags)...)
	address := strings.Replace(s.http, "127.0.0.1", "localhost", 1)
	commands = commands[1:]

	teacher.write("class.csv",
		"\ufeffID;First name;Last name\r\n1;Ada;Go\r\n2;Bo;Python\r\n3;Cy;Script\r\n4;Di;Engine\r\n")
	// The move timeout is longer than in the docs, so that nobody loses on time on a busy machine.
	created := teacher.shell(commands[0], "2s", "1m", "games.example:8080", address).wait(0)
	wantIn(t, created, "AI 101: round robin, 2 games per pairing, 9x9, 5 in a row, strict.")
	codes := teacher.readCSV("codes.csv")[1:]
	link := codes[0][2]
	wantIn(t, link, "https://"+address+"/")
	var students []*process
	for i, typed := range []struct{ language, words, trustVariable string }{
		{"Go", "go run ./examples/go", "SSL_CERT_FILE"},
		{"Python", "examples/python/run.sh", "GRPC_DEFAULT_SSL_ROOTS_FILE_PATH"},
		{"TypeScript", "npm --prefix examples/typescript start --", "NODE_EXTRA_CA_CERTS"},
		{"", "tictactoe", "TICTACTOE_CA"},
	} {
		student, program := newBuilder(t), []string{binary}
		if typed.language != "" {
			program = starterBotCommand(student, typed.language)
		} else {
			student = newAccount(t)
			student.addEngine("my-engine", "cheats")
		}
		wantIn(t, readDoc(t, "docs/tournaments.md"), "`"+typed.trustVariable+"`")
		student.env = append(student.env, typed.trustVariable+"="+certificate)
		students = append(students,
			student.shell(commands[1+i], typed.words, strings.Join(program, " "), "LINK", link, "CODE", codes[i][1]))
	}
	run := func(n int) string { return teacher.shell(commands[n], "LINK", link).wait(0) }
	wait.Until(t, "all entrants to connect", func() bool {
		return strings.Contains(run(5), "5 of 5 joined, 5 connected")
	})
	run(6)
	s.crashAndRestart()
	wantIn(t, run(7), "Finished after 20 games.", "Ada Go", "[built-in] medium computer")
	wantIn(t, run(8), "made the illegal move")
	run(9)
	run(10)
	cheater := teacher.readCSV("grades.csv")[5]
	must.Equal(t, "the last entrant's results", cheater[1:6], []string{"Di Engine", "0", "0", "0", "8"})
	must.Equal(t, "their status, counts and ID", cheater[10:], []string{"active", "0", "8", "0", "0", "0", "0", "4"})
	for _, student := range students {
		student.wait(0)
	}
	games := teacher.readCSV("games.csv")[1:]
	must.Equal(t, "the number of games", len(games), 20)
	for _, game := range games {
		hasCheater := game[2] == "Di Engine" || game[3] == "Di Engine"
		if hasCheater != (game[5] == "ILLEGAL_MOVE") {
			t.Errorf("got %q, want ILLEGAL_MOVE in exactly the games of Di Engine", game)
		}
	}
}

func TestEngineTournamentResumesAfterCrash(t *testing.T) {
	t.Parallel()
	a := newAccount(t)
	a.addEngine("a", "plain")
	a.addEngine("b", "cheats")
	a.write("openings.txt", "0,0, 1,-1\r\nh8i7j8\r\n")
	run := func(games string) *process {
		return a.runEngines("--clock", "10m+100ms", "--games", games, "--openings", "openings.txt", "--db", "match.db",
			"--output", "all.csv", "./a", "./b", "computer:easy")
	}
	first := run("6")
	first.expect(`(?s)will repeat their games after 4.*Watch at http://.*% +[1-9]\d*/18`)
	_ = first.cmd.Process.Kill() // On a fast machine, the run might have finished already.
	wait.Receive(t, "the killed run to end", first.ended)
	wantIn(t, run("4").wait(1), "contains a run with --games 6")
	wantIn(t, run("6").wait(0), "Finished after 18 games.", "3  b                   0  0-0-12", "ELO  MARGIN",
		"Elo is relative to the mean of all entrants",
		"b lost 12 games by an illegal move.")
	if games := a.readCSV("all.csv"); len(games) != 1+18 {
		t.Errorf("got %d rows, want a heading and 18 games", len(games))
	}
}

// playFirstCells joins a tournament, and plays the first empty cell on every turn, in the background.
func playFirstCells(t *testing.T, c *client.Client, link string) {
	must.Do(c.JoinTournament(wait.Context(t), link[strings.LastIndex(link, "/")+1:], ""))(t)
	done := make(chan struct{})
	go func() {
		defer close(done)
		_ = c.Play(wait.Context(t), firstFreeCell, client.PlayOptions{})
	}()
	t.Cleanup(func() { <-done })
}

func TestClubTournamentInDocs(t *testing.T) {
	t.Parallel()
	s, commands := newServer(t), commandsUnder(t, "A club", 3)
	organizer := s.user()
	link := organizer.shell(commands[0]).expect(tournamentLink)
	p := newPane(s.user())
	p.press(strings.ReplaceAll(commands[1], "LINK", link), "Enter")
	p.expectText("You have joined as ada.")
	lines := s.user().start("tournament", "join", link, "--name", "bo")
	lines.expect("You have joined as bo.")
	playFirstCells(t, s.player("cy"), link)
	playFirstCells(t, s.player("di"), link)
	wantIn(t, s.user().run(1, "tournament", "join", link, "--name", "ADA"),
		"another entrant is already named", "--name")
	wantIn(t, s.user().run(1, "join", link), "This id belongs to a tournament. To see it: tictactoe tournament show")

	organizer.shell(commands[2], "LINK", link).wait(0)
	p.expectText("Your move (X)")
	wantIn(t, organizer.run(1, "analyze", link, "--game", "1"), "still being played")
	for _, cells := range [][2]string{{"a1", "b1"}, {"a2", "b2"}, {"a3", "b3"}, {"a4", "b4"}, {"a5"}} {
		p.expectText("Your move (X)")
		p.press(cells[0], "Enter")
		lines.expect("played " + cells[0])
		lines.send(cells[1])
		if cells[1] != "" {
			p.expectText("played " + cells[1])
		}
	}
	p.expectText("Round 1 is over")
	organizer.shell(commands[2], "LINK", link).wait(0)
	p.expectText("Your last game: You (X) won")
	lines.expect(`di \(\w\)`)
	lines.send("resign")
	organizer.run(0, "tournament", "leave", link, "--player", "Ada")
	p.expectText("The organizer has removed you from this tournament.")
	wantIn(t, lines.wait(0), "Finished after 4 games. You are ranked 4 of 4, with a score of 0.")
	wantIn(t, organizer.run(0, "tournament", "list", "--mine"), "finished    4/4  2-round Swiss")
}

func TestClubTournamentOnPage(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	organizer := newBrowser(t, s.page())
	organizer.click("Create a tournament", "List publicly")
	organizer.fill("Tournament name", "<b>Club</b> night")
	organizer.expectText("<b>Club</b> night", "Nobody has joined yet.")
	id := organizer.gameID()
	phone := newBrowser(t, s.page()+id)
	phone.emulatePhone(360, 740)
	phone.fill("Your name", "ada")
	phone.expectText("You have joined as ada")
	playFirstCells(t, s.player("bo"), id)
	organizer.expectText("2 of 2 connected")
	organizer.click("Start the tournament")

	phone.expectText("Your move")
	organizer.expectText("Games in progress", "Round 1 · 0 of 2 games played")
	phone.click("Resign", "Yes, resign")
	phone.expectText("Your last game: You lost. You (X) resigned.", "Your move")
	phone.click("Resign", "Yes, resign")
	phone.expectText("Finished after 2 games", "Your last game: You lost. You (O) resigned.")
	phone.expectText("Cross-table", "ada against bo", "Elo difference: no estimate. There", "0 won, 0 drawn, 2 lost")
	if width := phone.eval("document.documentElement.scrollWidth"); width != "360" {
		t.Errorf("got a page width of %s, want 360", width)
	}
	organizer.expectText("Finished after 2 games")
	organizer.click("2 points from 2 games against ada", "bo (O) won")
	organizer.expectText("ada (X) resigned.")
	organizer.click("Standings", "tictactoe")
	organizer.expectText("Tournaments", "<b>Club</b> night", "Finished after 2 games")
}
