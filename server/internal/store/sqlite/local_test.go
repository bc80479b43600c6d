package sqlite

import (
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

func creation(id match.ID) []store.Write {
	return []store.Write{{Creations: []store.Creation{{Game: id, Listing: store.Listing{Phase: store.Playing}}}}}
}

func hasGame(t *testing.T, r *store.Reader, id match.ID) bool {
	return len(must.Do(r.Events(t.Context(), store.Head{ID: id}))(t)) > 0
}

// The Store's own reader has separate connections, so it sees only what would survive a crash of the process.
func TestLocalStoreDefersCommitsOnlyWhilePlaying(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, _ := open(t)
		local := s.Local(func(err error) { t.Error(err) })
		must.Do(local.Commit(creation("paused"), 0))(t)
		must.Equal(t, "a write is committed while paused", hasGame(t, s.Reader(), "paused"), true)

		must.NoError(t, local.SetPlaying(true))
		must.Do(local.Commit(creation("playing"), 0))(t)
		must.Equal(t, "a write is readable at once", hasGame(t, local.Reader(), "playing"), true)
		must.Equal(t, "a write is committed at once", hasGame(t, s.Reader(), "playing"), false)
		time.Sleep(flushDelay)
		synctest.Wait()
		must.Equal(t, "a write is committed after the delay", hasGame(t, s.Reader(), "playing"), true)

		must.Do(local.Commit(creation("last"), 0))(t)
		must.NoError(t, local.SetPlaying(false))
		must.Equal(t, "the last write is committed by a pause", hasGame(t, s.Reader(), "last"), true)
		var synchronous int
		must.NoError(t, s.writer.tx.conn.QueryRowContext(t.Context(), `PRAGMA synchronous`).Scan(&synchronous))
		must.Equal(t, "synchronous after the pause", synchronous, 2) // 2 is FULL.
	})
}

func TestLocalStoreStopsAfterLosingAcknowledgedWrites(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, _ := open(t)
		var reported error
		local := s.Local(func(err error) { reported = err })
		must.NoError(t, local.SetPlaying(true))
		must.Do(local.Commit(creation("lost"), 0))(t)
		for _, id := range []match.ID{"lost", "later"} { // The duplicate fails, and rolls back the transaction.
			_, err := local.Commit(creation(id), 0)
			if !errors.Is(err, store.ErrUnavailable) || !errors.Is(err, reported) {
				t.Errorf("creating %q: got %v, want the reported error %v, as ErrUnavailable", id, err, reported)
			}
			must.Equal(t, "whether the game is stored", hasGame(t, s.Reader(), id), false)
		}
	})
}

func TestPausedLocalStoreRecordsAnOutage(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, _ := open(t)
		local := s.Local(func(err error) { t.Error(err) })
		heartbeat := func() {
			must.Do(local.Commit([]store.Write{{}}, store.StallTolerance))(t)
			time.Sleep(store.HeartbeatInterval)
		}
		began := time.Now()
		heartbeat()
		heartbeat()
		ended := time.Now()
		heartbeat()
		must.NoError(t, local.SetPlaying(true))
		heartbeat()
		outages := must.Do(local.Reader().Outages(t.Context()))(t)
		if len(outages) != 1 || outages[0].From.After(began) || !outages[0].To.Equal(ended) {
			t.Errorf("got the outages %v, want one from %v to %v", outages, began, ended)
		}
	})
}
