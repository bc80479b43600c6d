package server_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"google.golang.org/protobuf/proto"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

func (c *testTournament) pause(by context.Context, player string, paused bool) (*pb.Tournament, error) {
	req := &pb.PauseEntrantRequest{TournamentId: c.id, PlayerId: player, Paused: paused}
	resp, err := c.client.PauseEntrant(by, req)
	return resp.GetTournament(), err
}

func (c *testTournament) setResult(by context.Context, game string, result pb.GameStatus) (*pb.Tournament, error) {
	resp, err := c.client.SetResult(by, &pb.SetResultRequest{TournamentId: c.id, GameId: game, Result: result})
	return resp.GetTournament(), err
}

func (c *testTournament) finish(by context.Context) (*pb.Tournament, error) {
	resp, err := c.client.FinishTournament(by, &pb.FinishTournamentRequest{TournamentId: c.id})
	return resp.GetTournament(), err
}

// restart restarts the server, so that the tournament is read from the store again.
func (c *testTournament) restart() {
	c.fixture.restart()
	c.client = pb.NewTournamentsClient(c.conn)
}

// awaitGame waits until a player has a game in progress, and returns its ID.
func (c *testTournament) awaitGame(player context.Context) (game string) {
	id := c.playerOf(player).GetId()
	c.await(func(t *pb.Tournament) bool {
		for _, s := range t.GetStandings() {
			if s.GetPlayer().GetId() == id {
				game = s.GetGameId()
			}
		}
		return game != ""
	})
	return game
}

func (c *testTournament) pairings(req *pb.ListTournamentPairingsRequest) (pairings []*pb.Pairing) {
	req.TournamentId = c.id
	for {
		page := must.Do(c.client.ListTournamentPairings(c.Context(), req))(c)
		pairings = append(pairings, page.GetPairings()...)
		if req.PageToken = page.GetNextPageToken(); req.PageToken == "" {
			return pairings
		}
	}
}

func TestClubNightWithLateEntryPauseRulingAndEarlyFinish(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		c := f.newTournament(`settings {format: 2 rounds: 3 games_per_pairing: 1 manual_rounds: true late_entry: true}`)
		f.want(errOf(c.finish(c.organizer)), "FailedPrecondition TOURNAMENT_NOT_STARTED")
		first := c.startWithTwoPlayers().GetStandings()[0].GetGameId()
		late := f.signUp("late")
		f.want(errOf(c.pause(late, "", true)), "FailedPrecondition NOT_AN_ENTRANT")
		f.ok(c.join(late, ""))
		f.want(errOf(c.pause(late, f.playerOf(f.x).GetId(), true)), "PermissionDenied NOT_ORGANIZER")
		must.Do(c.pause(f.x, "", true))(f)

		draw := pb.GameStatus_GAME_STATUS_DRAW
		f.want(errOf(c.setResult(c.organizer, first, draw)), "FailedPrecondition GAME_NOT_FINISHED")
		must.Do(f.Resign(f.x, &pb.ResignRequest{GameId: first, ProgramFailed: true}))(f)
		ruled := must.Do(c.setResult(c.organizer, first, draw))(f)
		c.wantStandings(ruled, `RUNNING 1/3, 1 "first" 0.5, 1 "second" 0.5, 3 "late" 0`)
		must.Equal(f, "the next round", ruled.GetNextRound(), 2)

		c.restart()
		must.Do(c.startRound(c.organizer, 2))(f)
		second := c.awaitGame(late)
		f.want(errOf(c.finish(late)), "PermissionDenied NOT_ORGANIZER")
		finishing := must.Do(c.finish(c.organizer))(f)
		must.Equal(f, "the reply to a retry", must.Do(c.finish(c.organizer))(f), finishing)
		if isOver(finishing) || finishing.GetEntriesOpen() ||
			finishing.GetEarlyFinish() != pb.EarlyFinish_EARLY_FINISH_BY_ORGANIZER {
			f.Errorf("got %v, want a running tournament that is finishing and closed to entries", finishing)
		}
		must.Do(f.Resign(f.o, &pb.ResignRequest{GameId: second}))(f)
		c.wantStandings(c.await(isOver), `FINISHED 2/2, 1 "late" 1, 2 "second" 0.5, 3 "first" 0.5`)

		cleared := must.Do(c.setResult(c.organizer, first, pb.GameStatus_GAME_STATUS_UNSPECIFIED))(f)
		c.wantStandings(cleared, `FINISHED 2/2, 1 "late" 1, 2 "second" 1, 3 "first" 0`)
		must.Equal(f, "the program failures", cleared.GetStandings()[2].GetProgramFailures(), 1)
		c.restart()
		must.Equal(f, "the tournament after a restart", c.get(c.organizer), cleared)

		var rows []string
		req := &pb.ListTournamentPairingsRequest{PlayerId: f.playerOf(late).GetId(), PageSize: 1}
		for _, p := range c.pairings(req) {
			rows = append(rows, fmt.Sprint(p.GetRound(), " ", p.GetKind(), " ", p.GetFirstGameId()))
		}
		must.Equal(f, "the late entrant's pairings", rows,
			[]string{"2 PAIRING_KIND_GAMES " + second, "1 PAIRING_KIND_MISSED "})
	})
}

func TestRulingLeavesGameRecordUnchanged(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		c := f.newTournament(``)
		game := c.startWithTwoPlayers().GetStandings()[0].GetGameId()
		played := must.Do(f.Resign(f.x, &pb.ResignRequest{GameId: game}))(f).GetGame()
		void := pb.GameStatus_GAME_STATUS_CANCELLED
		f.want(errOf(c.setResult(f.x, game, void)), "PermissionDenied NOT_ORGANIZER")
		f.want(errOf(c.setResult(c.organizer, game, pb.GameStatus_GAME_STATUS_IN_PROGRESS)), invalidField+"result")
		f.want(errOf(c.setResult(c.organizer, "", void)), invalidField+"game_id")
		outside := f.createGame(f.x, &pb.CreateGameRequest{}).GetId()
		f.want(errOf(c.setResult(c.organizer, outside, void)), "NotFound GAME_NOT_FOUND")
		must.Do(c.setResult(c.organizer, strings.ToUpper(game), void))(f)

		req := &pb.ListTournamentGamesRequest{TournamentId: c.id, GameId: game}
		listed := must.Do(c.client.ListTournamentGames(f.Context(), req))(f).GetGames()
		must.Equal(f, "the listed game", listed, []*pb.TournamentGame{{Game: played, Round: 1, Ruling: void}})
	})
}

func TestLateRoundRobinEntrantGetsAllGamesWithinOrganizerQuota(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		f.config.Limits.OrganizerGames = 6
		f.restart()
		c := f.newTournament(`settings {late_entry: true concurrency: 9}`)
		c.startWithTwoPlayers()
		late := f.signUp("late")
		f.ok(c.join(late, ""))
		f.want(c.join(f.signUp("too late"), ""), "FailedPrecondition ENTRIES_CLOSED")
		lateID, firstID := f.playerOf(late).GetId(), f.playerOf(f.x).GetId()
		must.Equal(f, "the late entrant's games", len(c.games(&pb.ListTournamentGamesRequest{PlayerId: lateID})), 4)
		between := c.games(&pb.ListTournamentGamesRequest{PlayerId: lateID, OpponentId: firstID, PageSize: 1})
		must.Equal(f, "the games against one opponent", len(between), 2)
		req := &pb.ListTournamentGamesRequest{TournamentId: c.id, OpponentId: lateID}
		f.want(errOf(c.client.ListTournamentGames(f.x, req)), invalidField+"opponent_id")
	})
}

func TestExternalIDsAreOnlyForOrganizerAndAreErased(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		c := f.newTournament(`places {name: "Sam Lee" external_id: " s-1001 "}
			places {name: "Sam Lee" external_id: "s-1002"}`)
		for _, text := range []string{
			`places {name: "a" external_id: "1"} places {name: "b" external_id: "1"}`,
			`places {name: "a" external_id: "1"} places {name: "A"}`,
			`places {name: "a" external_id: "1\x1b"}`,
			`places {name: "a" external_id: "` + strings.Repeat("1", 129) + `"}`,
			`places {name: "easy computer" external_id: "1"} settings {computers: 1}`,
			`places {name: "a"} roster: "b"`,
		} {
			f.want(errOf(c.create(text)), invalidField+"places")
		}
		roster := c.created.GetRoster()
		f.ok(errors.Join(c.join(f.x, roster[0].GetEntryCode()), c.join(f.o, roster[1].GetEntryCode())))
		must.Do(c.startRound(c.organizer, 1))(f)
		c.restart()
		must.Equal(f, "the stored ID", c.get(c.organizer).GetRoster()[0].GetExternalId(), "s-1001")
		if public := c.get(f.x); strings.Contains(public.String(), "s-100") || !public.GetHasRoster() {
			f.Errorf("as an entrant: got %v, want has_roster and no external ID", public)
		}

		deleted := f.playerOf(f.x)
		must.Do(f.DeletePlayer(f.x, &pb.DeletePlayerRequest{}))(f)
		must.Equal(f, "the deleted player's ID", c.get(c.organizer).GetRoster()[0].GetExternalId(), "")
		f.awaitErasure(deleted)
		must.Equal(f, "the tables that contain the ID", testenv.TablesContaining(f, f.openDB(), "s-1001"), nil)
	})
}

func TestPageOfPairingsFitsSizeLimit(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		c := f.newTournament(`settings {games_per_pairing: 1 manual_rounds: true}`)
		for n := range 31 {
			f.ok(c.join(f.signUp(fmt.Sprint("entrant ", n)), ""))
		}
		c.startWithTwoPlayers()
		must.Equal(f, "the number of pairings", len(c.pairings(&pb.ListTournamentPairingsRequest{})), 33*32/2)

		req := &pb.ListTournamentPairingsRequest{TournamentId: c.id, PageSize: 1000}
		page := must.Do(c.client.ListTournamentPairings(f.Context(), req))(f)
		for _, p := range page.GetPairings() { // Give each field its largest value.
			p.Round, p.FirstGameId = 1000, c.id
			p.ScoredGameCount, p.UnscoredGameCount, p.LiveGameCount = 10_000, 10_000, 10_000
			p.ForfeitedGameCount, p.RulingCount = 10_000, 10_000
			p.Entrants[0].Forfeited, p.Entrants[1].Forfeited = true, true
		}
		if size := proto.Size(page); len(page.GetPairings()) != 500 || size > 64<<10 {
			f.Errorf("got %d pairings in %d bytes, want 500 in at most 64 KiB", len(page.GetPairings()), size)
		}
	})
}
