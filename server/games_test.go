package server_test

import (
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc/metadata"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/durationpb"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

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
			{7, 0, rules + `rows: ["XXX", "OO.", "..."] status: GAME_STATUS_X_WON move_count: 5
				end_reason: END_REASON_LINE o {name: "second"} last_move {row: 0 col: 2 mark: MARK_X}
				winning_line: [{row: 0 col: 0}, {row: 0 col: 1}, {row: 0 col: 2}]`},
		} {
			got := proto.CloneOf(versions[tt.version-1])
			want := fromText(f, &pb.Game{}, tt.text)
			want.Id, want.Version = versions[0].GetId(), int32(tt.version)
			want.CreateTime, want.UpdateTime = versions[0].GetUpdateTime(), got.GetUpdateTime()
			if tt.allowed != 0 && got.GetDeadline().AsTime().Sub(got.GetUpdateTime().AsTime()) == tt.allowed {
				got.Deadline = nil
			}
			got.X.Id = ""
			if got.O != nil {
				got.O.Id = ""
			}
			must.Equal(f, "a snapshot", got, want)
			if deadline := versions[tt.version-1].GetDeadline(); (tt.allowed == 0) != (deadline == nil) {
				f.Errorf("version %d: got deadline %v, want %v after the update time", tt.version, deadline, tt.allowed)
			}
		}

		unnormalizedID := strings.ToUpper(strings.ReplaceAll(versions[0].GetId(), "-", " "))
		status := must.Do(f.GetStatus(f.Context(), &pb.GetStatusRequest{GameId: unnormalizedID, IncludeMoves: true}))(f)
		must.Equal(f, "the status", status.GetStatus(), pb.GameStatus_GAME_STATUS_X_WON)
		must.Equal(f, "the game", status.GetGame(), versions[6])
		var moves []*pb.Ply
		for _, version := range versions[2:] {
			moves = append(moves, version.GetLastMove())
		}
		must.Equal(f, "the moves", status.GetMoves(), moves)
	})
}

func TestGameErrorsHaveCodeAndReason(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		anonymous, stranger, forger := f.Context(), f.signUp("third"), f.withToken("ttt_forged")
		live := f.newGame(&pb.CreateGameRequest{}, "a1")[0].GetId()
		over := f.newGame(&pb.CreateGameRequest{}, xWins)[0].GetId()
		open := f.createGame(f.x, &pb.CreateGameRequest{}).GetId()

		f.want(errOf(f.Move(anonymous, move(live, "b2", 0))), invalidToken)
		basicAuth := metadata.AppendToOutgoingContext(anonymous, "authorization", "Basic x")
		f.want(errOf(f.Move(basicAuth, move(live, "b2", 0))), invalidToken)
		f.want(errOf(f.GetStatus(forger, &pb.GetStatusRequest{GameId: live})), invalidToken)
		f.want(errOf(drain(f.Watch(forger, &pb.WatchRequest{GameId: over}))), invalidToken)
		listMine := &pb.ListGamesRequest{Filter: pb.ListGamesRequest_FILTER_MINE}
		f.want(errOf(f.ListGames(anonymous, listMine)), invalidToken)
		longestName := " " + strings.Repeat("名", 32) + "\n"
		f.want(errOf(f.CreatePlayer(forger, &pb.CreatePlayerRequest{Name: longestName})), "OK")

		for _, id := range []string{"0000-0000-0000-0000", "'; --\x00", strings.Repeat("a", 999)} {
			f.want(errOf(f.JoinGame(f.x, &pb.JoinGameRequest{GameId: id})), "NotFound GAME_NOT_FOUND")
		}
		f.want(errOf(f.Move(stranger, move(live, "b2", 0))), "PermissionDenied NOT_YOUR_SEAT")
		f.want(errOf(f.Move(f.o, move(live, "d1", 0))), "InvalidArgument INVALID_COORDINATES")
		f.want(errOf(f.Move(f.o, move(over, "c3", 0))), "FailedPrecondition GAME_OVER")
		f.want(errOf(f.Move(f.x, move(open, "b2", 0))), "FailedPrecondition WAITING_FOR_OPPONENT")
		f.want(errOf(f.Move(f.o, move(live, "b2", 3))), "Aborted STALE_MOVE")
		f.want(errOf(f.Move(f.x, move(live, "b2", 0))), "FailedPrecondition NOT_YOUR_TURN")
		f.want(errOf(f.Move(f.o, move(live, "a1", 0))), "FailedPrecondition CELL_OCCUPIED")
		f.want(errOf(f.JoinGame(stranger, &pb.JoinGameRequest{GameId: live})), "FailedPrecondition GAME_FULL")
		f.want(errOf(f.Rematch(f.x, &pb.RematchRequest{GameId: live})), "FailedPrecondition GAME_NOT_FINISHED")
		watch := func(req *pb.WatchRequest) error { return errOf(drain(f.Watch(anonymous, req))) }
		f.want(watch(&pb.WatchRequest{GameId: live, AfterVersion: new(int32(4))}), "OutOfRange UNKNOWN_VERSION")

		for _, name := range []string{"", " \t", strings.Repeat("名", 33), "a\x1b[2J", "a\nb", "a\u202eb", "a\u0085b"} {
			f.want(errOf(f.CreatePlayer(anonymous, &pb.CreatePlayerRequest{Name: name})), invalidField+"name")
		}
		for field, requests := range map[string][]string{
			"rules.size":       {`rules {size: 0}`, `rules {size: 65}`},
			"rules.win_length": {`rules {win_length: 0}`, `rules {win_length: 4}`},
			"rules.move_timeout": {
				`rules {move_timeout {}}`,
				`rules {move_timeout {seconds: 2592001}}`,
				`rules {move_timeout {seconds: 5 nanos: -1}}`,
			},
			"mark":       {`mark: 3`},
			"computer":   {`computer: 5`, `computer: -1`},
			"request_id": {`request_id: "` + strings.Repeat("r", 65) + `"`},
		} {
			for _, text := range requests {
				f.want(errOf(f.CreateGame(f.x, f.gameRequest(text))), invalidField+field)
			}
		}
		f.want(errOf(f.Resign(f.x, &pb.ResignRequest{})), invalidField+"game_id")
		f.want(errOf(f.Move(f.o, &pb.MoveRequest{GameId: live, Col: new(int32(1))})), invalidField+"row")
		f.want(errOf(f.Move(f.o, &pb.MoveRequest{GameId: live, Row: new(int32(1))})), invalidField+"col")
		f.want(errOf(f.Move(f.o, move(live, "b2", -1))), invalidField+"move_number")
		f.want(watch(&pb.WatchRequest{GameId: live, AfterVersion: new(int32(-1))}), invalidField+"after_version")
		tooShort := durationpb.New(time.Millisecond)
		f.want(watch(&pb.WatchRequest{GameId: live, Heartbeat: tooShort}), invalidField+"heartbeat")
		negativeSize := &pb.Rules{Size: new(int32(-3))}
		f.want(errOf(f.FindMatch(f.x, &pb.FindMatchRequest{Rules: negativeSize})), invalidField+"rules.size")
		f.want(errOf(f.ListGames(anonymous, &pb.ListGamesRequest{Filter: 9})), invalidField+"filter")
		f.want(errOf(f.ListGames(anonymous, &pb.ListGamesRequest{PageSize: -1})), invalidField+"page_size")
		f.want(errOf(f.ListGames(anonymous, &pb.ListGamesRequest{PageToken: "next"})), invalidField+"page_token")

		if v := f.getGame(anonymous, live).GetVersion(); v != 3 {
			f.Errorf("after the rejected calls: got version %d, want 3", v)
		}
	})
}

func TestCallsAreIdempotent(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		create := &pb.CreateGameRequest{RequestId: "once"}
		f.want(errOf(f.CreateGame(f.o, create)), "OK") // Request ids are scoped to a player.
		f.concurrently(8, func(int) error { return errOf(f.CreateGame(f.x, create)) })
		versions := f.newGame(create, xWins)
		id := versions[0].GetId()
		f.restart()

		must.Equal(f, "the reply to a retried move", must.Do(f.Move(f.o, move(id, "b1", 2)))(f).GetGame(), versions[3])
		joined := must.Do(f.JoinGame(f.o, &pb.JoinGameRequest{GameId: id}))(f)
		wantJoined := &pb.JoinGameResponse{Game: versions[6], Mark: pb.Mark_MARK_O}
		must.Equal(f, "the reply to a retried join", joined, wantJoined)
		wantCreated := &pb.CreateGameResponse{Game: versions[6], Mark: pb.Mark_MARK_X}
		for _, size := range []int32{4, 999} { // A retry is recognized by its id, and its other fields are ignored.
			create.Rules, create.Mark = &pb.Rules{Size: &size}, pb.Mark_MARK_O
			must.Equal(f, "the reply to a retried request", must.Do(f.CreateGame(f.x, create))(f), wantCreated)
		}
		mine := must.Do(f.ListGames(f.x, &pb.ListGamesRequest{Filter: pb.ListGamesRequest_FILTER_MINE}))(f).GetGames()
		if len(mine) != 1 {
			f.Errorf("got %d games for one request id, want 1", len(mine))
		}
	})
}

func TestPlayingBothSides(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		req := &pb.CreateGameRequest{Mark: pb.Mark_MARK_O, Opponent: &pb.CreateGameRequest_BothSides{BothSides: true}}
		created := must.Do(f.CreateGame(f.x, req))(f)
		id := created.GetGame().GetId()
		if created.GetMark() != pb.Mark_MARK_X || created.GetGame().GetTurn() != pb.Mark_MARK_X {
			f.Errorf("got %v, want the side X and X to move", created)
		}
		for _, cell := range []string{"a1", "a2", "a3"} {
			f.want(errOf(f.Move(f.x, move(id, cell, 0))), "OK")
		}
		game := must.Do(f.Resign(f.x, &pb.ResignRequest{GameId: id}))(f).GetGame()
		if game.GetRows()[0] != "XOX" || game.GetStatus() != pb.GameStatus_GAME_STATUS_X_WON {
			f.Errorf("after resigning on O's turn: got %v, want a top row of XOX and a win for X", game)
		}
	})
}

func TestIllegalMoveLosesStrictGame(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		id := f.newGame(&pb.CreateGameRequest{Rules: &pb.Rules{Strict: true}}, "b2")[0].GetId()
		f.want(errOf(f.Move(f.o, move(id, "b2", 0))), invalidField+"move_number")
		f.want(errOf(f.Move(f.o, move(id, "b2", 3))), "Aborted STALE_MOVE")
		offBoard := &pb.MoveRequest{GameId: id, Row: new(int32(-7)), Col: new(int32(1 << 30)), MoveNumber: 2}
		f.want(errOf(f.Move(f.o, offBoard)), "InvalidArgument INVALID_COORDINATES")
		f.restart()
		game := f.getGame(f.x, id)
		must.Equal(f, "the status", game.GetStatus(), pb.GameStatus_GAME_STATUS_X_WON)
		must.Equal(f, "the end reason", game.GetEndReason(), pb.EndReason_END_REASON_ILLEGAL_MOVE)
		must.Equal(f, "the number of moves", game.GetMoveCount(), 1)
		illegal := &pb.Ply{Row: offBoard.Row, Col: offBoard.Col, Mark: pb.Mark_MARK_O}
		must.Equal(f, "the illegal move", game.GetIllegalMove(), illegal)
	})
}
