package server_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

// tamper stops the servers, runs a SQL statement on the events of one game, and starts the servers again.
// The statement must end with a WHERE clause.
func (f *fixture) tamper(id, statement string) {
	f.stop()
	db := f.openDB()
	must.Do(db.ExecContext(f.Context(), statement+` AND game = (SELECT seq FROM games WHERE public_id = $1)`, id))(f)
	f.ok(db.Close())
	f.start()
}

func TestDamagedGameIsLoggedAndOmittedFromLists(t *testing.T) {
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
			req := withMoveTimeout(time.Hour)
			req.Listed = true
			id := f.newGame(req, "a1 b1 a2")[0].GetId()
			f.tamper(id, statement)
			damaged = append(damaged, id)
		}
		intact := f.newGame(&pb.CreateGameRequest{Listed: true}, "")[0].GetId()

		for _, id := range damaged {
			const want = "DataLoss DAMAGED"
			f.want(errOf(f.GetStatus(f.Context(), &pb.GetStatusRequest{GameId: id})), want)
			f.want(errOf(f.Move(f.o, move(id, "c3", 4))), want)
			f.want(errOf(drain(f.Watch(f.x, &pb.WatchRequest{GameId: id}))), want)
			f.want(errOf(f.Resign(f.x, &pb.ResignRequest{GameId: id})), want)
		}
		for _, filter := range []pb.ListGamesRequest_Filter{
			pb.ListGamesRequest_FILTER_LIVE, pb.ListGamesRequest_FILTER_MINE,
		} {
			if got, _ := f.listGames(f.x, filter, 2); !slices.Equal(got, []string{intact}) {
				f.Errorf("%v: got games %v, want only %s", filter, got, intact)
			}
		}
		for _, id := range damaged {
			if n := f.log.count(id); n != len(f.conn.conns) {
				f.Errorf("got %d log lines about game %s, want %d (one for each server)", n, id, len(f.conn.conns))
			}
		}
		if n := f.log.count("level=ERROR"); n != len(damaged)*len(f.conn.conns) {
			f.Errorf("got %d errors in the log, want %d", n, len(damaged)*len(f.conn.conns))
		}
	})
}

func TestGameOfDamagedTournamentCanBeDownloaded(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		c := f.newTournament(`settings {games_per_pairing: 1}`)
		game := c.startWithTwoPlayers().GetStandings()[0].GetGameId()
		must.Do(f.Resign(f.x, &pb.ResignRequest{GameId: game}))(f)
		c.await(isOver)
		f.stop()
		must.Do(f.openDB().ExecContext(f.Context(), `UPDATE tournament_events SET detail = '{' WHERE version = 2`))(f)
		f.start()
		if _, _, download := f.fetch(http.MethodGet, game+".csv", ""); !strings.Contains(download, "O,RESIGNATION") {
			f.Errorf("got %q, want the game's own record", download)
		}
	})
}
