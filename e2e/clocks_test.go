package e2e

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/tictactoe/tictactoe/client"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

func TestRestartingOneOfSeveralServersGivesNobodyMoreTime(t *testing.T) {
	t.Parallel()
	db, ctx := testenv.Postgres(t), t.Context()
	restarted, other := newServer(t, "--db", db.URL), newServer(t, "--db", db.URL)
	game := must.Do(restarted.player("ada").CreateGame(ctx, client.GameOptions{BothSides: true, Rules: client.Rules{MoveTimeout: time.Minute}}))(t).Game
	restarted.kill()
	const away = 4 * time.Second
	time.Sleep(away)
	restarted.start()
	for _, s := range []*server{restarted, other} {
		stream := must.Do(s.raw().Watch(ctx, &pb.WatchRequest{GameId: game.ID, AfterVersion: new(int32(1)), Heartbeat: durationpb.New(time.Hour)}))(t)
		// A busy machine may stall both servers for a moment, which is rightly an outage.
		if given := must.Do(stream.Recv())(t).GetHeartbeat().GetDeadline().AsTime().Sub(game.Deadline); given < 0 || given >= away {
			t.Errorf("the deadline moved by %v", given)
		}
	}
}

func TestTheScreensCountDownToTheDeadlineInForce(t *testing.T) {
	s := newServer(t)
	b := newBrowser(t, "about:blank")
	terminal := s.user().start("new", "--move-timeout", "6s")
	id := strings.Split(strings.Fields(terminal.expect(pasteable))[1], "/")[1]
	b = b.open(s.page() + id)
	b.sees("A seat is open")
	game := must.Do(s.player("bo").JoinGame(t.Context(), id))(t).Game
	terminal.expect(`Your move \(X\). 0:0\d left`)
	b.sees("ada to move") // Each screen has a stream of its own, and must have the deadline before the crash.
	s.kill()
	time.Sleep(time.Until(game.Deadline))
	b.sees("0:00")
	s.start()
	terminal.expect(`(?s)Reconnected.*Your move \(X\). 0:0[1-6] left`)
	b.await("time to be left", func() bool { return regexp.MustCompile(`0:0[1-6]`).MatchString(b.text()) })
	wantIn(t, terminal.wait(0), "Cancelled: time ran out")
}
