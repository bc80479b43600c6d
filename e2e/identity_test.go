package e2e

import (
	"context"
	"crypto/sha256"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/grpc/metadata"

	"github.com/tictactoe/tictactoe/client"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

var (
	keyPattern  = regexp.MustCompile(`ttt_\w+`)
	linkPattern = regexp.MustCompile(`http://\S+#key=\S+`)
)

// answer runs a command that asks a question.
func (a *account) answer(answer string, status int, args ...string) string {
	a.Helper()
	p := a.start(args...)
	p.expect(`\[y/N\]`)
	p.send(answer)
	return p.wait(status)
}

func TestAPlayerMovesToAnotherDeviceAndLeaves(t *testing.T) {
	t.Parallel()
	s := newServer(t, "--log-level", "debug")
	laptop, desktop := s.user(), s.user()
	wantIn(t, laptop.run(1, "me"), "no player is kept", `as "ada" when you first play`)
	id := strings.Fields(laptop.start("new").expect(pasteable))[1]
	wantIn(t, laptop.run(2, "me", "rename", "\u200b"), "nothing in it can be seen")
	wantIn(t, laptop.run(0, "me", "rename", "Ada", "L"), "You are now Ada L.")
	wantIn(t, laptop.run(0, "me", "--json"), `"name":"Ada L"`)

	key := laptop.run(0, "me", "key")
	wantIn(t, key, "Whoever has it can play as you", "▀")
	desktop.run(0, "new")
	wantIn(t, desktop.answer("n", 1, "me", "use", "<"+linkPattern.FindString(key)+">."), "Here you are ada", "nothing was changed")
	wantIn(t, desktop.answer("y", 0, "me", "use", linkPattern.FindString(key)), "You are now Ada L")
	wantIn(t, desktop.run(0, "join", id), "You already hold X")
	wantIn(t, desktop.run(1, "me", "use", "ttt_AAAA"), "does not know this key")

	next := keyPattern.FindString(laptop.run(0, "me", "replace-key"))
	wantIn(t, laptop.run(0, "me", "--name", "Ada L"), "You are Ada L")
	wantIn(t, desktop.run(1, "me"), "no longer knows your key")
	wantIn(t, desktop.run(0, "games", "mine"), "no longer knows your key")
	borrowed := s.user()
	wantIn(t, borrowed.run(0, "games", "mine", "--token", " "+next+"\r"), "waiting")
	wantIn(t, borrowed.run(1, "games", "mine", "--token", keyPattern.FindString(key)), "does not know the key")
	wantIn(t, borrowed.run(2, "status", next), "not an invitation")
	if kept := must.Do(os.ReadDir(borrowed.home))(t); len(kept) > 0 {
		t.Errorf("--token has kept %v", kept)
	}

	wantIn(t, laptop.run(1, "me", "delete"), "--yes")
	wantIn(t, laptop.answer("yes", 0, "me", "delete"), "Deleted Ada L")
	s.expect("name is erased")
	wantIn(t, laptop.run(0, "status", id), "[deleted player] (X) against [nobody yet] (O)", "Cancelled")
	if again := laptop.run(1, "me"); strings.Contains(again, "no longer knows") {
		t.Errorf("the key is still kept: %s", again)
	}

	_, err := s.connect().Game(wait.Context(t), next)
	s.expect("reason=GAME_NOT_FOUND")
	if log := s.text(); err == nil || strings.Contains(log, "ttt_") || !regexp.MustCompile(`JoinGame .* player=\w+ game=`+id[len(id)-19:]).MatchString(log) {
		t.Errorf("the log has a token, or lacks a call's player and game:\n%s", log)
	}
}

func TestOneServerIsKnownAtBothPortsAndByItsLink(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	places := []string{s.addr + "/", s.http + "/", "http://" + s.http + "/"}
	for _, first := range places {
		a, id := newAccount(t), must.Do(s.player("bo").CreateGame(wait.Context(t), client.GameOptions{}))(t).Game.ID
		a.run(0, "join", first+id, "--name", "Rene\u0301")
		for _, place := range places {
			wantIn(t, a.run(0, "join", place+id, "--name", "René"), "against René (O)")
		}
	}
}

func TestTokensOfFormat1GoOnWorking(t *testing.T) {
	t.Parallel()
	s, a := newServer(t), newAccount(t)
	c := s.player("René")
	id := must.Do(c.CreateGame(wait.Context(t), client.GameOptions{}))(t).Game.ID
	name := sha256.Sum256([]byte(strings.Replace(s.addr, "127.0.0.1", "localhost", 1) + "\nRene\u0301"))
	a.env = append(a.env, "XDG_CONFIG_HOME="+a.home)
	folder := filepath.Join(a.home, "tictactoe", "tokens")
	must.NoError(t, os.MkdirAll(folder, 0o700))
	old := filepath.Join(folder, fmt.Sprintf("%x", name[:16]))
	must.NoError(t, os.WriteFile(old, []byte("\nttt_WIPED\n\n"+c.Token()+"\n"), 0o600))
	for _, spelling := range []string{"René", "Rene\u0301"} {
		wantIn(t, a.run(0, "join", s.http+"/"+id, "--name", spelling), "You already hold X")
	}
	if _, err := os.Stat(old); err == nil {
		t.Error("the file of the old spelling is still there")
	}
}

// An impostor claims another server's installation id.
type impostor struct {
	pb.UnimplementedTicTacToeServer
	id string
}

func (i impostor) GetServerInfo(context.Context, *pb.GetServerInfoRequest) (*pb.GetServerInfoResponse, error) {
	return &pb.GetServerInfoResponse{InstallationId: i.id}, nil
}

func TestNoKeyGoesToAServerThatOnlyClaimsToBeTheSame(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	a := s.user()
	a.run(0, "new")
	var tokens atomic.Int32
	fake := grpc.NewServer(grpc.UnaryInterceptor(func(ctx context.Context, req any, _ *grpc.UnaryServerInfo, handle grpc.UnaryHandler) (any, error) {
		tokens.Add(int32(len(metadata.ValueFromIncomingContext(ctx, "authorization"))))
		return handle(ctx, req)
	}))
	defer fake.Stop()
	pb.RegisterTicTacToeServer(fake, impostor{id: must.Do(s.connect().ServerInfo(wait.Context(t)))(t).InstallationID})
	for host, want := range map[string]int{"127.0.0.1": 0, "127.0.0.2": 1} {
		l, err := net.Listen("tcp", host+":0")
		if err != nil {
			t.Skip(err) // Some systems have only one loopback address.
		}
		go func() { _ = fake.Serve(l) }()
		if out := a.run(want, "me", "--server", l.Addr().String()); want == 1 {
			wantIn(t, out, "says that it is the server that you know as "+s.addr)
		}
	}
	if tokens.Load() > 0 {
		t.Error("the impostor got a token")
	}
}

func TestAnOperatorKeepsOrder(t *testing.T) {
	t.Parallel()
	s := newServer(t, "--admin-secret", "sesame", "--no-computer", "--limits", "unfinished-games=1, sign-ups=off")
	operator, rude := s.user(), s.user()
	rude.run(0, "new", "--name", "Rude Word")
	wantIn(t, rude.run(1, "new", "--name", "Rude Word"), "the limit is 1")
	wantIn(t, s.user().run(1, "new", "--computer", "easy", "--name", "Rude Word"), "computer turned off", "play --computer")

	wantIn(t, operator.run(2, "admin", "players"), "TICTACTOE_ADMIN_SECRET")
	wantIn(t, operator.run(1, "admin", "players", "--admin-secret", "guess"), "not the operator's secret")
	operator.env = append(operator.env, "TICTACTOE_ADMIN_SECRET=sesame")
	wantIn(t, operator.run(1, "admin", "players", "--server", newServer(t).addr), "the server has no operator")
	wantIn(t, operator.run(0, "admin", "games"), "Rude Word (X), [nobody yet] (O)")
	id := submatch(t, `(?m)^(\w+) .* 1 +1 +Rude Word$`, operator.run(0, "admin", "players", "rude"))
	wantIn(t, operator.run(1, "admin", "remove", "Rude", "Word", "--yes"), "give one of these ids", id)
	wantIn(t, operator.run(0, "admin", "games", id, "--json"), `"id":"`+id)
	wantIn(t, operator.answer("y", 0, "admin", "remove", id), "cannot be undone", "Removed Rude Word")
	s.expect(`(?s)operator has removed a player.*name is erased`)
	wantIn(t, operator.run(0, "admin", "games"), "cancelled  [deleted player] (X)")
	wantIn(t, operator.run(0, "admin", "remove", "Rude Word", "--yes"), "Removed")
	wantIn(t, operator.run(0, "admin", "players"), "No such players.")
}

func TestACopyOfAServerIsNotTakenForIt(t *testing.T) {
	t.Parallel()
	live := newServer(t)
	a, copied := live.user(), filepath.Join(t.TempDir(), "copy.db")
	a.run(0, "new")
	a.run(0, "backup", copied, "--db", live.file())
	rehearsal := newServer(t, "--db", copied)
	wantIn(t, a.run(1, "me", "delete", "--yes", "--server", rehearsal.addr), "Your key is not sent there")
	wantIn(t, a.run(0, "me"), "ada")
}

func TestOnlyTakingASeatSignsUp(t *testing.T) {
	t.Parallel()
	s := newServer(t, "--admin-secret", "sesame")
	a := s.user()
	id := must.Do(s.player("bo").CreateGame(wait.Context(t), client.GameOptions{}))(t).Game.ID
	wantIn(t, a.run(0, "games", "mine"), "No games")
	wantIn(t, a.run(1, "resign", id), `no player is kept for this server (you are "ada"`)
	if players := a.run(0, "admin", "players", "--admin-secret", "sesame"); strings.Contains(players, "ada") {
		t.Errorf("the players are:\n%s", players)
	}
}
