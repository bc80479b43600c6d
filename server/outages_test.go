package server_test

import (
	"testing"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/server"
)

func timed(d time.Duration) *pb.CreateGameRequest {
	return &pb.CreateGameRequest{Rules: &pb.Rules{MoveTimeout: durationpb.New(d)}}
}

// deadlineInForce returns what a new stream's first heartbeat says.
func (f *fixture) deadlineInForce(id string) time.Time {
	stream := must.Do(f.Watch(f.Context(), &pb.WatchRequest{GameId: id, Heartbeat: durationpb.New(time.Hour)}))(f)
	must.Do(stream.Recv())(f)
	return must.Do(stream.Recv())(f).GetHeartbeat().GetDeadline().AsTime()
}

// ending waits for the end of a game.
func (f *fixture) ending(id string) *pb.Game {
	games := must.Do(drain(f.Watch(f.Context(), &pb.WatchRequest{GameId: id})))(f)
	return games[len(games)-1]
}

func TestAStalledMoveCostsNeitherSideTime(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		id := f.newGame(timed(2*time.Second), "a1 b1")[0].GetId()
		unlock, unlocked := testenv.LockStore(f, f.config.DB), make(chan time.Time, 1)
		time.AfterFunc(2500*time.Millisecond, func() {
			unlocked <- time.Now()
			unlock()
		})
		for verdict(failure(f.Move(f.x, move(id, "a2", 3)))) == "Unavailable TRY_AGAIN" {
			continue
		}
		ended := f.ending(id)
		allowed := ended.GetUpdateTime().AsTime().Sub(<-unlocked)
		if ended.GetStatus() != pb.GameStatus_GAME_STATUS_X_WON || allowed < 2*time.Second {
			f.Errorf("%v after the stall, the game came to %v", allowed, ended)
		}
	})
}

// Package simulation has the same on SQLite, where only a test's own committer can be slowed.
func TestAGameTimesOutThoughCommitsAreSlow(t *testing.T) {
	t.Parallel()
	db := testenv.Postgres(t)
	f := newFixture(t, server.Config{DB: db.URL})
	id := f.newGame(timed(10*time.Second), "a1 b1")[0].GetId()
	db.Exec(`CREATE FUNCTION slow() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(1.1); RETURN NULL; END';
		CREATE CONSTRAINT TRIGGER slow AFTER UPDATE ON tictactoe.pulse INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION slow()`)
	for deadline := time.Now().Add(90 * time.Second); time.Now().Before(deadline); time.Sleep(100 * time.Millisecond) {
		status, _ := f.GetStatus(f.Context(), &pb.GetStatusRequest{GameId: id})
		if status.GetGame().GetEndReason() == pb.EndReason_END_REASON_TIMEOUT {
			return
		}
	}
	t.Error("the game never timed out")
}

func TestAfterAWholeOutageEveryServerGivesTheSameDeadline(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		before := f.newGame(timed(time.Minute), "a1 b1")[3]
		f.stop()
		const downtime = 1200 * time.Millisecond
		time.Sleep(downtime)
		f.start()
		first, second := f.deadlineInForce(before.GetId()), f.deadlineInForce(before.GetId())
		given := first.Sub(before.GetDeadline().AsTime())
		if !first.Equal(second) || given < downtime || given > time.Since(before.GetUpdateTime().AsTime()) {
			f.Errorf("the deadline was %v, and is %v and %v", before.GetDeadline().AsTime(), first, second)
		}
	})
}
