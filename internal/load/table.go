package load

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"golang.org/x/sync/errgroup"
	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	"github.com/tictactoe/tictactoe/engine"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

// A table is two players and their spectators, who go from match to match. It
// uses bare gRPC, since the SDK would hide a limit and cost time of its own.
type table struct {
	load  *Load
	draw  []engine.Cell
	seats []*seat // X, O, and the spectators

	game       string // empty between matches
	played     int
	spectators errgroup.Group
	latencies  []time.Duration
}

type seat struct {
	pb.TicTacToeClient
	token  metadata.MD
	stream grpc.ServerStreamingClient[pb.WatchResponse]
}

func newSeat(conn *grpc.ClientConn) *seat { return &seat{TicTacToeClient: pb.NewTicTacToeClient(conn)} }

func (s *seat) as(ctx context.Context) context.Context {
	return metadata.NewOutgoingContext(ctx, s.token)
}

// patiently makes a call, waiting out and counting each refusal for a rate.
func patiently[Req, Resp any](ctx context.Context, l *Load, method func(context.Context, Req, ...grpc.CallOption) (Resp, error), req Req) (Resp, error) {
	for {
		resp, err := method(ctx, req)
		if err == nil {
			return resp, nil
		}
		var delay time.Duration
		rate := false
		for _, detail := range status.Convert(err).Details() {
			switch d := detail.(type) {
			case *errdetails.ErrorInfo:
				rate = d.GetReason() == "RATE_LIMITED"
			case *errdetails.RetryInfo:
				delay = d.GetRetryDelay().AsDuration()
			}
		}
		if !rate {
			return resp, err
		}
		l.limited.Add(1)
		time.Sleep(delay)
	}
}

func (t *table) signUp(ctx context.Context) error {
	for _, s := range t.seats[:2] {
		// Sign-ups come back so slowly that waiting for them would look like a hang.
		resp, err := s.CreatePlayer(ctx, &pb.CreatePlayerRequest{Name: "bench", SignupCode: t.load.SignupCode})
		if err != nil {
			return err
		}
		s.token = metadata.Pairs("authorization", "Bearer "+resp.GetToken())
	}
	return nil
}

func (t *table) begin(ctx context.Context) error {
	x, o := t.seats[0], t.seats[1]
	created, err := patiently(x.as(ctx), t.load, x.CreateGame, &pb.CreateGameRequest{Rules: &pb.Rules{Size: new(int32(t.load.Size))}})
	if err != nil {
		return err
	}
	t.game, t.played = created.GetGame().GetId(), 0
	joined, err := patiently(o.as(ctx), t.load, o.JoinGame, &pb.JoinGameRequest{GameId: t.game})
	if err != nil {
		return err
	}
	req := &pb.WatchRequest{GameId: t.game, AfterVersion: new(joined.GetGame().GetVersion())}
	for _, s := range t.seats {
		if s.stream, err = s.Watch(s.as(ctx), req); err != nil {
			return err
		}
	}
	for _, s := range t.seats[2:] {
		t.spectators.Go(func() (err error) {
			for n := 1; n <= len(t.draw) && err == nil; n++ {
				err = t.receive(s, n)
			}
			return err
		})
	}
	return nil
}

// step makes the next move and waits until both players have seen it.
func (t *table) step(ctx context.Context) error {
	if t.game == "" {
		if err := t.begin(ctx); err != nil {
			return err
		}
	}
	mover, opponent, cell := t.seats[t.played%2], t.seats[1-t.played%2], t.draw[t.played]
	t.played++
	sent := time.Now()
	req := &pb.MoveRequest{GameId: t.game, Row: new(int32(cell.Row)), Col: new(int32(cell.Col)), MoveNumber: int32(t.played)}
	resp, err := patiently(mover.as(ctx), t.load, mover.Move, req)
	if err == nil {
		err = errors.Join(t.check(resp.GetGame(), t.played), t.receive(opponent, t.played))
	}
	if err != nil {
		return err
	}
	t.latencies = append(t.latencies, time.Since(sent))
	t.load.moves.Add(1)
	if err := t.receive(mover, t.played); err != nil || t.played < len(t.draw) {
		return err
	}
	if err := t.spectators.Wait(); err != nil {
		return err
	}
	t.game = ""
	return nil
}

// receive wants the nth move on a stream, and after the last one the stream's end.
func (t *table) receive(s *seat, n int) error {
	resp, err := s.stream.Recv()
	if err != nil {
		return fmt.Errorf("waiting for move %d: %w", n, err)
	}
	if n == len(t.draw) {
		if _, err := s.stream.Recv(); !errors.Is(err, io.EOF) {
			return errors.Join(errors.New("a stream did not end with its game"), err)
		}
	}
	return t.check(resp.GetGame(), n)
}

func (t *table) check(g *pb.Game, n int) error {
	cell, rows, want := t.draw[n-1], g.GetRows(), pb.GameStatus_GAME_STATUS_IN_PROGRESS
	if n == len(t.draw) {
		want = pb.GameStatus_GAME_STATUS_DRAW
	}
	marked := cell.Row < len(rows) && cell.Col < len(rows[cell.Row]) && rows[cell.Row][cell.Col] == "OX"[n%2]
	if !marked || g.GetId() != t.game || int(g.GetMoveCount()) != n || int(g.GetVersion()) != n+2 || g.GetStatus() != want {
		return fmt.Errorf("after move %d the server sent %v", n, g)
	}
	return nil
}

func (t *table) resign(ctx context.Context) error {
	if t.game == "" {
		return nil
	}
	_, err := t.seats[0].Resign(t.seats[0].as(ctx), &pb.ResignRequest{GameId: t.game})
	return err
}
