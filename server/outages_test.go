package server_test

import (
	"context"
	"testing"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
	"github.com/tictactoe/tictactoe/server"
)

func withMoveTimeout(d time.Duration) *pb.CreateGameRequest {
	return &pb.CreateGameRequest{Rules: &pb.Rules{MoveTimeout: durationpb.New(d)}}
}

// effectiveDeadline returns the deadline from the first heartbeat of a new stream, which accounts for outages.
func (f *fixture) effectiveDeadline(id string) time.Time {
	ctx, cancel := context.WithCancel(f.Context())
	defer cancel()
	stream := must.Do(f.Watch(ctx, &pb.WatchRequest{GameId: id, Heartbeat: durationpb.New(time.Hour)}))(f)
	must.Do(stream.Recv())(f)
	return must.Do(stream.Recv())(f).GetHeartbeat().GetDeadline().AsTime()
}

// This test checks that each real store records a stall as an outage. The effect on a clock is tested by
// TestStalledCommitIsNotChargedToEitherPlayer in package simulation.
func TestStalledMoveCostsNeitherSideTime(t *testing.T) {
	testenv.Long(t)
	onEachStore(t, func(f *fixture) {
		const timeout, stall = time.Hour, 2500 * time.Millisecond
		id := f.newGame(withMoveTimeout(timeout), "a1 b1")[0].GetId()
		unlock, unlocked := testenv.LockStore(f, f.config.DB), make(chan time.Time, 1)
		time.AfterFunc(stall, func() {
			unlocked <- time.Now()
			unlock()
		})
		var err error
		wait.Until(f, "a reply to the move", func() bool {
			_, err = f.Move(f.x, move(id, "a2", 3))
			return errorSummary(err) != "Unavailable TRY_AGAIN"
		})
		f.ok(err)
		earliest := wait.Receive(f, "the end of the stall", unlocked).Add(timeout)
		if !wait.Poll(wait.Timeout, func() bool { return !f.effectiveDeadline(id).Before(earliest) }) {
			f.Errorf("got deadline %v for O, want %v or later", f.effectiveDeadline(id), earliest)
		}
	})
}

// Package simulation has the same test for SQLite, whose commits can be slowed down only by wrapping the committer.
func TestGameTimesOutDespiteSlowCommits(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	db := testenv.Postgres(t)
	f := newFixture(t, server.Config{DB: db.URL})
	db.Exec(`CREATE FUNCTION slow() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(1.1); RETURN NULL; END';
		CREATE CONSTRAINT TRIGGER slow AFTER UPDATE ON tictactoe.heartbeat
			INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION slow()`)
	req := withMoveTimeout(3 * time.Second)
	req.Opponent, req.RequestId = &pb.CreateGameRequest_BothSides{BothSides: true}, "once"
	wait.Until(t, "the game to time out", func() bool {
		created, _ := f.CreateGame(f.x, req) // A retry returns the game's current state.
		return created.GetGame().GetEndReason() == pb.EndReason_END_REASON_TIMEOUT
	})
}

func TestAllServersReportSameDeadlineAfterOutage(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		before := f.newGame(withMoveTimeout(time.Hour), "a1 b1")[3]
		f.stop()
		const downtime = 1200 * time.Millisecond
		time.Sleep(downtime)
		f.start()
		first, second := f.effectiveDeadline(before.GetId()), f.effectiveDeadline(before.GetId())
		extension := first.Sub(before.GetDeadline().AsTime())
		if !first.Equal(second) || extension < downtime || extension > time.Since(before.GetUpdateTime().AsTime()) {
			f.Errorf("got deadlines %v and %v, want both to be %v plus the downtime",
				first, second, before.GetDeadline().AsTime())
		}
		x := f.bot(f.x)
		x.expect("turn 3 in " + before.GetId())
		if left := x.last.GetTurn().GetTimeLeft().AsDuration(); left < time.Until(first) {
			f.Errorf("got %v left in the bot's turn, want at least %v", left, time.Until(first))
		}
	})
}
