package e2e

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"google.golang.org/grpc/health/grpc_health_v1"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/engine"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

// These are the commits of the releases that used each earlier database format.
const (
	format1 = "87c08d07b5264a742b6338669f6cd43a4154bbb3"
	format2 = "505d5441541e144031579de80e3b21986d421ba5"
)

// buildingRelease is held while a release is built, so that tests share one build.
var buildingRelease sync.Mutex

// buildRelease builds the binary of a commit. It skips the test if the clone does not have that commit.
func buildRelease(t *testing.T, commit string) (program string) {
	if exec.CommandContext(t.Context(), "git", "-C", root, "cat-file", "-e", commit).Run() != nil {
		t.Skipf("needs commit %.7s: run git fetch --unshallow", commit)
	}
	buildingRelease.Lock()
	defer buildingRelease.Unlock()
	program = filepath.Join(filepath.Dir(binary), commit, "tictactoe")
	if _, err := os.Stat(program); err == nil {
		return program
	}
	a, dir := newBuilder(t), t.TempDir()
	a.startProgram(root, "git", "archive", "--output", filepath.Join(dir, "source.tar"), commit).wait(0)
	a.startProgram(dir, "tar", "-xf", "source.tar").wait(0)
	a.startProgram(dir, "go", "build", "-buildvcs=false", "-o", program, "./cmd/tictactoe").waitForBuild()
	return program
}

func TestUpgradeFencesServersOfEarlierFormats(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	t.Run("format 1", func(t *testing.T) { testFencing(t, format1) })
	t.Run("format 2", func(t *testing.T) { testFencing(t, format2) })
}

// tournamentCalls creates a tournament. It returns a function that makes several tournament calls, and returns their
// errors by method name.
func tournamentCalls(t *testing.T, s *server, organizer *client.Client) func() map[string]error {
	ctx, calls := withToken(wait.Context(t), organizer.Token()), pb.NewTournamentsClient(dial(t, s.addr))
	id := must.Do(calls.CreateTournament(ctx, &pb.CreateTournamentRequest{Name: "test"}))(t).GetTournament().GetId()
	return func() map[string]error {
		stream := must.Do(calls.WatchTournament(ctx, &pb.WatchTournamentRequest{TournamentId: id}))(t)
		return map[string]error{
			"WatchTournament":  errorOf(stream.Recv()),
			"GetTournament":    errorOf(calls.GetTournament(t.Context(), &pb.GetTournamentRequest{TournamentId: id})),
			"ListTournaments":  errorOf(calls.ListTournaments(t.Context(), &pb.ListTournamentsRequest{})),
			"JoinTournament":   errorOf(calls.JoinTournament(ctx, &pb.JoinTournamentRequest{TournamentId: id})),
			"CreateTournament": errorOf(calls.CreateTournament(ctx, &pb.CreateTournamentRequest{Name: "late"})),
		}
	}
}

func testFencing(t *testing.T, commit string) {
	release, db, ctx := buildRelease(t, commit), testenv.Postgres(t), wait.Context(t)
	old := newServerOf(t, release, "--db", db.URL)
	c := old.player("名前")
	asPlayer := withToken(ctx, c.Token())
	options := client.GameOptions{BothSides: true, Rules: client.Rules{MoveTimeout: time.Hour}}
	game := must.Do(c.CreateGame(ctx, options))(t).Game
	game = must.Do(c.Move(ctx, game, engine.Cell{}))(t)
	once := &pb.CreateGameRequest{RequestId: "once\x00/é"}
	requested := must.Do(old.raw().CreateGame(asPlayer, once))(t).GetGame()
	stream := must.Do(old.raw().Watch(ctx, &pb.WatchRequest{GameId: game.ID}))(t)
	must.Do(stream.Recv())(t)
	moreCalls := func() map[string]error { return nil }
	if commit != format1 {
		moreCalls = tournamentCalls(t, old, c)
	}

	upgraded := newServer(t, "--db", db.URL)
	old.awaitHealth(grpc_health_v1.HealthCheckResponse_NOT_SERVING)
	move := &pb.MoveRequest{GameId: game.ID, Row: new(int32(2)), Col: new(int32(2))}
	calls := map[string]error{
		"Move":         errorOf(old.raw().Move(asPlayer, move)),
		"Resign":       errorOf(old.raw().Resign(asPlayer, &pb.ResignRequest{GameId: requested.GetId()})),
		"CreateGame":   errorOf(old.raw().CreateGame(asPlayer, &pb.CreateGameRequest{})),
		"FindMatch":    errorOf(old.raw().FindMatch(asPlayer, &pb.FindMatchRequest{})),
		"CreatePlayer": errorOf(old.raw().CreatePlayer(ctx, &pb.CreatePlayerRequest{Name: "late"})),
		"GetStatus":    errorOf(old.raw().GetStatus(ctx, &pb.GetStatusRequest{GameId: game.ID})),
	}
	maps.Copy(calls, moreCalls())
	for call, err := range calls {
		if reasonOf(err) != "TRY_AGAIN" {
			t.Errorf("%s on the old server: got %v, want TRY_AGAIN", call, err)
		}
	}

	c = upgraded.as(c)
	must.Equal(t, "the player's games", listMine(t, c), []*pb.Game{requested, game.Proto()})
	must.Equal(t, "the reply to a retry", must.Do(upgraded.raw().CreateGame(asPlayer, once))(t).GetGame(), requested)
	must.Do(c.Move(ctx, game, engine.Cell{Row: 1}))(t)
	if err := errorOf(stream.Recv()); reasonOf(err) != "TRY_AGAIN" {
		t.Errorf("the old server's watcher got %v, want TRY_AGAIN", err)
	}
	old.kill()
	wantIn(t, old.account.startProgram(root, release, old.args...).wait(1), "newer release")
}

func TestFormat1FileIsUpgradedAfterCrash(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	s, ctx := newServerOf(t, buildRelease(t, format1)), wait.Context(t)
	c := s.player("ada")
	user := s.user()
	user.startProgram(user.home, s.program, "new").expect("Waiting for an opponent")
	once := &pb.CreateGameRequest{RequestId: "once\x00/é"}
	requested := must.Do(s.raw().CreateGame(withToken(ctx, c.Token()), once))(t).GetGame()
	options := client.GameOptions{BothSides: true, Rules: client.Rules{MoveTimeout: time.Hour}}
	game := must.Do(c.CreateGame(ctx, options))(t).Game
	s.kill()
	const downtime = 3 * time.Second
	time.Sleep(downtime)
	s.program = binary
	s.start()

	if extension := s.currentDeadline(game.ID).Sub(game.Deadline); extension < downtime {
		t.Errorf("the upgrade moved the deadline by %v, want at least %v", extension, downtime)
	}
	must.Do(c.Move(ctx, game, engine.Cell{}))(t)
	retried := must.Do(s.raw().CreateGame(withToken(ctx, c.Token()), once))(t).GetGame()
	must.Equal(t, "the reply to a retry", retried, requested)
	wantIn(t, user.run(0, "games", "mine"), "waiting") // The token that the old release saved still works.
}
