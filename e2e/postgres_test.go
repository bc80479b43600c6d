package e2e

import (
	"iter"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc/health/grpc_health_v1"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

func (s *server) awaitHealth(want grpc_health_v1.HealthCheckResponse_ServingStatus) {
	health := grpc_health_v1.NewHealthClient(dial(s.t, s.addr))
	stream := must.Do(health.Watch(wait.Context(s.t), &grpc_health_v1.HealthCheckRequest{}))(s.t)
	for must.Do(stream.Recv())(s.t).GetStatus() != want {
		continue
	}
}

// as returns a client of this server that uses player's token. The player might have signed up on another server.
func (s *server) as(player *client.Client) *client.Client {
	c := must.Do(client.New(s.addr, client.Config{Token: player.Token()}))(s.t)
	s.t.Cleanup(func() { _ = c.Close() })
	return c
}

// listMine returns all of a player's games, newest first.
func listMine(t *testing.T, c *client.Client) (games []*pb.Game) {
	for game, err := range c.ListGames(wait.Context(t), client.MyGames) {
		games = append(games, must.Do(game, err)(t).Proto())
	}
	return games
}

func TestServersRecoverFromDatabaseCrash(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	db, ctx := testenv.PostgresToCrash(t), wait.Context(t)
	a, b := newServer(t, "--db", db.URL), newServer(t, "--db", db.URL)
	c := a.player("ada")
	game := must.Do(c.CreateGame(ctx, client.GameOptions{BothSides: true}))(t).Game
	next, stop := iter.Pull2(b.connect().Watch(ctx, game.ID, client.WatchOptions{}))
	defer stop()
	if _, err, _ := next(); err != nil {
		t.Fatal(err)
	}

	db.Crash()
	a.awaitHealth(grpc_health_v1.HealthCheckResponse_NOT_SERVING)
	if _, err := a.raw().GetStatus(ctx, &pb.GetStatusRequest{GameId: game.ID}); reasonOf(err) != "TRY_AGAIN" {
		t.Errorf("with the database down, got %v, want TRY_AGAIN", err)
	}
	wantIn(t, get(t, "http://"+a.http+"/healthz"), "503")
	db.Start()
	a.awaitHealth(grpc_health_v1.HealthCheckResponse_SERVING)
	must.Do(c.Move(ctx, game, engine.Cell{}))(t)
	if got, err, _ := next(); got.Version != 2 {
		t.Errorf("the other server's watcher got %v, %v; want version 2", got.Proto(), err)
	}

	db.SetReadOnly(true) // Even an idle server must detect this, or players would lose on time during the outage.
	b.awaitHealth(grpc_health_v1.HealthCheckResponse_NOT_SERVING)
	db.SetReadOnly(false)
	b.awaitHealth(grpc_health_v1.HealthCheckResponse_SERVING)

	db.Crash()
	log := a.text() + newAccount(t).run(1, "serve", "--listen", "127.0.0.1:0", "--http", "off", "--db", db.URL)
	log += newAccount(t).run(1, "serve", "--listen", "127.0.0.1:0", "--http", "off",
		"--db", "postgress://me:hunter2@127.0.0.1/typo")
	db.Start()
	if strings.Contains(log, "hunter2") {
		t.Errorf("the password appears in the log:\n%s", log)
	}
	wantIn(t, log, "the database is unavailable", "database available again", "cannot open database postgres://")
}

func TestAnotherServerTakesOverTimeoutsAndComputerMoves(t *testing.T) {
	t.Parallel()
	db, ctx := testenv.Postgres(t), wait.Context(t)
	crashed, survivor := newServer(t, "--db", db.URL), newServer(t, "--db", db.URL)
	c := crashed.player("ada")
	timed := must.Do(c.CreateGame(ctx, client.GameOptions{
		BothSides: true, Rules: client.Rules{MoveTimeout: time.Second},
	}))(t).Game
	againstComputer := must.Do(c.CreateGame(ctx, client.GameOptions{
		Computer: bot.Expert, Mark: engine.O, Rules: client.Rules{Size: 15, WinLength: 5},
	}))(t).Game
	crashed.kill()

	for _, id := range []string{timed.ID, againstComputer.ID} {
		for game, err := range survivor.as(c).Watch(ctx, id, client.WatchOptions{FromVersion: 2}) {
			must.NoError(t, err)
			wantTimeout, wantMove := id == timed.ID, id == againstComputer.ID
			if (game.Ending == client.ByTimeout) != wantTimeout || (game.MoveCount == 1) != wantMove {
				t.Errorf("version 2: got %v, want timeout=%t and move=%t", game.Proto(), wantTimeout, wantMove)
			}
			break
		}
	}
}

func TestCopyMovesDataFromSQLiteToPostgres(t *testing.T) {
	t.Parallel()
	db, old, ctx := testenv.Postgres(t), newServer(t), wait.Context(t)
	c := old.player("名前")
	live := must.Do(c.CreateGame(ctx, client.GameOptions{BothSides: true, Listed: true}))(t).Game
	live = must.Do(c.Move(ctx, live, engine.Cell{}))(t)
	over := must.Do(c.Resign(ctx, must.Do(c.CreateGame(ctx, client.GameOptions{}))(t).Game.ID))(t)
	once := &pb.CreateGameRequest{RequestId: "once"}
	requested := must.Do(old.raw().CreateGame(withToken(ctx, c.Token()), once))(t).GetGame()

	args := []string{"copy", "--from", old.file(), "--to", db.URL}
	wantIn(t, old.user().run(1, args...), "another server is using it")
	old.kill()
	wantIn(t, old.user().run(0, args...), "100%", "Copied 17 rows")
	wantIn(t, old.user().run(1, args...), "already contains")
	wantIn(t, old.user().run(1, "copy", "--from", "missing.db", "--to", db.URL), "nothing to copy")

	s := newServer(t, "--db", db.URL)
	c = s.as(c)
	newest := must.Do(c.CreateGame(ctx, client.GameOptions{}))(t).Game
	want := []*pb.Game{newest.Proto(), requested, over.Proto(), live.Proto()}
	must.Equal(t, "the player's games", listMine(t, c), want)
	retried := must.Do(s.raw().CreateGame(withToken(ctx, c.Token()), once))(t).GetGame()
	must.Equal(t, "the game ID in the reply to a retry", retried.GetId(), requested.GetId())
	must.Do(c.Move(ctx, live, engine.Cell{Row: 1}))(t)
	wantIn(t, s.user().run(0, "games", "live"), live.ID)
}
