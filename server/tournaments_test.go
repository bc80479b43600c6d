package server_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

// A testTournament is a tournament on a fixture's servers, together with its organizer's context.
type testTournament struct {
	*fixture
	client    pb.TournamentsClient
	organizer context.Context
	id        string
	created   *pb.Tournament
}

func tournamentRequest(t testing.TB, text string) *pb.CreateTournamentRequest {
	return fromText(t, &pb.CreateTournamentRequest{}, text)
}

// newTournament creates a tournament from a request in protobuf text format. The text must not set the name.
func (f *fixture) newTournament(text string) *testTournament {
	c := &testTournament{fixture: f, client: pb.NewTournamentsClient(f.conn), organizer: f.signUp("an organizer")}
	c.created = must.Do(c.create(text))(f)
	c.id = c.created.GetId()
	return c
}

func (c *testTournament) create(text string) (*pb.Tournament, error) {
	resp, err := c.client.CreateTournament(c.organizer, tournamentRequest(c, `name: "test" `+text))
	return resp.GetTournament(), err
}

func (c *testTournament) join(player context.Context, code string) error {
	return errOf(c.client.JoinTournament(player, &pb.JoinTournamentRequest{TournamentId: c.id, EntryCode: code}))
}

func (c *testTournament) startRound(by context.Context, round int32) (*pb.Tournament, error) {
	resp, err := c.client.StartTournament(by, &pb.StartTournamentRequest{TournamentId: c.id, Round: round})
	return resp.GetTournament(), err
}

// startWithTwoPlayers joins the tournament as x and as o, and then starts it.
func (c *testTournament) startWithTwoPlayers() *pb.Tournament {
	c.ok(errors.Join(c.join(c.x, ""), c.join(c.o, "")))
	return must.Do(c.startRound(c.organizer, 0))(c)
}

func (c *testTournament) get(by context.Context) *pb.Tournament {
	return must.Do(c.client.GetTournament(by, &pb.GetTournamentRequest{TournamentId: c.id}))(c).GetTournament()
}

// await watches the tournament, and returns the first snapshot that satisfies a condition.
func (c *testTournament) await(holds func(*pb.Tournament) bool) *pb.Tournament {
	ctx, cancel := context.WithCancel(c.Context())
	defer cancel()
	stream := must.Do(c.client.WatchTournament(ctx, &pb.WatchTournamentRequest{TournamentId: c.id}))(c)
	for {
		if t := must.Do(stream.Recv())(c).GetTournament(); holds(t) {
			return t
		}
	}
}

func isOver(t *pb.Tournament) bool {
	return t.GetStatus() >= pb.TournamentStatus_TOURNAMENT_STATUS_FINISHED
}

func (c *testTournament) games(req *pb.ListTournamentGamesRequest) (games []*pb.Game) {
	req.TournamentId = c.id
	for {
		page := must.Do(c.client.ListTournamentGames(c.Context(), req))(c)
		for _, game := range page.GetGames() {
			games = append(games, game.GetGame())
		}
		if req.PageToken = page.GetNextPageToken(); req.PageToken == "" {
			return games
		}
	}
}

// wantStandings checks a tournament's status, its finished and total games, and each entrant's rank, name and points.
func (c *testTournament) wantStandings(t *pb.Tournament, want string) {
	c.Helper()
	status := strings.TrimPrefix(t.GetStatus().String(), "TOURNAMENT_STATUS_")
	got := fmt.Sprintf("%s %d/%d", status, t.GetFinishedGameCount(), t.GetGameCount())
	for _, s := range t.GetStandings() {
		got += fmt.Sprintf(", %d %q %v", s.GetRank(), s.GetPlayer().GetName(), s.GetPoints())
	}
	if got != want {
		c.Errorf("got %s, want %s", got, want)
	}
}

func TestTournamentLifecycle(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		c := f.newTournament(`request_id: "once"
			settings {listed: true rules {strict: true clock {initial {seconds: 600} increment {seconds: 7}}}}`)
		defaults := tournamentRequest(f, `settings {
			format: TOURNAMENT_FORMAT_ROUND_ROBIN games_per_pairing: 2 concurrency: 1 listed: true
			rules {size: 3 win_length: 3 move_timeout {seconds: 604800} strict: true
				clock {initial {seconds: 600} increment {seconds: 7}}}}`)
		must.Equal(f, "the settings", c.created.GetSettings(), defaults.GetSettings())
		must.Equal(f, "the reply to a retry", must.Do(c.create(`request_id: "once"`))(f), c.created)
		f.ok(c.join(f.x, ""))
		x := f.bot(f.x)
		x.expect("heartbeat")
		first := c.startWithTwoPlayers().GetStandings()[0].GetGameId()
		x.expect("turn 1 in " + first)
		game := must.Do(f.Move(f.x, move(first, "a1", 1)))(f).GetGame()
		timeLeft := game.GetXTimeLeft().AsDuration()
		charged := timeLeft != 600*time.Second && timeLeft < 607*time.Second
		if game.GetTournamentId() != c.id || !game.GetListed() || !charged {
			f.Errorf("got %v, want a listed tournament game with the first move charged to X's clock", game)
		}
		f.want(errOf(f.Move(f.o, move(first, "a1", 2))), "FailedPrecondition CELL_OCCUPIED")
		x.expect("GAME_STATUS_X_WON for MARK_X")

		c.restart()
		f.bot(f.x).expect("heartbeat")
		running := c.await(func(t *pb.Tournament) bool {
			return t.GetFinishedGameCount() == 1 &&
				t.GetStandings()[0].GetGameId() != "" && t.GetStandings()[0].GetPresent()
		})
		leave := &pb.LeaveTournamentRequest{TournamentId: strings.ToUpper(c.id)}
		final := must.Do(c.client.LeaveTournament(f.o, leave))(f).GetTournament()
		c.wantStandings(final, `FINISHED 2/2, 1 "first" 2, 2 "second" 0`)
		withdrawn := final.GetStandings()[1].GetPlayer().GetId()
		games := c.games(&pb.ListTournamentGamesRequest{PageSize: 1, PlayerId: withdrawn})
		if len(games) != 2 || games[1].GetId() != running.GetStandings()[0].GetGameId() ||
			games[1].GetEndReason() != pb.EndReason_END_REASON_WITHDRAWAL {
			f.Errorf("got games %v, want two, of which the second ended by withdrawal", games)
		}
		stream := must.Do(c.client.WatchTournament(f.Context(), &pb.WatchTournamentRequest{TournamentId: c.id}))(f)
		winner := must.Do(stream.Recv())(f).GetTournament().GetStandings()[0]
		if winner.GetElo() <= 0 || winner.GetEloMargin() <= 0 {
			f.Errorf("got winner %v, want a positive Elo rating and margin", winner)
		}
		if _, err := stream.Recv(); !errors.Is(err, io.EOF) {
			f.Errorf("after the final snapshot: got %v, want io.EOF", err)
		}
		rematch := must.Do(f.Rematch(f.x, &pb.RematchRequest{GameId: first}))(f).GetGame()
		if rematch.GetTournamentId() != "" {
			f.Errorf("got rematch %v, want a game outside the tournament", rematch)
		}

		_, _, download := f.fetch(http.MethodGet, c.id+".csv", "")
		rows := strings.Split(download, "\n")
		if len(rows) != 4 || !strings.Contains(rows[1], "first,second,X,ILLEGAL_MOVE,") ||
			!strings.HasSuffix(rows[1], ",a1,1,freestyle,0,,,,") || !strings.Contains(rows[2], "O,WITHDRAWAL") {
			f.Errorf("got CSV %q, want a header, a loss by an illegal move and a loss by withdrawal", rows)
		}
	})
}

func TestBotIsIdleOnlyAfterItsTournamentEnds(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		c := f.newTournament(``)
		f.ok(c.join(f.x, ""))
		x := f.bot(f.x)
		x.expect("heartbeat")
		x.expect("turn 1 in " + c.startWithTwoPlayers().GetStandings()[0].GetGameId())
		cancel := &pb.CancelTournamentRequest{TournamentId: c.id}
		canceled := must.Do(c.client.CancelTournament(c.organizer, cancel))(f).GetTournament()
		c.wantStandings(canceled, `CANCELLED 0/2, 1 "first" 0, 1 "second" 0`)
		x.expect("GAME_STATUS_CANCELLED for MARK_X")
		if reason := x.last.GetOutcome().GetGame().GetEndReason(); reason != pb.EndReason_END_REASON_CALLED_OFF {
			f.Errorf("got end reason %v, want END_REASON_CALLED_OFF", reason)
		}
		for x.last.GetIdle() == nil { // Heartbeats might arrive first.
			x.last = must.Do(x.stream.Recv())(f)
		}
	})
}

func TestOnlyOrganizerSeesEntryCodesAndOpenings(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		c := f.newTournament(`roster: [" Ada ", "Bo"] settings {listed: true openings {moves {row: 1 col: 1}}}`)
		codes := []string{c.created.GetRoster()[0].GetEntryCode(), c.created.GetRoster()[1].GetEntryCode()}
		join := &pb.JoinTournamentRequest{TournamentId: c.id, EntryCode: codes[0]}
		joined := must.Do(c.client.JoinTournament(f.x, join))(f).GetTournament()
		f.ok(c.join(f.o, codes[1]))
		must.Do(c.startRound(c.organizer, 1))(f)
		own := c.get(c.organizer)
		if own.GetRoster()[0].GetPlayerId() != f.playerOf(f.x).GetId() || len(own.GetSettings().GetOpenings()) != 1 {
			f.Errorf("as the organizer: got %v, want the roster and the opening", own)
		}
		seen := []*pb.Tournament{
			joined,
			c.get(f.x),
			c.get(f.Context()),
			c.await(func(*pb.Tournament) bool { return true }),
			must.Do(c.client.ListTournaments(c.organizer, &pb.ListTournamentsRequest{}))(f).GetTournaments()[0],
		}
		for _, t := range seen {
			if t.GetRoster() != nil || t.GetSettings().GetOpenings() != nil || f.log.count(codes[0]) > 0 {
				f.Errorf("got public view %v, want no roster, no openings and no entry code in the log", t)
			}
		}
		game := c.games(&pb.ListTournamentGamesRequest{Unfinished: true})[0]
		if game.GetX().GetName() != "Ada" || game.GetRows()[1] != ".X." {
			f.Errorf("got game %v, want Ada as X and the opening on the board", game)
		}
		must.Do(c.client.CancelTournament(c.organizer, &pb.CancelTournamentRequest{TournamentId: c.id}))(f)
		if after := c.get(f.x); after.GetRoster() != nil || len(after.GetSettings().GetOpenings()) != 1 {
			f.Errorf("as an entrant, after the end: got %v, want the opening but no roster", after)
		}
	})
}

func TestTournamentErrorsHaveCodeAndReason(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		c := f.newTournament(`settings {manual_rounds: true computers: COMPUTER_LEVEL_EASY}`)
		for text, field := range map[string]string{
			`settings {rules {size: 65}}`:                     "settings.rules.size",
			`settings {format: 9}`:                            "settings.format",
			`settings {games_per_pairing: 1000001}`:           "settings.games_per_pairing",
			`settings {sprt {}}`:                              "settings.sprt",
			`settings {sprt {elo1: nan}}`:                     "settings.sprt",
			`settings {sprt {elo1: 5 alpha: 0.5}}`:            "settings.sprt",
			`roster: ["a"] settings {sprt {elo1: 5}}`:         "settings.sprt",
			`settings {sprt {elo1: 5} computers: [1, 2, 3]}`:  "settings.sprt",
			`settings {format: 2 rounds: 51}`:                 "settings.rounds",
			`settings {rounds: 2}`:                            "settings.rounds",
			`settings {concurrency: -1}`:                      "settings.concurrency",
			`settings {openings {moves {row: 3 col: 0}}}`:     "settings.openings",
			`settings {computers: [1, 1]}`:                    "settings.computers",
			`settings {computers: 0}`:                         "settings.computers",
			`roster: ["Ada", "ADA"]`:                          "roster",
			`roster: ["Ada", " "]`:                            "roster",
			`roster: "easy computer" settings {computers: 1}`: "roster",
			`request_id: "` + strings.Repeat("r", 65) + `"`:   "request_id",
		} {
			f.want(errOf(c.create(text)), invalidField+field)
		}
		f.want(errOf(c.client.CreateTournament(f.x, &pb.CreateTournamentRequest{})), invalidField+"name")
		f.want(errOf(c.startRound(c.organizer, 0)), "FailedPrecondition TOO_FEW_ENTRANTS")
		f.want(errOf(c.startRound(f.x, 0)), "PermissionDenied NOT_ORGANIZER")
		f.want(c.join(f.Context(), ""), invalidToken)
		f.ok(c.join(f.x, ""))
		f.want(c.join(f.signUp("FIRST"), ""), "AlreadyExists NAME_TAKEN")
		game := c.startWithTwoPlayers().GetStandings()[1].GetGameId()
		f.want(c.join(f.signUp("late"), ""), "FailedPrecondition ENTRIES_CLOSED")
		f.want(errOf(c.startRound(c.organizer, 2)), "FailedPrecondition GAME_NOT_FINISHED")
		f.want(f.newTournament(`roster: "Ada"`).join(f.x, "a guess"), "PermissionDenied INVALID_ENTRY_CODE")
		_, err := c.client.GetTournament(f.x, &pb.GetTournamentRequest{TournamentId: game})
		f.want(err, "NotFound TOURNAMENT_NOT_FOUND")
		watch := must.Do(c.client.WatchTournament(f.x, &pb.WatchTournamentRequest{TournamentId: game}))(f)
		f.want(errOf(watch.Recv()), "NotFound TOURNAMENT_NOT_FOUND")
		f.want(errOf(f.GetStatus(f.x, &pb.GetStatusRequest{GameId: c.id})), "NotFound GAME_NOT_FOUND")
		f.want(errOf(c.client.ListTournaments(f.Context(), &pb.ListTournamentsRequest{Mine: true})), invalidToken)
		_, err = c.client.ListTournaments(f.x, &pb.ListTournamentsRequest{PageToken: "\x00"})
		f.want(err, invalidField+"page_token")
	})
}

func TestOrganizerQuotasAndTournamentLists(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		f.config.Limits.OrganizerTournaments = 4
		f.config.Limits.OrganizerComputerGames = 7
		f.config.Limits.UnfinishedGames = 1
		f.config.Limits.TournamentGamesAtOnce = 2
		f.config.Limits.OrganizerGames = 99
		f.restart()
		c := f.newTournament(`settings {computers: 1 games_per_pairing: 4 concurrency: 9}`)
		f.want(errOf(c.create(`settings {computers: [1, 2] games_per_pairing: 8}`)), quotaExceeded)
		f.want(errOf(c.create(`roster: ["a", "b"] settings {games_per_pairing: 100}`)), quotaExceeded)
		got := f.concurrently(8, func(int) error { return errOf(c.create(``)) })
		if got["OK"] != 3 || got[quotaExceeded] != 5 {
			f.Errorf("creating 8 tournaments concurrently: got %v, want 3 OK and 5 over the quota", got)
		}
		f.ok(errors.Join(c.join(f.x, ""), c.join(f.o, "")))
		f.want(errOf(c.startRound(c.organizer, 1)), quotaExceeded)
		remove := &pb.LeaveTournamentRequest{TournamentId: c.id, PlayerId: f.playerOf(f.o).GetId()}
		must.Do(c.client.LeaveTournament(c.organizer, remove))(f)
		must.Do(c.startRound(c.organizer, 1))(f)
		if live := c.games(&pb.ListTournamentGamesRequest{Unfinished: true}); len(live) != 2 {
			f.Errorf("got %d games in progress, want 2", len(live))
		}
		f.want(errOf(f.CreateGame(f.x, &pb.CreateGameRequest{})), "OK")
		must.Do(c.client.CancelTournament(c.organizer, &pb.CancelTournamentRequest{TournamentId: c.id}))(f)
		newest := must.Do(c.create(`settings {listed: true}`))(f).GetId()

		list := func(by context.Context, mine bool) (ids []string) {
			for req := (&pb.ListTournamentsRequest{Mine: mine, PageSize: 2}); ; {
				page := must.Do(c.client.ListTournaments(by, req))(f)
				for _, t := range page.GetTournaments() {
					ids = append(ids, t.GetId())
				}
				if req.PageToken = page.GetNextPageToken(); req.PageToken == "" {
					return ids
				}
			}
		}
		own := list(c.organizer, true)
		if len(own) != 5 || own[0] != newest || own[4] != c.id {
			f.Fatalf("the organizer's tournaments: got %q, want five, from %s to %s", own, newest, c.id)
		}
		must.Equal(f, "the entrant's tournaments", list(f.x, true), own[4:])
		must.Equal(f, "the removed entrant's tournaments", list(f.o, true), nil)
		must.Equal(f, "the listed tournaments", list(f.o, false), own[:1])
	})
}

func TestDeletedPlayersLeaveTheirTournaments(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		c := f.newTournament(`settings {manual_rounds: true}`)
		third := f.signUp("third")
		f.ok(c.join(third, ""))
		c.startWithTwoPlayers()
		unstarted := must.Do(c.create(``))(f).GetId()
		for _, ctx := range []context.Context{f.x, c.organizer} {
			player := f.playerOf(ctx)
			must.Do(f.DeletePlayer(ctx, &pb.DeletePlayerRequest{}))(f)
			f.awaitErasure(player)
		}
		for n := range int32(2) { // The organizer is deleted, so this round must start automatically.
			t := c.await(func(t *pb.Tournament) bool {
				return t.GetFinishedGameCount() == 4+n && t.GetStandings()[0].GetGameId() != ""
			})
			must.Do(f.Resign(third, &pb.ResignRequest{GameId: t.GetStandings()[0].GetGameId()}))(f)
		}
		c.wantStandings(c.await(isOver), `FINISHED 6/6, 1 "second" 4, 2 "third" 2, 3 "" 0`)
		c.restart()
		c.id = unstarted
		t := c.get(f.o)
		if t.GetStatus() != pb.TournamentStatus_TOURNAMENT_STATUS_CANCELLED || t.GetOrganizer().GetName() != "" {
			f.Errorf("the tournament that had not started: got %v, want it canceled and no organizer name", t)
		}
	})
}

func TestRosterNameIsErasedAfterEntryMovesToAnotherPlayer(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		c := f.newTournament(`roster: ["a student", "another"]`)
		roster, laptop := c.created.GetRoster(), f.signUp("a new laptop")
		f.ok(errors.Join(c.join(f.x, roster[0].GetEntryCode()), c.join(f.o, roster[1].GetEntryCode())))
		must.Do(c.startRound(c.organizer, 1))(f)
		f.ok(c.join(laptop, roster[0].GetEntryCode()))
		student := &pb.Player{Id: f.playerOf(laptop).GetId(), Name: "a student"}
		must.Do(f.DeletePlayer(laptop, &pb.DeletePlayerRequest{}))(f)
		f.awaitErasure(student)
		c.wantStandings(c.await(isOver), `FINISHED 2/2, 1 "another" 2, 2 "" 0`)
	})
}
