package main

import (
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"slices"
	"sync"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/tictactoe/tictactoe/engine"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

// relay is the baseline: a grpc-go server with default settings that forwards the same messages as tictactoe, but has
// no rules, authentication or database. It implements only the calls that the load generator makes.
type relay struct {
	pb.UnimplementedTicTacToeServer
	games sync.Map
}

// relayed is one game on the relay. Each player has a queue that is large enough for a complete 3×3 game.
type relayed struct {
	mu       sync.Mutex
	last     *pb.Game
	queues   [2]chan *pb.Game
	watchers int
}

func serveRelay(addr string) error {
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return err
	}
	s := grpc.NewServer()
	pb.RegisterTicTacToeServer(s, &relay{})
	fmt.Println("Serving gRPC on", listener.Addr())
	return s.Serve(listener)
}

var (
	somePlayer = &pb.Player{Id: "0123456789abcdef", Name: "bench"}
	someRules  = &pb.Rules{
		Size: new(int32(3)), WinLength: new(int32(3)), MoveTimeout: durationpb.New(7 * 24 * time.Hour),
	}
)

func (r *relay) CreatePlayer(context.Context, *pb.CreatePlayerRequest) (*pb.CreatePlayerResponse, error) {
	return &pb.CreatePlayerResponse{Player: somePlayer, Token: "ttt_" + rand.Text()}, nil
}

func (r *relay) CreateGame(context.Context, *pb.CreateGameRequest) (*pb.CreateGameResponse, error) {
	g := &relayed{
		last:   &pb.Game{Id: rand.Text()[:19], Rows: []string{"...", "...", "..."}, CreateTime: timestamppb.Now()},
		queues: [2]chan *pb.Game{make(chan *pb.Game, 9), make(chan *pb.Game, 9)},
	}
	r.games.Store(g.last.GetId(), g)
	return &pb.CreateGameResponse{Game: g.advance(nil), Mark: pb.Mark_MARK_X}, nil
}

func (r *relay) game(id string) *relayed {
	g, _ := r.games.Load(id)
	return g.(*relayed)
}

func (r *relay) JoinGame(_ context.Context, req *pb.JoinGameRequest) (*pb.JoinGameResponse, error) {
	return &pb.JoinGameResponse{Game: r.game(req.GetGameId()).advance(nil), Mark: pb.Mark_MARK_O}, nil
}

func (r *relay) Move(_ context.Context, req *pb.MoveRequest) (*pb.MoveResponse, error) {
	return &pb.MoveResponse{Game: r.game(req.GetGameId()).advance(req)}, nil
}

func (g *relayed) advance(move *pb.MoveRequest) *pb.Game {
	g.mu.Lock()
	defer g.mu.Unlock()
	n := move.GetMoveNumber()
	now := timestamppb.Now()
	mover, next := pb.Mark_MARK_X, pb.Mark_MARK_O
	if n%2 == 0 {
		mover, next = next, mover
	}
	g.last = &pb.Game{
		Id: g.last.GetId(), Version: g.last.GetVersion() + 1, Rules: someRules, Rows: slices.Clone(g.last.GetRows()),
		Status: pb.GameStatus_GAME_STATUS_IN_PROGRESS, Turn: next, MoveCount: &n, X: somePlayer, O: somePlayer,
		Deadline: now, CreateTime: g.last.GetCreateTime(), UpdateTime: now,
	}
	if move == nil {
		return g.last
	}
	row := []byte(g.last.GetRows()[move.GetRow()])
	row[move.GetCol()] = engine.Mark(mover).String()[0]
	g.last.Rows[move.GetRow()] = string(row)
	g.last.LastMove = &pb.Ply{Row: move.Row, Col: move.Col, Mark: mover}
	if n == 9 {
		g.last.Status = pb.GameStatus_GAME_STATUS_DRAW
	}
	for _, queue := range g.queues {
		queue <- g.last
	}
	return g.last
}

func (r *relay) Watch(req *pb.WatchRequest, stream grpc.ServerStreamingServer[pb.WatchResponse]) error {
	g := r.game(req.GetGameId())
	g.mu.Lock()
	queue := g.queues[g.watchers]
	g.watchers++
	g.mu.Unlock()
	for {
		select {
		case game := <-queue:
			err := stream.Send(&pb.WatchResponse{Event: &pb.WatchResponse_Game{Game: game}})
			if err != nil || game.GetStatus() == pb.GameStatus_GAME_STATUS_DRAW {
				r.games.Delete(req.GetGameId())
				return err
			}
		case <-stream.Context().Done():
			return stream.Context().Err()
		}
	}
}
