package server_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/server"
)

func TestExceededStorageBudgetStillAllowsMovesAndRetries(t *testing.T) {
	t.Parallel()
	f := newFixture(t, server.Config{Limits: server.Limits{AddressStorage: 1}})
	running := &pb.CreateGameRequest{RequestId: "running"}
	id := f.newGame(running, "")[0].GetId()
	finished := f.newGame(&pb.CreateGameRequest{}, xWins)[0].GetId()

	tournaments, req := pb.NewTournamentsClient(f.conn), &pb.CreateTournamentRequest{Name: "large"}
	for i := range 500 { // This roster takes about 50 KiB in the database.
		req.Roster = append(req.Roster, fmt.Sprint(strings.Repeat("x", 29), i))
	}
	created := 0
	for ; created < 100; created++ {
		resp, err := tournaments.CreateTournament(f.x, req)
		if err != nil {
			f.want(err, rateLimited)
			break
		}
		cancel := &pb.CancelTournamentRequest{TournamentId: resp.GetTournament().GetId()}
		must.Do(tournaments.CancelTournament(f.x, cancel))(t)
	}
	if created < 19 || created > 24 {
		t.Errorf("1 MiB was enough for %d tournaments, want about 21", created)
	}

	for n, cell := range strings.Fields("a1 b1 a2 b2") {
		must.Do(f.Move([]context.Context{f.x, f.o}[n%2], move(id, cell, n+1)))(t)
	}
	f.want(errOf(f.CreatePlayer(f.Context(), &pb.CreatePlayerRequest{Name: "new"})), rateLimited)
	f.want(errOf(f.CreateGame(f.o, &pb.CreateGameRequest{})), rateLimited)
	f.want(errOf(f.FindMatch(f.o, &pb.FindMatchRequest{})), rateLimited)
	f.want(errOf(f.CancelFindMatch(f.o, &pb.CancelFindMatchRequest{RequestId: "new"})), rateLimited)
	f.want(errOf(f.Rematch(f.o, &pb.RematchRequest{GameId: finished})), rateLimited)
	must.Equal(t, "the game that a retry gets", f.createGame(f.x, running).GetId(), id)
	tooLate := must.Do(f.CancelFindMatch(f.x, &pb.CancelFindMatchRequest{RequestId: running.GetRequestId()}))(t)
	must.Equal(t, "the game that a cancellation gets", tooLate.GetGame().GetId(), id)
}

func TestCancellationsCountTowardStorageBudget(t *testing.T) {
	t.Parallel()
	f := newFixture(t, server.Config{Limits: server.Limits{AddressStorage: 1}})
	results := f.concurrently(200, func(caller int) (err error) {
		for i := 0; i < 50 && err == nil; i++ {
			_, err = f.CancelFindMatch(f.x, &pb.CancelFindMatchRequest{RequestId: fmt.Sprintf("%032d%032d", caller, i)})
		}
		return err
	})
	if results[rateLimited] == 0 {
		t.Errorf("10,000 cancellations with a budget of 1 MiB: got %v, want some to be rate-limited", results)
	}
}

func TestTournamentGamesCountTowardOrganizerStorageBudget(t *testing.T) {
	t.Parallel()
	f := newFixture(t, server.Config{Limits: server.Limits{AddressStorage: 1}})
	c := f.newTournament(`settings { rules { size: 64 } games_per_pairing: 200 concurrency: 200 computers: [1, 2] }`)
	must.Do(c.startRound(c.organizer, 1))(t)
	f.want(errOf(f.CreateGame(f.o, &pb.CreateGameRequest{})), rateLimited)
}

func TestOrganizerCanCreateTournamentsConcurrently(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		tournaments := pb.NewTournamentsClient(f.conn)
		results := f.concurrently(300, func(int) error {
			resp, err := tournaments.CreateTournament(f.x, &pb.CreateTournamentRequest{Name: "one of many"})
			if err != nil {
				return err
			}
			cancel := &pb.CancelTournamentRequest{TournamentId: resp.GetTournament().GetId()}
			return errOf(tournaments.CancelTournament(f.x, cancel))
		})
		for result := range results {
			if result != "OK" && !strings.Contains(result, "QUOTA_EXCEEDED") {
				f.Errorf("got %v, want only OK and QUOTA_EXCEEDED", results)
			}
		}
	})
}
