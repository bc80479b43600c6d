package server_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/metadata"
	"google.golang.org/protobuf/encoding/prototext"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/durationpb"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

const xWins = "a1 b1 a2 b2 a3"

func TestSnapshots(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		versions := f.newGame(&pb.CreateGameRequest{}, xWins)
		const rules = `rules {size: 3 win_length: 3 move_timeout {seconds: 604800}} x {name: "first"} `
		for _, tt := range []struct {
			version int
			allowed time.Duration
			text    string
		}{
			{1, 24 * time.Hour, rules + `rows: ["...", "...", "..."] status: GAME_STATUS_IN_PROGRESS move_count: 0`},
			{3, 7 * 24 * time.Hour, rules + `rows: ["X..", "...", "..."] status: GAME_STATUS_IN_PROGRESS move_count: 1
				o {name: "second"} turn: MARK_O last_move {row: 0 col: 0 mark: MARK_X}`},
			{7, 0, rules + `rows: ["XXX", "OO.", "..."] status: GAME_STATUS_X_WON move_count: 5 end_reason: END_REASON_LINE
				o {name: "second"} last_move {row: 0 col: 2 mark: MARK_X} winning_line: [{row: 0 col: 0}, {row: 0 col: 1}, {row: 0 col: 2}]`},
		} {
			got := proto.CloneOf(versions[tt.version-1])
			want := &pb.Game{}
			f.ok(prototext.Unmarshal([]byte(tt.text), want))
			want.Id, want.Version, want.CreateTime, want.UpdateTime = versions[0].GetId(), int32(tt.version), versions[0].GetUpdateTime(), got.GetUpdateTime()
			if tt.allowed != 0 && got.GetDeadline().AsTime().Sub(got.GetUpdateTime().AsTime()) == tt.allowed {
				got.Deadline = nil
			}
			got.X.Id = ""
			if got.O != nil {
				got.O.Id = ""
			}
			must.Equal(f, "a snapshot", got, want)
			if deadline := versions[tt.version-1].GetDeadline(); (tt.allowed == 0) != (deadline == nil) {
				f.Errorf("version %d has the deadline %v, want %v after its update", tt.version, deadline, tt.allowed)
			}
		}

		sloppy := strings.ToUpper(strings.ReplaceAll(versions[0].GetId(), "-", " "))
		status := must.Do(f.GetStatus(f.Context(), &pb.GetStatusRequest{GameId: sloppy, IncludeMoves: true}))(f)
		must.Equal(f, "the status", status.GetStatus(), pb.GameStatus_GAME_STATUS_X_WON)
		must.Equal(f, "the game", status.GetGame(), versions[6])
		var moves []*pb.Ply
		for _, version := range versions[2:] {
			moves = append(moves, version.GetLastMove())
		}
		must.Equal(f, "the moves", status.GetMoves(), moves)
	})
}

func TestEveryRefusalIsExplained(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		anyone, stranger, forger := f.Context(), f.signUp("third"), f.withToken("ttt_forged")
		live, over := f.newGame(&pb.CreateGameRequest{}, "a1")[0].GetId(), f.newGame(&pb.CreateGameRequest{}, xWins)[0].GetId()
		open := must.Do(f.CreateGame(f.x, &pb.CreateGameRequest{}))(f).GetGame().GetId()

		const badToken = "Unauthenticated INVALID_TOKEN"
		f.want(failure(f.Move(anyone, move(live, "b2", 0))), badToken)
		f.want(failure(f.Move(metadata.AppendToOutgoingContext(anyone, "authorization", "Basic x"), move(live, "b2", 0))), badToken)
		f.want(failure(f.GetStatus(forger, &pb.GetStatusRequest{GameId: live})), badToken)
		f.want(failure(drain(f.Watch(forger, &pb.WatchRequest{GameId: over}))), badToken)
		f.want(failure(f.ListGames(anyone, &pb.ListGamesRequest{Filter: pb.ListGamesRequest_FILTER_MINE})), badToken)
		f.want(failure(f.CreatePlayer(forger, &pb.CreatePlayerRequest{Name: " " + strings.Repeat("名", 32) + "\n"})), "OK")

		for _, id := range []string{"0000-0000-0000-0000", "'; --\x00", strings.Repeat("a", 999)} {
			f.want(failure(f.JoinGame(f.x, &pb.JoinGameRequest{GameId: id})), "NotFound GAME_NOT_FOUND")
		}
		f.want(failure(f.Move(stranger, move(live, "b2", 0))), "PermissionDenied NOT_YOUR_SEAT")
		f.want(failure(f.Move(f.o, move(live, "d1", 0))), "InvalidArgument INVALID_COORDINATES")
		f.want(failure(f.Move(f.o, move(over, "c3", 0))), "FailedPrecondition GAME_OVER")
		f.want(failure(f.Move(f.x, move(open, "b2", 0))), "FailedPrecondition WAITING_FOR_OPPONENT")
		f.want(failure(f.Move(f.o, move(live, "b2", 3))), "Aborted STALE_MOVE")
		f.want(failure(f.Move(f.x, move(live, "b2", 0))), "FailedPrecondition NOT_YOUR_TURN")
		f.want(failure(f.Move(f.o, move(live, "a1", 0))), "FailedPrecondition CELL_OCCUPIED")
		f.want(failure(f.JoinGame(stranger, &pb.JoinGameRequest{GameId: live})), "FailedPrecondition GAME_FULL")
		f.want(failure(f.Rematch(f.x, &pb.RematchRequest{GameId: live})), "FailedPrecondition GAME_NOT_FINISHED")
		f.want(failure(drain(f.Watch(anyone, &pb.WatchRequest{GameId: live, AfterVersion: new(int32(4))}))), "OutOfRange UNKNOWN_VERSION")

		const badField = "InvalidArgument INVALID_FIELD "
		for _, name := range []string{"", " \t", strings.Repeat("名", 33), "a\x1b[2J", "a\nb", "a\u202eb", "a\u0085b"} {
			f.want(failure(f.CreatePlayer(anyone, &pb.CreatePlayerRequest{Name: name})), badField+"name")
		}
		for field, requests := range map[string][]string{
			"rules.size":         {`rules {size: 0}`, `rules {size: 65}`},
			"rules.win_length":   {`rules {win_length: 0}`, `rules {win_length: 4}`},
			"rules.move_timeout": {`rules {move_timeout {}}`, `rules {move_timeout {seconds: 2592001}}`, `rules {move_timeout {seconds: 5 nanos: -1}}`},
			"mark":               {`mark: 3`},
			"computer":           {`computer: 5`, `computer: -1`},
			"request_id":         {`request_id: "` + strings.Repeat("r", 65) + `"`},
		} {
			for _, text := range requests {
				req := &pb.CreateGameRequest{}
				f.ok(prototext.Unmarshal([]byte(text), req))
				f.want(failure(f.CreateGame(f.x, req)), badField+field)
			}
		}
		f.want(failure(f.Resign(f.x, &pb.ResignRequest{})), badField+"game_id")
		f.want(failure(f.Move(f.o, &pb.MoveRequest{GameId: live, Col: new(int32(1))})), badField+"row")
		f.want(failure(f.Move(f.o, &pb.MoveRequest{GameId: live, Row: new(int32(1))})), badField+"col")
		f.want(failure(f.Move(f.o, move(live, "b2", -1))), badField+"move_number")
		f.want(failure(drain(f.Watch(anyone, &pb.WatchRequest{GameId: live, AfterVersion: new(int32(-1))}))), badField+"after_version")
		f.want(failure(drain(f.Watch(anyone, &pb.WatchRequest{GameId: live, Heartbeat: durationpb.New(time.Millisecond)}))), badField+"heartbeat")
		f.want(failure(f.FindMatch(f.x, &pb.FindMatchRequest{Rules: &pb.Rules{Size: new(int32(-3))}})), badField+"rules.size")
		f.want(failure(f.ListGames(anyone, &pb.ListGamesRequest{Filter: 9})), badField+"filter")
		f.want(failure(f.ListGames(anyone, &pb.ListGamesRequest{PageSize: -1})), badField+"page_size")
		f.want(failure(f.ListGames(anyone, &pb.ListGamesRequest{PageToken: "next"})), badField+"page_token")

		if v := must.Do(f.GetStatus(anyone, &pb.GetStatusRequest{GameId: live}))(f).GetGame().GetVersion(); v != 3 {
			f.Errorf("the refusals brought the game to version %d", v)
		}
	})
}

func TestCallsAreSafeToRepeat(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		create := &pb.CreateGameRequest{RequestId: "once"}
		f.want(failure(f.CreateGame(f.o, create)), "OK") // Each player has their own ids.
		f.atOnce(8, func(int) error { return failure(f.CreateGame(f.x, create)) })
		versions := f.newGame(create, xWins)
		id := versions[0].GetId()
		f.restart()

		must.Equal(f, "the reply to a retried move", must.Do(f.Move(f.o, move(id, "b1", 2)))(f).GetGame(), versions[3])
		joined := must.Do(f.JoinGame(f.o, &pb.JoinGameRequest{GameId: id}))(f)
		must.Equal(f, "the reply to a retried join", joined, &pb.JoinGameResponse{Game: versions[6], Mark: pb.Mark_MARK_O})
		for _, size := range []int32{4, 999} { // whatever its other fields
			create.Rules, create.Mark = &pb.Rules{Size: &size}, pb.Mark_MARK_O
			again := must.Do(f.CreateGame(f.x, create))(f)
			must.Equal(f, "the reply to a retried request", again, &pb.CreateGameResponse{Game: versions[6], Mark: pb.Mark_MARK_X})
		}
		if mine := must.Do(f.ListGames(f.x, &pb.ListGamesRequest{Filter: pb.ListGamesRequest_FILTER_MINE}))(f).GetGames(); len(mine) != 1 {
			f.Errorf("one request made %d games", len(mine))
		}
	})
}

func TestBothSides(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		created := must.Do(f.CreateGame(f.x, &pb.CreateGameRequest{Mark: pb.Mark_MARK_O, Opponent: &pb.CreateGameRequest_BothSides{BothSides: true}}))(f)
		id := created.GetGame().GetId()
		if created.GetMark() != pb.Mark_MARK_X || created.GetGame().GetTurn() != pb.Mark_MARK_X {
			f.Errorf("created %v", created)
		}
		for _, cell := range []string{"a1", "a2", "a3"} {
			f.want(failure(f.Move(f.x, move(id, cell, 0))), "OK")
		}
		game := must.Do(f.Resign(f.x, &pb.ResignRequest{GameId: id}))(f).GetGame()
		if game.GetRows()[0] != "XOX" || game.GetStatus() != pb.GameStatus_GAME_STATUS_X_WON {
			f.Errorf("O resigned %v", game)
		}
	})
}

func TestATimeoutReachesTheWatcher(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		id := f.newGame(&pb.CreateGameRequest{Rules: &pb.Rules{MoveTimeout: durationpb.New(time.Second)}}, "")[0].GetId()
		games := must.Do(drain(f.Watch(f.x, &pb.WatchRequest{GameId: id})))(f)
		if last := games[len(games)-1]; last.GetStatus() != pb.GameStatus_GAME_STATUS_CANCELLED || last.GetEndReason() != pb.EndReason_END_REASON_TIMEOUT {
			f.Errorf("the stream ended with %v", last)
		}
	})
}

func TestTheComputerPlaysManyGamesAtOnce(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		verdicts := f.atOnce(30, func(i int) error {
			me := pb.Mark(1 + i%2)
			created := must.Do(f.CreateGame(f.x, &pb.CreateGameRequest{Mark: me, Opponent: &pb.CreateGameRequest_Computer{Computer: pb.ComputerLevel_COMPUTER_LEVEL_HARD}}))(f)
			ctx, cancel := context.WithCancel(f.x)
			defer cancel()
			stream := must.Do(f.Watch(ctx, &pb.WatchRequest{GameId: created.GetGame().GetId(), AfterVersion: new(int32(0))}))(f)
			for {
				game := must.Do(stream.Recv())(f).GetGame()
				if game.GetVersion() != game.GetMoveCount()+1 || game.GetEndReason() == pb.EndReason_END_REASON_LINE && game.GetLastMove().GetMark() == me {
					f.Errorf("against hard: %v", game)
				}
				if game.GetTurn() == pb.Mark_MARK_UNSPECIFIED {
					return nil
				}
				free := int32(strings.Index(strings.Join(game.GetRows(), ""), "."))
				if game.GetTurn() == me {
					must.Do(f.Move(ctx, &pb.MoveRequest{GameId: game.GetId(), Row: new(free / 3), Col: new(free % 3)}))(f)
				}
			}
		})
		if verdicts["OK"] != 30 {
			f.Error(verdicts)
		}
	})
}

func TestHealth(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		for _, service := range []string{"", "tictactoe.v1.TicTacToe", "tictactoe.v1.Tournaments"} {
			resp := must.Do(grpc_health_v1.NewHealthClient(f.conn).Check(f.Context(), &grpc_health_v1.HealthCheckRequest{Service: service}))(f)
			if resp.GetStatus() != grpc_health_v1.HealthCheckResponse_SERVING {
				f.Errorf("%q is %v", service, resp)
			}
		}
	})
}
