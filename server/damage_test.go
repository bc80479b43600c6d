package server_test

import (
	"slices"
	"testing"
	"time"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

// tamper stops the servers, changes the events of a game, and starts them again.
func (f *fixture) tamper(id, statement string) {
	f.stop()
	db := f.openDB()
	must.Do(db.ExecContext(f.Context(), statement+` AND game = (SELECT seq FROM games WHERE public_id = $1)`, id))(f)
	f.ok(db.Close())
	f.start()
}

func TestADamagedGameIsNamedAndLeftOut(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		var damaged []string
		for _, statement := range []string{
			`UPDATE events SET detail = substr(detail, 1, 20) WHERE version = 1`,
			`UPDATE events SET detail = replace(detail, '"size":3', '"size":40000') WHERE version = 1`,
			`UPDATE events SET detail = NULL WHERE version = 2`,
			`UPDATE events SET mark = 7 WHERE version = 2`,
			`UPDATE events SET cell_row = 0, cell_col = 0 WHERE version = 4`,
			`DELETE FROM events WHERE version IN (3, 4)`,
		} {
			req := timed(time.Hour)
			req.Listed = true
			id := f.newGame(req, "a1 b1 a2")[0].GetId()
			f.tamper(id, statement)
			damaged = append(damaged, id)
		}
		sound := f.newGame(&pb.CreateGameRequest{Listed: true}, "")[0].GetId()

		for _, id := range damaged {
			const want = "DataLoss DAMAGED"
			f.want(failure(f.GetStatus(f.Context(), &pb.GetStatusRequest{GameId: id})), want)
			f.want(failure(f.Move(f.o, move(id, "c3", 4))), want)
			f.want(failure(drain(f.Watch(f.x, &pb.WatchRequest{GameId: id}))), want)
			f.want(failure(f.Resign(f.x, &pb.ResignRequest{GameId: id})), want)
		}
		for _, filter := range []pb.ListGamesRequest_Filter{pb.ListGamesRequest_FILTER_LIVE, pb.ListGamesRequest_FILTER_MINE} {
			if got, _ := f.listed(f.x, filter, 2); !slices.Equal(got, []string{sound}) {
				f.Errorf("%v lists %v", filter, got)
			}
		}
		for _, id := range damaged {
			if n := f.log.count(id); n != len(f.conn.conns) {
				f.Errorf("%d servers logged %s %d times", len(f.conn.conns), id, n)
			}
		}
		if n := f.log.count("level=ERROR"); n != len(damaged)*len(f.conn.conns) {
			f.Errorf("the log has %d errors", n)
		}
	})
}
