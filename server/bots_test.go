package server_test

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"google.golang.org/grpc"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/server"
)

// A bot is the client side of a Play stream.
type bot struct {
	*fixture
	stream grpc.BidiStreamingClient[pb.PlayRequest, pb.PlayResponse]
	last   *pb.PlayResponse
	// caughtUp is set by the first heartbeat. Later heartbeats arrive whenever the stream has been idle for a while.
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

// expect receives one message for each of wants, and compares a short description of the message with it.
func (b *bot) expect(wants ...string) {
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

func TestBotPlaysAllItsGamesOnOneStream(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		o := f.bot(f.o)
		o.expect("heartbeat", "idle")
		old := f.newGame(&pb.CreateGameRequest{}, "a1 b1")[0].GetId()
		x, secondX := f.bot(f.x), f.bot(f.x)
		x.expect("turn 3 in "+old, "heartbeat")
		secondX.expect("turn 3 in "+old, "heartbeat")
		f.ok(secondX.stream.CloseSend())

		timed := f.newGame(&pb.CreateGameRequest{Rules: clockRules(10*time.Second, 0)}, "")[0].GetId()
		x.expect("turn 1 in " + timed)
		turn := x.last.GetTurn()
		if turn.GetClockLeft().AsDuration() != 10*time.Second || turn.GetTimeLeft().AsDuration() <= 10*time.Second {
			f.Errorf("got turn %v, want 10s on the clock and more than 10s for the first move", turn)
		}
		x.send(move(timed, "b2", 0))
		x.expect("ERROR_REASON_INVALID_FIELD of 0")
		x.send(nil)
		x.expect("ERROR_REASON_INVALID_FIELD of 0")
		x.send(move(old, "a1", 3))
		x.expect("ERROR_REASON_CELL_OCCUPIED of 3")
		x.send(move(strings.Repeat("x", 60_000), "a1", 1))
		x.expect("ERROR_REASON_GAME_NOT_FOUND of 1")

		// A new stream receives every pending turn, and nothing else.
		x.send(move(old, "a2", 3))
		for o.last.GetTurn().GetMoveNumber() != 4 {
			o.last = must.Do(o.stream.Recv())(f)
		}
		f.bot(f.x).expect("turn 1 in "+timed, "heartbeat")
		o.send(move(old, "b2", 4))
		x.expect("turn 5 in " + old)
		must.Equal(f, "the moves a1 b1 a2 b2", x.last.GetTurn().GetMoves(), []int32{0, 3, 1, 4})
		secondX.expect("turn 1 in "+timed, "turn 5 in "+old)
		must.Do(f.Move(f.x, move(old, "a3", 5)))(f)
		x.expect("GAME_STATUS_X_WON for MARK_X")
		o.expect("GAME_STATUS_X_WON for MARK_O")
		must.Do(f.Resign(f.x, &pb.ResignRequest{GameId: timed}))(f)
		x.expect("GAME_STATUS_O_WON for MARK_X", "idle")
		o.expect("GAME_STATUS_O_WON for MARK_O", "idle")

		// A rematch offer must not cause the outcome of the previous game to be sent again.
		next := must.Do(f.Rematch(f.x, &pb.RematchRequest{GameId: old}))(f).GetGame().GetId()
		must.Do(f.Rematch(f.o, &pb.RematchRequest{GameId: old}))(f)
		o.expect("turn 1 in " + next)
		f.stop()
		f.want(errOf(o.receive(false)), "Unavailable TRY_AGAIN")
	})
}

func TestPlayStreamCountsAsPresenceAndEndsWhenTokenIsRevoked(t *testing.T) {
	testenv.Long(t)
	onEachStore(t, func(f *fixture) {
		f.want(errOf(f.bot(f.Context()).stream.Recv()), invalidToken)
		o := f.bot(f.o)
		id := f.newGame(&pb.CreateGameRequest{}, "")[0].GetId()
		watch := must.Do(f.Watch(f.Context(), &pb.WatchRequest{GameId: id, Presence: true}))(f)
		// Wait until only O is present. X's earlier calls count as presence for a few seconds.
		for present := (*pb.Presence)(nil); present == nil || present.GetX() || !present.GetO(); {
			present = must.Do(watch.Recv())(f).GetPresence()
		}
		must.Do(f.DeletePlayer(f.o, &pb.DeletePlayerRequest{}))(f)
		var err error
		for err == nil {
			_, err = o.stream.Recv()
		}
		f.want(err, invalidToken)
	})
}

func TestPlayOnHTTPPortLimitsEachMessageNotWholeStream(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	f := newFixture(t, server.Config{})
	conn := f.dialHTTPPort()
	defer conn.Close()
	x := &bot{fixture: f, stream: must.Do(pb.NewTicTacToeClient(conn).Play(f.x))(t)}
	// By the second heartbeat, the timeout for reading a request has expired.
	x.expect("heartbeat", "idle", "heartbeat")
	for range 5 {
		x.send(move(strings.Repeat("x", 60_000), "a1", 1))
		x.expect("ERROR_REASON_GAME_NOT_FOUND of 1")
	}
	id := f.newGame(&pb.CreateGameRequest{Rules: &pb.Rules{Size: new(int32(1))}}, "")[0].GetId()
	x.expect("turn 1 in " + id)
	x.send(move(id, "a1", 1))
	x.expect("GAME_STATUS_X_WON for MARK_X", "idle")
	x.send(move(strings.Repeat("x", 70_000), "a1", 1))
	f.want(errOf(x.receive(false)), "ResourceExhausted")
}

func TestFloodingBotDoesNotBlockOtherPlayers(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	f := newFixture(t, server.Config{})
	conn := f.dial(grpc.WithStaticStreamWindowSize(1 << 16))
	abusive := must.Do(pb.NewTicTacToeClient(conn).Play(f.signUp("abusive")))(t)
	wrong := &pb.PlayRequest{Action: &pb.PlayRequest_Move{Move: move("no such game", "a1", 1)}}
	const flood = 20_000
	var sent atomic.Int64
	go func() {
		for sent.Load() < flood && abusive.Send(wrong) == nil {
			sent.Add(1)
		}
	}()
	// Keep playing games until the server has stopped reading the flood of moves.
	for before := int64(-1); sent.Load() != before; time.Sleep(300 * time.Millisecond) {
		before = sent.Load()
		f.newGame(&pb.CreateGameRequest{}, xWins)
	}
	if sent.Load() == flood {
		t.Fatal("the server read every move, although it could not send the Refusal messages")
	}
	// Exceeding the rate limit must not cause a move to be rejected, so every reason is GAME_NOT_FOUND.
	for refusals := 0; refusals < flood; {
		refusal := must.Do(abusive.Recv())(t).GetRefusal()
		if refusal == nil {
			continue
		}
		if refusal.GetReason() != pb.ErrorReason_ERROR_REASON_GAME_NOT_FOUND {
			t.Fatalf("got %v, want the reason GAME_NOT_FOUND", refusal)
		}
		refusals++
	}
}

func TestPlayStreamQuota(t *testing.T) {
	t.Parallel()
	f := newFixture(t, server.Config{})
	for range 100 {
		f.bot(f.x).expect("heartbeat")
	}
	f.want(errOf(f.bot(f.x).stream.Recv()), quotaExceeded)
	f.bot(f.o).expect("heartbeat")
}
