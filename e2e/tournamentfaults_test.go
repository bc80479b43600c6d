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

// callAbout repeats a call about a tournament, which must succeed, until it is answered.
func callAbout[Req, Resp any](t *group, who int, method func(pb.TournamentsClient, context.Context, Req, ...grpc.CallOption) (Resp, error), req Req) Resp {
	return must.Do(untilAnswered(t.players[who].ctx, t.workload, func(ctx context.Context, _ pb.TicTacToeClient) (Resp, error) {
		return method(t.directors[rand.IntN(len(t.directors))], ctx, req)
	}))(t)
}

// tournament is a round robin or a Swiss of the group's players, who use only Play. By its end
// each pairing must have been played once, and the standings must equal the games.
func (t *group) tournament(r *rand.Rand) {
	format := pb.TournamentFormat(1 + r.IntN(2))
	created := callAbout(t, 0, pb.TournamentsClient.CreateTournament, &pb.CreateTournamentRequest{
		Name: "faults", Roster: []string{"0", "1", "2"}, RequestId: t.requestID(),
		Settings: &pb.TournamentSettings{
			Rules:  &pb.Rules{Size: new(int32(boardSize)), MoveTimeout: durationpb.New(time.Minute)},
			Format: format, Rounds: 3 * int32(format-1), Concurrency: 1 + r.Int32N(3),
		},
	}).GetTournament()
	id := created.GetId()
	for who, place := range created.GetRoster() {
		callAbout(t, who, pb.TournamentsClient.JoinTournament, &pb.JoinTournamentRequest{TournamentId: id, EntryCode: place.GetEntryCode()})
	}
	inParallel(t.T, len(t.players), func(who int) {
		callAbout(t, 0, pb.TournamentsClient.StartTournament, &pb.StartTournamentRequest{TournamentId: id})
		for unanswered(t.playUntilIdle(who, nil)) {
			time.Sleep(20 * time.Millisecond)
		}
	})

	pairs, points := map[string]bool{}, map[string]float64{}
	games := callAbout(t, 0, pb.TournamentsClient.ListTournamentGames, &pb.ListTournamentGamesRequest{TournamentId: id}).GetGames()
	for _, listed := range games {
		game := listed.GetGame()
		x, o := game.GetX().GetName(), game.GetO().GetName()
		share := map[pb.GameStatus]float64{pb.GameStatus_GAME_STATUS_X_WON: 1, pb.GameStatus_GAME_STATUS_DRAW: 0.5}[game.GetStatus()]
		pairs[x+o] = true
		points[x] += share
		points[o] += 1 - share
		if game.GetEndReason() > pb.EndReason_END_REASON_BOARD_FULL {
			t.Errorf("a game did not end on the board: %v", game)
		}
		if strings.Contains(x+o, "0") { // Any other game of this player's would have been made twice.
			t.open(game)
		}
	}
	ended := callAbout(t, 0, pb.TournamentsClient.GetTournament, &pb.GetTournamentRequest{TournamentId: id}).GetTournament()
	bye := 2 * float64(format-1)
	for _, s := range ended.GetStandings() {
		if len(games) != 6 || len(pairs) != 6 || s.GetPoints() != points[s.GetPlayer().GetName()]+bye || ended.GetStatus() != pb.TournamentStatus_TOURNAMENT_STATUS_FINISHED {
			t.Errorf("%d games give %v, and the tournament is %v", len(games), points, ended)
		}
	}
	t.tournaments.Add(1)
}
