package simulation

import (
	"errors"
	"log/slog"
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

const (
	pageSize = 4096
	// A game's first event takes over 100 bytes.
	maxGamesOnAPage = pageSize / 100
)

// A leaf is a leaf page of a SQLite table or index that has more than one page.
type leaf struct {
	owner string
	page  int
}

// withZeroedPage runs a test against a server that uses a copy of a database file in which one page is zeroed.
// The store's log messages about damage are written to reports.
func withZeroedPage(t *testing.T, file []byte, page int, test func(s *server, reports *strings.Builder)) {
	withDatabase(t, false, func(db *database) {
		db.ok(db.store.Close())
		damaged := append([]byte(nil), file...)
		clear(damaged[(page-1)*pageSize:][:pageSize])
		db.ok(os.WriteFile(db.path, damaged, 0o600))
		db.open()
		var reports strings.Builder
		db.store.Reader().Log = slog.New(slog.NewTextHandler(&reports, nil))
		test(db.newServer(), &reports)
	})
}

func TestZeroedPageAffectsOnlyItsGames(t *testing.T) {
	t.Parallel()
	var ids []match.ID
	var leaves []leaf
	var file []byte
	withServer(t, func(s *server) {
		for range 400 {
			ids = append(ids, s.newGame(10*time.Second, 0))
		}
		s.stop()
		var err error
		fields := func(l *leaf) []any { return []any{&l.owner, &l.page} }
		leaves, err = store.Query(s.Context(), s.store.Reader(), fields, `SELECT name, min(pageno) FROM dbstat
			WHERE pagetype = 'leaf' AND path = '/000/' AND name <> 'sqlite_schema' GROUP BY name`)
		s.ok(errors.Join(err, s.store.Close()))
		file, err = os.ReadFile(s.path)
		s.ok(err)
		s.open()
	})
	if len(leaves) < 4 {
		t.Fatalf("got %v, want at least 4 tables or indexes with several pages", leaves)
	}
	for _, l := range leaves {
		withZeroedPage(t, file, l.page, func(s *server, reports *strings.Builder) {
			time.Sleep(15 * time.Second)
			synctest.Wait()
			ended, recovered := 0, 0
			for _, id := range ids {
				if game, err := s.Referee.Get(s.Context(), id); err == nil && game.Over() {
					ended++
					continue
				}
				_, err := s.Referee.Do(s.Context(), id, match.CheckTime{})
				if err == nil && strings.Contains(reports.String(), string(id)) {
					recovered++
				} else if !errors.Is(err, store.ErrDamaged) {
					s.Fatalf("with a page of %s zeroed, a game did not time out: got %v, want ErrDamaged", l.owner, err)
				}
			}
			// A write to the neighboring page fails only while that page is full, which depends on chance. The games
			// on that page, and no others, might therefore be reported as damaged and then recover.
			if ended == 0 || recovered > maxGamesOnAPage || !s.healthy.Load() {
				t.Errorf("with a page of %s zeroed: got %d ended, %d recovered, healthy = %t; "+
					"want some ended, at most %d recovered, healthy = true",
					l.owner, ended, recovered, s.healthy.Load(), maxGamesOnAPage)
			}
			t.Logf("%s: %d of %d games timed out normally, and %d more recovered", l.owner, ended, len(ids), recovered)
		})
	}
}

func TestDamagedGameIsRetriedEveryMinute(t *testing.T) {
	t.Parallel()
	withServer(t, func(s *server) {
		id := s.newGame(10*time.Second, 0)
		s.exec(`CREATE TRIGGER stuck BEFORE INSERT ON events BEGIN SELECT raise(ABORT, 'damaged'); END`)
		if s.after(140*time.Second, id).Over() {
			s.Fatal("the game ended although nothing could be stored")
		}
		s.exec(`DROP TRIGGER stuck`)
		if s.after(45*time.Second, id).Over() {
			s.Fatal("the game was retried within a minute")
		}
		if game := s.after(10*time.Second, id); game.Result.Reason != match.Timeout {
			s.Errorf("after the fourth attempt: got result %+v, want a timeout", game.Result)
		}
	})
}

func TestRetentionBatchesLongGamesAndSkipsDamagedGames(t *testing.T) {
	t.Parallel()
	withDatabase(t, false, func(db *database) {
		db.retention = time.Minute
		s := db.newServer()
		for range 70 {
			s.do(s.newGame(time.Hour, 0), match.Resign{By: px})
		}
		// Make the first 55 games impossible to delete, and make every game appear to have 1,000 events.
		s.exec(`CREATE TRIGGER stuck BEFORE DELETE ON games WHEN old.seq <= 55
				BEGIN SELECT raise(ABORT, 'damaged'); END;
			UPDATE events SET version = 1000 WHERE version = 2`)
		s.largestBatch.Store(0)
		time.Sleep(3 * time.Minute)
		left, err := s.store.Reader().GamesEndedBefore(s.Context(), time.Now(), 0, 100)
		// A heartbeat can share a commit with two deletions.
		if len(left) != 55 || err != nil || s.largestBatch.Load() > 3 {
			t.Errorf("got %d games left (error %v) and %d writes in one commit, want 55 games and at most 3 writes",
				len(left), err, s.largestBatch.Load())
		}
	})
}

func TestGameWithUnreadableLogRejectsMoves(t *testing.T) {
	t.Parallel()
	for change, want := range map[string]error{
		`detail = replace(detail, '"size"', '"variant":3,"size"') WHERE version = 1`: store.ErrNewer,
		`detail = replace(detail, '"size"', '"depth":2,"size"') WHERE version = 1`:   store.ErrNewer,
		`detail = '{"result":{"outcome":3,"reason":99}}' WHERE version = 2`:          store.ErrNewer,
		`kind = 99 WHERE version = 2`:                                                store.ErrNewer,
		`detail = substr(detail, 1, 9) WHERE version = 1`:                            store.ErrDamaged,
		`cell_row = 3 WHERE version = 2`:                                             store.ErrDamaged,
		`version = 9 WHERE version = 2`:                                              store.ErrDamaged,
	} {
		withServer(t, func(s *server) {
			unreadable, intact := s.newGame(10*time.Second, 1), s.newGame(10*time.Second, 2)
			s.exec(`UPDATE events SET ` + change + ` AND game = 1`)
			s.restartAfter(0)
			s.wantError(unreadable, moveNumber(2), want)
			s.wantTimeoutIn(10*time.Second, intact)
			if !s.healthy.Load() {
				s.Errorf("after the change %s, the server is unhealthy as if there were an outage", change)
			}
		})
	}
}
