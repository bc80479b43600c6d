package simulation

import (
	"errors"
	"os"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

const pageSize = 4096

// A leaf is a page of a table or an index that has others.
type leaf struct {
	owner string
	page  int
}

// withZeroedPage runs a server on a copy of a file in which one page is lost.
func withZeroedPage(t *testing.T, file []byte, page int, test func(*server)) {
	withDatabase(t, false, func(db *database) {
		db.ok(db.store.Close())
		damaged := append([]byte(nil), file...)
		clear(damaged[(page-1)*pageSize:][:pageSize])
		db.ok(os.WriteFile(db.path, damaged, 0o600))
		db.open()
		test(db.newServer())
	})
}

func TestAZeroedPageHarmsOnlyTheGamesOnIt(t *testing.T) {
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
		withZeroedPage(t, file, l.page, func(s *server) {
			time.Sleep(75 * time.Second) // A write beside the lost page may fail at first, and is tried again a minute later.
			ended := 0
			for _, id := range ids {
				game, err := s.referee.Get(s.Context(), id)
				if err == nil && game.Over() {
					ended++
				} else if _, err := s.referee.Do(s.Context(), id, match.CheckTime{}); !errors.Is(err, store.ErrDamaged) {
					t.Fatalf("with a page of %s lost, a game's clock has stopped, and it is not damaged: %v", l.owner, err)
				}
			}
			if ended == 0 || !s.healthy.Load() {
				t.Errorf("with a page of %s lost, %d games ended, and health is %v", l.owner, ended, s.healthy.Load())
			}
			t.Logf("%s: %d of %d games went on", l.owner, ended, len(ids))
		})
	}
}

func TestRetentionTakesLongGamesAFewAtATimeAndPassesDamagedOnes(t *testing.T) {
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
		if len(left) != 55 || err != nil || s.largest.Load() > 3 { // A pulse may join two deletions.
			t.Errorf("%d games are left (%v), and one commit had %d writes", len(left), err, s.largest.Load())
		}
	})
}
