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

func timed(d time.Duration) *pb.CreateGameRequest {
	return &pb.CreateGameRequest{Rules: &pb.Rules{MoveTimeout: durationpb.New(d)}}
}

// deadlineInForce returns what a new stream's first heartbeat says.
func (f *fixture) deadlineInForce(id string) time.Time {
	ctx, cancel := context.WithCancel(f.Context())
	defer cancel()
	stream := must.Do(f.Watch(ctx, &pb.WatchRequest{GameId: id, Heartbeat: durationpb.New(time.Hour)}))(f)
	must.Do(stream.Recv())(f)
	return must.Do(stream.Recv())(f).GetHeartbeat().GetDeadline().AsTime()
}

// This checks that each real store records a stall as an outage. Package simulation
// checks what that does to a clock, in TestAStalledCommitIsChargedToNobody.
func TestAStalledMoveCostsNeitherSideTime(t *testing.T) {
	testenv.Long(t)
	onEachStore(t, func(f *fixture) {
		const timeout, stall = time.Hour, 2500 * time.Millisecond
		id := f.newGame(timed(timeout), "a1 b1")[0].GetId()
		unlock, unlocked := testenv.LockStore(f, f.config.DB), make(chan time.Time, 1)
		time.AfterFunc(stall, func() {
			unlocked <- time.Now()
			unlock()
		})
		var err error
		wait.Until(f, "an answer to the move", func() bool {
			_, err = f.Move(f.x, move(id, "a2", 3))
			return verdict(err) != "Unavailable TRY_AGAIN"
		})
		f.ok(err)
		earliest := wait.Receive(f, "the end of the stall", unlocked).Add(timeout)
		if !wait.Poll(wait.Timeout, func() bool { return !f.deadlineInForce(id).Before(earliest) }) {
			f.Errorf("O's deadline is %v, want %v or later", f.deadlineInForce(id), earliest)
		}
	})
}

// Package simulation has the same on SQLite, where only a test's own committer can be slowed.
func TestAGameTimesOutThoughCommitsAreSlow(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	db := testenv.Postgres(t)
	f := newFixture(t, server.Config{DB: db.URL})
	db.Exec(`CREATE FUNCTION slow() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(1.1); RETURN NULL; END';
		CREATE CONSTRAINT TRIGGER slow AFTER UPDATE ON tictactoe.heartbeat INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION slow()`)
	req := timed(3 * time.Second)
	req.Opponent, req.RequestId = &pb.CreateGameRequest_BothSides{BothSides: true}, "once"
	wait.Until(t, "the game to time out", func() bool {
		created, _ := f.CreateGame(f.x, req) // A retry returns the game as it is now.
		return created.GetGame().GetEndReason() == pb.EndReason_END_REASON_TIMEOUT
	})
}

func TestAfterAWholeOutageEveryServerGivesTheSameDeadline(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		before := f.newGame(timed(time.Hour), "a1 b1")[3]
		f.stop()
		const downtime = 1200 * time.Millisecond
		time.Sleep(downtime)
		f.start()
		first, second := f.deadlineInForce(before.GetId()), f.deadlineInForce(before.GetId())
		given := first.Sub(before.GetDeadline().AsTime())
		if !first.Equal(second) || given < downtime || given > time.Since(before.GetUpdateTime().AsTime()) {
			f.Errorf("the deadline was %v, and is %v and %v", before.GetDeadline().AsTime(), first, second)
		}
		x := f.bot(f.x)
		x.hears("turn 3 in " + before.GetId())
		if left := x.last.GetTurn().GetTimeLeft().AsDuration(); left < time.Until(first) {
			f.Errorf("a bot is given %v, want at least %v", left, time.Until(first))
		}
	})
}
