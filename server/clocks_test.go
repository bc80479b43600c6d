package server_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/server"
)

func clockRules(initial, increment time.Duration) *pb.Rules {
	return &pb.Rules{Clock: &pb.Clock{Initial: durationpb.New(initial), Increment: durationpb.New(increment)}}
}

func TestGameWithClockOpeningAndDrawOffer(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		opening := []*pb.Cell{cell(1, 1), cell(0, 2)}
		req := &pb.CreateGameRequest{Rules: clockRules(time.Hour, time.Minute), Opening: opening}
		first := f.newGame(req, "")[0]
		id := first.GetId()
		board := strings.Join(first.GetRows(), "")
		if first.GetMoveCount() != 2 || first.GetOpeningMoveCount() != 2 || board != "..O.X...." {
			f.Fatalf("got first snapshot %v, want only the two opening moves", first)
		}
		must.Do(f.Move(f.x, move(id, "a1", 3)))(f)
		f.want(errOf(f.AcceptDraw(f.o, &pb.AcceptDrawRequest{GameId: id})), "FailedPrecondition NO_DRAW_OFFER")
		must.Do(f.Move(f.o, move(id, "c3", 4)))(f)
		offer := move(id, "b3", 5)
		offer.OfferDraw = true
		offered := must.Do(f.Move(f.x, offer))(f).GetGame()

		f.restart()
		status := must.Do(f.GetStatus(f.o, &pb.GetStatusRequest{GameId: id, IncludeMoves: true}))(f)
		times := status.GetMoveTimes()
		must.Equal(f, "the game after a restart", status.GetGame(), offered)
		if offered.GetDrawOffer() != pb.Mark_MARK_X || len(times) != 5 || times[1].AsDuration() != 0 {
			f.Fatalf("got %v, want a draw offer from X, five move times and no time for the opening", status)
		}
		must.Equal(f, "X's time left", offered.GetXTimeLeft().AsDuration(), 61*time.Minute-times[4].AsDuration())
		must.Equal(f, "O's time left", offered.GetOTimeLeft().AsDuration(), time.Hour)
		f.want(errOf(f.AcceptDraw(f.o, &pb.AcceptDrawRequest{GameId: id, MoveNumber: 5})), "Aborted STALE_MOVE")
		accept := &pb.AcceptDrawRequest{GameId: id, MoveNumber: 6}
		drawn := must.Do(f.AcceptDraw(f.o, accept))(f).GetGame()
		if drawn.GetStatus() != pb.GameStatus_GAME_STATUS_DRAW ||
			drawn.GetEndReason() != pb.EndReason_END_REASON_AGREEMENT ||
			drawn.GetDrawOffer() != pb.Mark_MARK_UNSPECIFIED {
			f.Errorf("got %v, want a draw by agreement and no pending offer", drawn)
		}
		must.Equal(f, "the reply to a retry", must.Do(f.AcceptDraw(f.o, accept))(f).GetGame(), drawn)
		next := must.Do(f.Rematch(f.o, &pb.RematchRequest{GameId: id}))(f).GetGame()
		must.Equal(f, "the rules of the rematch", next.GetRules(), first.GetRules())
		if next.GetOpeningMoveCount() != 2 || next.GetXTimeLeft().AsDuration() != time.Hour {
			f.Errorf("got rematch %v, want two opening moves and a full clock", next)
		}
	})
}

func TestSnapshotReportsWhetherClockIsRunning(t *testing.T) {
	t.Parallel()
	f := newFixture(t, server.Config{})
	running := func(req *pb.CreateGameRequest, moves string) (versions []bool) {
		for _, game := range f.newGame(req, moves) {
			versions = append(versions, game.GetClockRunning())
		}
		return versions
	}
	timed := &pb.CreateGameRequest{Rules: clockRules(time.Hour, 0)}
	must.Equal(t, "with a clock", running(timed, xWins), []bool{false, false, false, true, true, true, false})
	timed.Opening = []*pb.Cell{cell(2, 2), cell(2, 1)}
	must.Equal(t, "after an opening", running(timed, "a1 b1"), []bool{false, false, false, true})
	must.Equal(t, "without a clock", running(&pb.CreateGameRequest{}, "a1 b1"), []bool{false, false, false, false})
}

func TestInvalidClocksAndOpeningsAreRejected(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		for req, field := range map[*pb.CreateGameRequest]string{
			{Rules: &pb.Rules{Clock: &pb.Clock{}}}:                                   "rules.clock.initial",
			{Rules: clockRules(31*24*time.Hour, 0)}:                                  "rules.clock.initial",
			{Rules: clockRules(time.Minute, -1)}:                                     "rules.clock.increment",
			{Rules: clockRules(time.Minute, 25*time.Hour)}:                           "rules.clock.increment",
			{Opening: []*pb.Cell{{}}}:                                                "opening",
			{Opening: []*pb.Cell{cell(3, 0)}}:                                        "opening",
			{Opening: []*pb.Cell{cell(0, 0), cell(0, 0)}}:                            "opening",
			{Opening: []*pb.Cell{cell(0, 0)}, Rules: &pb.Rules{Size: new(int32(1))}}: "opening",
		} {
			f.want(errOf(f.CreateGame(f.x, req)), invalidField+field)
		}
	})
}

func TestMatchmakingWithClockUsesLongMoveTimeout(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		f.concurrently(2, func(i int) error {
			req := &pb.FindMatchRequest{Rules: clockRules(time.Minute, 0)}
			game := must.Do(f.FindMatch([]context.Context{f.x, f.o}[i], req))(f).GetGame()
			timeout := game.GetRules().GetMoveTimeout().AsDuration()
			if timeout != 7*24*time.Hour || game.GetOTimeLeft().AsDuration() != time.Minute {
				f.Errorf("got %v, want a move timeout of 7 days and 1m on the clock", game)
			}
			return nil
		})
	})
}
