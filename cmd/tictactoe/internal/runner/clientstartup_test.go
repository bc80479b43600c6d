//go:build unix

package runner

import (
	"context"
	"log/slog"
	"path/filepath"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/clientbot"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
	"github.com/tictactoe/tictactoe/server"
)

func TestClientThatNeverConnectsIsKilled(t *testing.T) {
	ctx, cancel := context.WithCancel(wait.Context(t))
	s := must.Do(server.New(ctx, server.Config{
		Listen: "127.0.0.1:0", DB: filepath.Join(t.TempDir(), "run.db"), Logger: slog.New(slog.DiscardHandler),
	}))(t)
	var serving errgroup.Group
	serving.Go(func() error { return s.Serve(ctx) })
	defer func() {
		cancel()
		must.NoError(t, serving.Wait())
	}()
	c := must.Do(client.New(s.Addr(), client.Config{}))(t)
	defer c.Close()
	player := must.Do(c.SignUp(ctx, "alice"))(t)
	tournament := must.Do(c.CreateTournament(ctx, "test", client.TournamentSettings{}, nil))(t)
	must.Do(c.JoinTournament(ctx, tournament.ID, ""))(t)

	var printed []string
	bot := &clientBot{name: "alice", playerID: player.ID, player: c}
	bots := &clientBots{
		all: []*clientBot{bot}, others: 1, organizer: c, tournamentID: tournament.ID,
		print: func(line string) { printed = append(printed, line) },
	}
	defer bots.kill()
	lines := make(chan string, 1)
	program := &clientbot.Program{Command: []string{"sh", "-c", "echo enter your name; sleep 600"}}
	bot.start(program, "", s.Addr(), func(line string) { lines <- line })
	wait.Receive(t, "the client's output", lines)

	if err := bots.awaitConnections(ctx, 0); err == nil {
		t.Error("got no error, although only one contestant can play")
	}
	must.Equal(t, "the messages", printed,
		[]string{"alice did not connect within 0 seconds. Its last output was:\n  enter your name"})
	must.Equal(t, "whether the client has exited", bot.process.HasExited(), true)
}
