package server_test

import (
	"context"
	"fmt"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/server"
)

// A bot is a Play stream, whose messages are summed up in words.
type bot struct {
	*fixture
	stream grpc.BidiStreamingClient[pb.PlayRequest, pb.PlayResponse]
	last   *pb.PlayResponse
	// caughtUp is set by the first heartbeat. Later ones come whenever the stream has been silent for a while.
	caughtUp bool
}

func (f *fixture) bot(player context.Context) *bot {
	return &bot{fixture: f, stream: must.Do(f.Play(player))(f)}
}

func (b *bot) send(move *pb.MoveRequest) {
	b.ok(b.stream.Send(&pb.PlayRequest{Action: &pb.PlayRequest_Move{Move: move}}))
}

// receive returns the next message, skipping periodic heartbeats unless one is wanted.
func (b *bot) receive(wantHeartbeat bool) (*pb.PlayResponse, error) {
	for {
		resp, err := b.stream.Recv()
		if resp.GetHeartbeat() == nil {
			return resp, err
		}
		if wantHeartbeat || !b.caughtUp {
			b.caughtUp = true
			return resp, nil
		}
	}
}

// hears checks the next messages.
func (b *bot) hears(wants ...string) {
	b.Helper()
	for _, want := range wants {
		b.last = must.Do(b.receive(want == "heartbeat"))(b)
		got := "heartbeat"
		switch event := b.last.GetEvent().(type) {
		case *pb.PlayResponse_Turn:
			got = fmt.Sprint("turn ", event.Turn.GetMoveNumber(), " in ", event.Turn.GetGame().GetId())
		case *pb.PlayResponse_Outcome:
			got = fmt.Sprint(event.Outcome.GetGame().GetStatus(), " for ", event.Outcome.GetMark())
		case *pb.PlayResponse_Refusal:
			got = fmt.Sprint(event.Refusal.GetReason(), " of ", event.Refusal.GetMove().GetMoveNumber())
		case *pb.PlayResponse_Idle:
			got = "idle"
		}
		if got != want {
			b.Fatalf("got %s, want %s", got, want)
		}
	}
}

func TestABotPlaysAllItsGamesOnOneStream(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		o := f.bot(f.o)
		o.hears("heartbeat", "idle")
		old := f.newGame(&pb.CreateGameRequest{}, "a1 b1")[0].GetId()
		x, twin := f.bot(f.x), f.bot(f.x)
		x.hears("turn 3 in "+old, "heartbeat")
		twin.hears("turn 3 in "+old, "heartbeat")
		f.ok(twin.stream.CloseSend())

		timed := f.newGame(&pb.CreateGameRequest{Rules: clockOf(10*time.Second, 0)}, "")[0].GetId()
		x.hears("turn 1 in " + timed)
		if turn := x.last.GetTurn(); turn.GetClockLeft().AsDuration() != 10*time.Second || turn.GetTimeLeft().AsDuration() <= 10*time.Second {
			f.Errorf("a first move has %v", turn)
		}
		x.send(move(timed, "b2", 0))
		x.hears("ERROR_REASON_INVALID_FIELD of 0")
		x.send(nil)
		x.hears("ERROR_REASON_INVALID_FIELD of 0")
		x.send(move(old, "a1", 3))
		x.hears("ERROR_REASON_CELL_OCCUPIED of 3")
		x.send(move(strings.Repeat("x", 60_000), "a1", 1))
		x.hears("ERROR_REASON_GAME_NOT_FOUND of 1")

		// A new stream has every open turn, and nothing else.
		x.send(move(old, "a2", 3))
		for o.last.GetTurn().GetMoveNumber() != 4 {
			o.last = must.Do(o.stream.Recv())(f)
		}
		f.bot(f.x).hears("turn 1 in "+timed, "heartbeat")
		o.send(move(old, "b2", 4))
		x.hears("turn 5 in " + old)
		must.Equal(f, "the moves a1 b1 a2 b2", x.last.GetTurn().GetMoves(), []int32{0, 3, 1, 4})
		twin.hears("turn 1 in "+timed, "turn 5 in "+old)
		must.Do(f.Move(f.x, move(old, "a3", 5)))(f)
		x.hears("GAME_STATUS_X_WON for MARK_X")
		o.hears("GAME_STATUS_X_WON for MARK_O")
		must.Do(f.Resign(f.x, &pb.ResignRequest{GameId: timed}))(f)
		x.hears("GAME_STATUS_O_WON for MARK_X", "idle")
		o.hears("GAME_STATUS_O_WON for MARK_O", "idle")

		// An offer of a rematch is no second end of the game before.
		next := must.Do(f.Rematch(f.x, &pb.RematchRequest{GameId: old}))(f).GetGame().GetId()
		must.Do(f.Rematch(f.o, &pb.RematchRequest{GameId: old}))(f)
		o.hears("turn 1 in " + next)
		f.stop()
		f.want(failure(o.receive(false)), "Unavailable TRY_AGAIN")
	})
}

func TestABotIsThereAndEndsWithItsToken(t *testing.T) {
	testenv.Long(t)
	onEachStore(t, func(f *fixture) {
		f.want(failure(f.bot(f.Context()).stream.Recv()), "Unauthenticated INVALID_TOKEN")
		o := f.bot(f.o)
		id := f.newGame(&pb.CreateGameRequest{}, "")[0].GetId()
		watch := must.Do(f.Watch(f.Context(), &pb.WatchRequest{GameId: id, Presence: true}))(f)
		for there := (*pb.Presence)(nil); there == nil || there.GetX() || !there.GetO(); { // X's calls stop counting.
			there = must.Do(watch.Recv())(f).GetPresence()
		}
		must.Do(f.DeletePlayer(f.o, &pb.DeletePlayerRequest{}))(f)
		var err error
		for err == nil {
			_, err = o.stream.Recv()
		}
		f.want(err, "Unauthenticated INVALID_TOKEN")
	})
}

func TestPlayOnTheHTTPPortOutlastsItsLimits(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	f := newFixture(t, server.Config{})
	conn := must.Do(grpc.NewClient(must.Do(url.Parse(f.PageURL()))(t).Host, grpc.WithTransportCredentials(insecure.NewCredentials())))(t)
	defer conn.Close()
	x := &bot{fixture: f, stream: must.Do(pb.NewTicTacToeClient(conn).Play(f.x))(t)}
	x.hears("heartbeat", "idle", "heartbeat") // By the second, the time for reading a request has passed.
	for range 5 {
		x.send(move(strings.Repeat("x", 60_000), "a1", 1))
		x.hears("ERROR_REASON_GAME_NOT_FOUND of 1")
	}
	id := f.newGame(&pb.CreateGameRequest{Rules: &pb.Rules{Size: new(int32(1))}}, "")[0].GetId()
	x.hears("turn 1 in " + id)
	x.send(move(id, "a1", 1))
	x.hears("GAME_STATUS_X_WON for MARK_X", "idle")
	x.send(move(strings.Repeat("x", 70_000), "a1", 1))
	f.want(failure(x.receive(false)), "ResourceExhausted")
}

func TestABotThatFloodsAndDoesNotReadHarmsNobody(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	f := newFixture(t, server.Config{})
	conn := f.dial(grpc.WithStaticStreamWindowSize(1 << 16))
	rude := must.Do(pb.NewTicTacToeClient(conn).Play(f.signUp("rude")))(t)
	wrong := &pb.PlayRequest{Action: &pb.PlayRequest_Move{Move: move("no such game", "a1", 1)}}
	const flood = 20_000
	var sent atomic.Int64
	go func() {
		for sent.Load() < flood && rude.Send(wrong) == nil {
			sent.Add(1)
		}
	}()
	// Games are played until the server has stopped reading the flood.
	for before := int64(-1); sent.Load() != before; time.Sleep(300 * time.Millisecond) {
		before = sent.Load()
		f.newGame(&pb.CreateGameRequest{}, "a1 b1 a2 b2 a3")
	}
	if sent.Load() == flood {
		t.Fatal("the server took every move, though it could send no refusal")
	}
	for refusals := 0; refusals < flood; { // Past the rate, nothing is refused for that.
		if refusal := must.Do(rude.Recv())(t).GetRefusal(); refusal != nil && refusal.GetReason() != pb.ErrorReason_ERROR_REASON_GAME_NOT_FOUND {
			t.Fatalf("a refusal is %v", refusal)
		} else if refusal != nil {
			refusals++
		}
	}
}

func TestAPlayerHasOnlySoManyPlayStreams(t *testing.T) {
	t.Parallel()
	f := newFixture(t, server.Config{})
	for range 100 {
		f.bot(f.x).hears("heartbeat")
	}
	f.want(failure(f.bot(f.x).stream.Recv()), "ResourceExhausted QUOTA_EXCEEDED with a delay")
	f.bot(f.o).hears("heartbeat")
}
