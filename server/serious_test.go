package server_test

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/durationpb"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/server"
)

func cell(row, col int32) *pb.Cell { return &pb.Cell{Row: &row, Col: &col} }

func clockOf(initial, increment time.Duration) *pb.Rules {
	return &pb.Rules{Clock: &pb.Clock{Initial: durationpb.New(initial), Increment: durationpb.New(increment)}}
}

func TestAGameWithAClockAnOpeningAndADraw(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		req := &pb.CreateGameRequest{Rules: clockOf(time.Hour, time.Minute), Opening: []*pb.Cell{cell(1, 1), cell(0, 2)}}
		first := f.newGame(req, "")[0]
		id := first.GetId()
		if first.GetMoveCount() != 2 || first.GetOpeningMoveCount() != 2 || strings.Join(first.GetRows(), "") != "..O.X...." {
			f.Fatalf("the game begins as %v", first)
		}
		must.Do(f.Move(f.x, move(id, "a1", 3)))(f)
		f.want(failure(f.AcceptDraw(f.o, &pb.AcceptDrawRequest{GameId: id})), "FailedPrecondition NO_DRAW_OFFER")
		must.Do(f.Move(f.o, move(id, "c3", 4)))(f)
		offer := move(id, "b3", 5)
		offer.OfferDraw = true
		offered := must.Do(f.Move(f.x, offer))(f).GetGame()

		f.restart()
		status := must.Do(f.GetStatus(f.o, &pb.GetStatusRequest{GameId: id, IncludeMoves: true}))(f)
		times := status.GetMoveTimes()
		must.Equal(f, "the game after a restart", status.GetGame(), offered)
		if offered.GetDrawOffer() != pb.Mark_MARK_X || len(times) != 5 || times[1].AsDuration() != 0 ||
			offered.GetXTimeLeft().AsDuration() != 61*time.Minute-times[4].AsDuration() || offered.GetOTimeLeft().AsDuration() != time.Hour {
			f.Errorf("%v became %v", offered, status)
		}
		f.want(failure(f.AcceptDraw(f.o, &pb.AcceptDrawRequest{GameId: id, MoveNumber: 5})), "Aborted STALE_MOVE")
		accept := &pb.AcceptDrawRequest{GameId: id, MoveNumber: 6}
		drawn := must.Do(f.AcceptDraw(f.o, accept))(f).GetGame()
		if drawn.GetStatus() != pb.GameStatus_GAME_STATUS_DRAW || drawn.GetEndReason() != pb.EndReason_END_REASON_AGREEMENT ||
			drawn.GetDrawOffer() != pb.Mark_MARK_UNSPECIFIED {
			f.Errorf("the game ends as %v", drawn)
		}
		must.Equal(f, "the reply to a retry", must.Do(f.AcceptDraw(f.o, accept))(f).GetGame(), drawn)
		next := must.Do(f.Rematch(f.o, &pb.RematchRequest{GameId: id}))(f).GetGame()
		must.Equal(f, "the rules of the rematch", next.GetRules(), first.GetRules())
		if next.GetOpeningMoveCount() != 2 || next.GetXTimeLeft().AsDuration() != time.Hour {
			f.Errorf("the rematch is %v", next)
		}
	})
}

func TestASnapshotSaysWhetherTheClockIsRunning(t *testing.T) {
	t.Parallel()
	f := newFixture(t, server.Config{})
	running := func(req *pb.CreateGameRequest, moves string) (versions []bool) {
		for _, game := range f.newGame(req, moves) {
			versions = append(versions, game.GetClockRunning())
		}
		return versions
	}
	timed := &pb.CreateGameRequest{Rules: clockOf(time.Hour, 0)}
	must.Equal(t, "with a clock", running(timed, xWins), []bool{false, false, false, true, true, true, false})
	timed.Opening = []*pb.Cell{cell(2, 2), cell(2, 1)}
	must.Equal(t, "after an opening", running(timed, "a1 b1"), []bool{false, false, false, true})
	must.Equal(t, "without a clock", running(&pb.CreateGameRequest{}, "a1 b1"), []bool{false, false, false, false})
}

func TestWrongClocksAndOpenings(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		for req, field := range map[*pb.CreateGameRequest]string{
			{Rules: &pb.Rules{Clock: &pb.Clock{}}}:                                   "rules.clock.initial",
			{Rules: clockOf(31*24*time.Hour, 0)}:                                     "rules.clock.initial",
			{Rules: clockOf(time.Minute, -1)}:                                        "rules.clock.increment",
			{Rules: clockOf(time.Minute, 25*time.Hour)}:                              "rules.clock.increment",
			{Opening: []*pb.Cell{{}}}:                                                "opening",
			{Opening: []*pb.Cell{cell(3, 0)}}:                                        "opening",
			{Opening: []*pb.Cell{cell(0, 0), cell(0, 0)}}:                            "opening",
			{Opening: []*pb.Cell{cell(0, 0)}, Rules: &pb.Rules{Size: new(int32(1))}}: "opening",
		} {
			f.want(failure(f.CreateGame(f.x, req)), "InvalidArgument INVALID_FIELD "+field)
		}
	})
}

func TestAnIllegalMoveLosesAStrictGame(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		id := f.newGame(&pb.CreateGameRequest{Rules: &pb.Rules{Strict: true}}, "b2")[0].GetId()
		f.want(failure(f.Move(f.o, move(id, "b2", 0))), "InvalidArgument INVALID_FIELD move_number")
		f.want(failure(f.Move(f.o, move(id, "b2", 3))), "Aborted STALE_MOVE")
		wild := &pb.MoveRequest{GameId: id, Row: new(int32(-7)), Col: new(int32(1 << 30)), MoveNumber: 2}
		f.want(failure(f.Move(f.o, wild)), "InvalidArgument INVALID_COORDINATES")
		f.restart()
		game := must.Do(f.GetStatus(f.x, &pb.GetStatusRequest{GameId: id}))(f).GetGame()
		if game.GetStatus() != pb.GameStatus_GAME_STATUS_X_WON || game.GetEndReason() != pb.EndReason_END_REASON_ILLEGAL_MOVE ||
			game.GetMoveCount() != 1 || !proto.Equal(game.GetIllegalMove(), &pb.Ply{Row: wild.Row, Col: wild.Col, Mark: pb.Mark_MARK_O}) {
			f.Errorf("the game is %v", game)
		}
	})
}

func TestSeekersWithAClockAreGivenDaysForAMove(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		f.atOnce(2, func(i int) error {
			game := must.Do(f.FindMatch([]context.Context{f.x, f.o}[i], &pb.FindMatchRequest{Rules: clockOf(time.Minute, 0)}))(f).GetGame()
			if game.GetRules().GetMoveTimeout().AsDuration() != 7*24*time.Hour || game.GetOTimeLeft().AsDuration() != time.Minute {
				f.Errorf("the game is %v", game)
			}
			return nil
		})
	})
}

// Package simulation checks how long a call counts as presence, in TestWhoIsThere.
func TestAWatcherIsToldWhoIsThere(t *testing.T) {
	testenv.Long(t)
	onEachStore(t, func(f *fixture) {
		id := must.Do(f.CreateGame(f.x, &pb.CreateGameRequest{}))(f).GetGame().GetId()
		stream := must.Do(f.Watch(f.x, &pb.WatchRequest{GameId: id, Presence: true}))(f)
		await := func(o bool) {
			for !proto.Equal(must.Do(stream.Recv())(f).GetPresence(), &pb.Presence{X: new(true), O: &o}) {
				continue
			}
		}
		if first := must.Do(stream.Recv())(f); first.GetGame() == nil {
			f.Fatalf("the stream begins with %v", first)
		}
		await(false)
		join := &pb.JoinGameRequest{GameId: id}
		must.Do(f.JoinGame(f.o, join))(f)
		// A call counts only for a few seconds, so O keeps calling until the watcher has been told.
		calling, stopCalling := context.WithCancel(f.o)
		defer stopCalling()
		go func() {
			for ; calling.Err() == nil; time.Sleep(100 * time.Millisecond) {
				_, _ = f.JoinGame(calling, join) // The last of these retries is canceled.
			}
		}()
		await(true)
		stopCalling()
		await(false)
	})
}

func TestDownloads(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		id := f.newGame(&pb.CreateGameRequest{Rules: &pb.Rules{Size: new(int32(53))}}, "b8")[0].GetId()
		for path, want := range map[string]string{
			id + ".jsonl":                `200 OK attachment; filename="` + id + `.jsonl" {"id":"` + id,
			strings.ToUpper(id + ".csv"): `200 OK attachment; filename="` + id + `.csv" id,started,`,
			id + ".sgf":                  "422 Unprocessable Entity  SGF supports boards up to 52x52",
			"0000-0000-0000-0000.pgn":    "404 Not Found  no game has this id",
		} {
			code, header, body := f.fetch(http.MethodGet, path, "")
			got := fmt.Sprintf("%d %s %s %s", code, http.StatusText(code), header.Get("Content-Disposition"), body)
			if !strings.HasPrefix(got, want) {
				f.Errorf("%s: %s", path, got)
			}
		}
	})
}
