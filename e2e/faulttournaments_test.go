//go:build linux

package e2e

import (
	"context"
	"math/rand/v2"
	"strings"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/types/known/durationpb"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

// callTournaments retries a call to the Tournaments service until it is answered. The call must succeed.
func callTournaments[Req, Resp any](
	t *group, who int,
	method func(pb.TournamentsClient, context.Context, Req, ...grpc.CallOption) (Resp, error), req Req,
) Resp {
	call := func(ctx context.Context, _ pb.TicTacToeClient) (Resp, error) {
		return method(t.tournamentClients[rand.IntN(len(t.tournamentClients))], ctx, req)
	}
	return must.Do(retryUntilAnswered(t.players[who].ctx, t.workload, call))(t)
}

// playTournament plays a round robin or a Swiss between the group's players, who use only the Play RPC. It checks
// that each pairing was played once, and that the standings match the results of the games.
func (t *group) playTournament(r *rand.Rand) {
	format := pb.TournamentFormat(1 + r.IntN(2))
	created := callTournaments(t, 0, pb.TournamentsClient.CreateTournament, &pb.CreateTournamentRequest{
		Name: "faults", Roster: []string{"0", "1", "2"}, RequestId: t.requestID(),
		Settings: &pb.TournamentSettings{
			Rules:  &pb.Rules{Size: new(int32(boardSize)), MoveTimeout: durationpb.New(time.Minute)},
			Format: format, Rounds: 3 * int32(format-1), Concurrency: 1 + r.Int32N(3),
		},
	}).GetTournament()
	id := created.GetId()
	for who, entry := range created.GetRoster() {
		callTournaments(t, who, pb.TournamentsClient.JoinTournament,
			&pb.JoinTournamentRequest{TournamentId: id, EntryCode: entry.GetEntryCode()})
	}
	inParallel(t.T, len(t.players), func(who int) {
		callTournaments(t, 0, pb.TournamentsClient.StartTournament, &pb.StartTournamentRequest{TournamentId: id})
		for unanswered(t.playUntilIdle(who, nil)) {
			time.Sleep(20 * time.Millisecond)
		}
	})

	pairs, points := map[string]bool{}, map[string]float64{}
	games := callTournaments(t, 0, pb.TournamentsClient.ListTournamentGames,
		&pb.ListTournamentGamesRequest{TournamentId: id}).GetGames()
	for _, listed := range games {
		game := listed.GetGame()
		x, o := game.GetX().GetName(), game.GetO().GetName()
		share := map[pb.GameStatus]float64{
			pb.GameStatus_GAME_STATUS_X_WON: 1, pb.GameStatus_GAME_STATUS_DRAW: 0.5,
		}[game.GetStatus()]
		pairs[x+o] = true
		points[x] += share
		points[o] += 1 - share
		if game.GetEndReason() > pb.EndReason_END_REASON_BOARD_FULL {
			t.Errorf("got %v, want a game that ended with a line or a full board", game)
		}
		if strings.Contains(x+o, "0") { // checkNoDuplicateGames reports any game of player 0 that is not tracked.
			t.track(game)
		}
	}
	ended := callTournaments(t, 0, pb.TournamentsClient.GetTournament,
		&pb.GetTournamentRequest{TournamentId: id}).GetTournament()
	if len(games) != 6 || len(pairs) != 6 {
		t.Errorf("got %d games in %d pairings, want 6 of each: %v", len(games), len(pairs), ended)
	}
	if ended.GetStatus() != pb.TournamentStatus_TOURNAMENT_STATUS_FINISHED {
		t.Errorf("got %v, want a finished tournament", ended)
	}
	bye := 2 * float64(format-1)
	for _, s := range ended.GetStandings() {
		name := s.GetPlayer().GetName()
		if got, want := s.GetPoints(), points[name]+bye; got != want {
			t.Errorf("player %s got %v points, want %v: %v", name, got, want, ended)
		}
	}
	t.tournaments.Add(1)
}
