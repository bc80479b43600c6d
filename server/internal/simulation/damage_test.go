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

// A leaf is a page of a table or an index that has others.
type leaf struct {
	owner string
	page  int
}

// withZeroedPage runs a server on a copy of a file in which one page is lost, and
// keeps its reports of damage.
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

func TestAZeroedPageHarmsOnlyTheGamesOnIt(t *testing.T) {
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
		leaves, err = store.Query(s.Context(), s.store.Reader(), func(l *leaf) []any { return []any{&l.owner, &l.page} }, `
			SELECT name, min(pageno) FROM dbstat WHERE pagetype = 'leaf' AND path = '/000/' AND name <> 'sqlite_schema' GROUP BY name`)
		s.ok(errors.Join(err, s.store.Close()))
		file, err = os.ReadFile(s.path)
		s.ok(err)
		s.open()
	})
	if len(leaves) < 4 {
		t.Fatalf("only %v have several pages", leaves)
	}
	for _, l := range leaves {
		withZeroedPage(t, file, l.page, func(s *server, reports *strings.Builder) {
			time.Sleep(15 * time.Second)
			synctest.Wait()
			ended, recovered := 0, 0
			for _, id := range ids {
				if game, err := s.Referee.Get(s.Context(), id); err == nil && game.Over() {
					ended++
				} else if _, err := s.Referee.Do(s.Context(), id, match.CheckTime{}); err == nil && strings.Contains(reports.String(), string(id)) {
					recovered++
				} else if !errors.Is(err, store.ErrDamaged) {
					s.Fatalf("with a page of %s lost, a game's clock has stopped, and it is not damaged: %v", l.owner, err)
				}
			}
			// A write to the next page fails only while that page is full, which is a matter
			// of chance. So its games, and no others, may be reported and yet go on.
			if ended == 0 || recovered > maxGamesOnAPage || !s.healthy.Load() {
				t.Errorf("with a page of %s lost, %d games ended, %d recovered, and health is %v", l.owner, ended, recovered, s.healthy.Load())
			}
			t.Logf("%s: %d of %d games went on, and %d more recovered", l.owner, ended, len(ids), recovered)
		})
	}
}

func TestADamagedGameIsTriedAgainEachMinute(t *testing.T) {
	t.Parallel()
	withServer(t, func(s *server) {
		id := s.newGame(10*time.Second, 0)
		s.exec(`CREATE TRIGGER stuck BEFORE INSERT ON events BEGIN SELECT raise(ABORT, 'damaged'); END`)
		if s.after(140*time.Second, id).Over() {
			s.Fatal("the game ended though nothing could be stored")
		}
		s.exec(`DROP TRIGGER stuck`)
		if s.after(45*time.Second, id).Over() {
			s.Fatal("the game was tried again within a minute")
		}
		if game := s.after(10*time.Second, id); game.Result.Reason != match.Timeout {
			s.Errorf("after the fourth try the result is %+v", game.Result)
		}
	})
}

func TestRetentionTakesLongGamesAFewAtATimeAndPassesDamagedOnes(t *testing.T) {
	t.Parallel()
	withDatabase(t, false, func(db *database) {
		db.retention = time.Minute
		s := db.newServer()
		for range 70 {
			s.do(s.newGame(time.Hour, 0), match.Resign{By: px})
		}
		// The first games cannot be deleted, and the others seem to have 1,000 moves each.
		s.exec(`CREATE TRIGGER stuck BEFORE DELETE ON games WHEN old.seq <= 55 BEGIN SELECT raise(ABORT, 'damaged'); END;
			UPDATE events SET version = 1000 WHERE version = 2`)
		s.largest.Store(0)
		time.Sleep(3 * time.Minute)
		left, err := s.store.Reader().Ended(s.Context(), time.Now(), 0, 100)
		if len(left) != 55 || err != nil || s.largest.Load() > 3 { // A heartbeat may join two deletions.
			t.Errorf("%d games are left (%v), and one commit had %d writes", len(left), err, s.largest.Load())
		}
	})
}
