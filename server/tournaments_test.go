package server_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/encoding/prototext"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

// A contest is a tournament, and its organiser.
type contest struct {
	*fixture
	calls     pb.TournamentsClient
	organizer context.Context
	id        string
	created   *pb.Tournament
}

func tournamentRequest(t testing.TB, text string) *pb.CreateTournamentRequest {
	req := &pb.CreateTournamentRequest{}
	must.NoError(t, prototext.Unmarshal([]byte(text), req))
	return req
}

// newContest makes a tournament from the text of a request, less its name.
func (f *fixture) newContest(text string) *contest {
	c := &contest{fixture: f, calls: pb.NewTournamentsClient(f.conn), organizer: f.signUp("an organiser")}
	c.created = must.Do(c.create(text))(f)
	c.id = c.created.GetId()
	return c
}

func (c *contest) create(text string) (*pb.Tournament, error) {
	resp, err := c.calls.CreateTournament(c.organizer, tournamentRequest(c, `name: "test" `+text))
	return resp.GetTournament(), err
}

func (c *contest) join(player context.Context, code string) error {
	return failure(c.calls.JoinTournament(player, &pb.JoinTournamentRequest{TournamentId: c.id, EntryCode: code}))
}

func (c *contest) begin(by context.Context, round int32) (*pb.Tournament, error) {
	resp, err := c.calls.StartTournament(by, &pb.StartTournamentRequest{TournamentId: c.id, Round: round})
	return resp.GetTournament(), err
}

// beginWithTwo enters x and o, and starts.
func (c *contest) beginWithTwo() *pb.Tournament {
	c.ok(errors.Join(c.join(c.x, ""), c.join(c.o, "")))
	return must.Do(c.begin(c.organizer, 0))(c)
}

func (c *contest) get(by context.Context) *pb.Tournament {
	return must.Do(c.calls.GetTournament(by, &pb.GetTournamentRequest{TournamentId: c.id}))(c).GetTournament()
}

// await returns the tournament once a condition holds.
func (c *contest) await(holds func(*pb.Tournament) bool) *pb.Tournament {
	ctx, cancel := context.WithCancel(c.Context())
	defer cancel()
	stream := must.Do(c.calls.WatchTournament(ctx, &pb.WatchTournamentRequest{TournamentId: c.id}))(c)
	for {
		if t := must.Do(stream.Recv())(c).GetTournament(); holds(t) {
			return t
		}
	}
}

func isOver(t *pb.Tournament) bool {
	return t.GetStatus() >= pb.TournamentStatus_TOURNAMENT_STATUS_FINISHED
}

func (c *contest) games(req *pb.ListTournamentGamesRequest) (games []*pb.Game) {
	req.TournamentId = c.id
	for {
		page := must.Do(c.calls.ListTournamentGames(c.Context(), req))(c)
		for _, game := range page.GetGames() {
			games = append(games, game.GetGame())
		}
		if req.PageToken = page.GetNextPageToken(); req.PageToken == "" {
			return games
		}
	}
}

func (c *contest) wantTable(t *pb.Tournament, want string) {
	c.Helper()
	got := fmt.Sprintf("%s %d/%d", strings.TrimPrefix(t.GetStatus().String(), "TOURNAMENT_STATUS_"), t.GetFinishedGameCount(), t.GetGameCount())
	for _, s := range t.GetStandings() {
		got += fmt.Sprintf(", %d %q %v", s.GetRank(), s.GetPlayer().GetName(), s.GetPoints())
	}
	if got != want {
		c.Errorf("got %s, want %s", got, want)
	}
}

func TestATournamentFromEntriesToStandings(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		c := f.newContest(`request_id: "once" settings {listed: true rules {strict: true clock {initial {seconds: 600} increment {seconds: 7}}}}`)
		defaults := tournamentRequest(f, `settings {format: TOURNAMENT_FORMAT_ROUND_ROBIN games_per_pairing: 2 concurrency: 1 listed: true
			rules {size: 3 win_length: 3 move_timeout {seconds: 604800} strict: true clock {initial {seconds: 600} increment {seconds: 7}}}}`)
		must.Equal(f, "the settings", c.created.GetSettings(), defaults.GetSettings())
		must.Equal(f, "the reply to a retry", must.Do(c.create(`request_id: "once"`))(f), c.created)
		f.ok(c.join(f.x, ""))
		x := f.bot(f.x)
		x.hears("heartbeat")
		first := c.beginWithTwo().GetStandings()[0].GetGameId()
		x.hears("turn 1 in " + first)
		game := must.Do(f.Move(f.x, move(first, "a1", 1)))(f).GetGame()
		if left := game.GetXTimeLeft().AsDuration(); game.GetTournamentId() != c.id || !game.GetListed() || left == 600*time.Second || left >= 607*time.Second {
			f.Errorf("after the first move: %v", game)
		}
		f.want(failure(f.Move(f.o, move(first, "a1", 2))), "FailedPrecondition CELL_OCCUPIED")
		x.hears("GAME_STATUS_X_WON for MARK_X")

		f.restart()
		c.calls = pb.NewTournamentsClient(f.conn)
		f.bot(f.x).hears("heartbeat")
		running := c.await(func(t *pb.Tournament) bool {
			return t.GetFinishedGameCount() == 1 && t.GetStandings()[0].GetGameId() != "" && t.GetStandings()[0].GetPresent()
		})
		left := must.Do(c.calls.LeaveTournament(f.o, &pb.LeaveTournamentRequest{TournamentId: strings.ToUpper(c.id)}))(f).GetTournament()
		c.wantTable(left, `FINISHED 2/2, 1 "first" 2, 2 "second" 0`)
		games := c.games(&pb.ListTournamentGamesRequest{PageSize: 1, PlayerId: left.GetStandings()[1].GetPlayer().GetId()})
		if len(games) != 2 || games[1].GetId() != running.GetStandings()[0].GetGameId() || games[1].GetEndReason() != pb.EndReason_END_REASON_WITHDRAWAL {
			f.Errorf("the games are %v", games)
		}
		stream := must.Do(c.calls.WatchTournament(f.Context(), &pb.WatchTournamentRequest{TournamentId: c.id}))(f)
		if s := must.Do(stream.Recv())(f).GetTournament().GetStandings()[0]; s.GetElo() <= 0 || s.GetEloMargin() <= 0 || !errors.Is(failure(stream.Recv()), io.EOF) {
			f.Errorf("the last snapshot has %v, or is not the last", s)
		}
		if rematch := must.Do(f.Rematch(f.x, &pb.RematchRequest{GameId: first}))(f).GetGame(); rematch.GetTournamentId() != "" {
			f.Errorf("the rematch is %v", rematch)
		}

		_, _, download := f.fetch(http.MethodGet, c.id+".csv", "")
		sheet := strings.Split(download, "\n")
		if len(sheet) != 4 || !strings.Contains(sheet[1], "first,second,X,ILLEGAL_MOVE,") || !strings.HasSuffix(sheet[1], ",a1,1,freestyle,0") || !strings.Contains(sheet[2], "O,WITHDRAWAL") {
			f.Errorf("the download is %q", sheet)
		}
	})
}

func TestABotIsIdleOnlyOnceItsTournamentIsOver(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		c := f.newContest(``)
		f.ok(c.join(f.x, ""))
		x := f.bot(f.x)
		x.hears("heartbeat")
		x.hears("turn 1 in " + c.beginWithTwo().GetStandings()[0].GetGameId())
		cancelled := must.Do(c.calls.CancelTournament(c.organizer, &pb.CancelTournamentRequest{TournamentId: c.id}))(f).GetTournament()
		c.wantTable(cancelled, `CANCELLED 0/2, 1 "first" 0, 1 "second" 0`)
		x.hears("GAME_STATUS_CANCELLED for MARK_X")
		if reason := x.last.GetOutcome().GetGame().GetEndReason(); reason != pb.EndReason_END_REASON_CALLED_OFF {
			f.Errorf("the reason is %v", reason)
		}
		for x.last.GetIdle() == nil { // Heartbeats may come first.
			x.last = must.Do(x.stream.Recv())(f)
		}
	})
}

func TestOnlyTheOrganizerSeesCodesAndOpenings(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		c := f.newContest(`roster: [" Ada ", "Bo"] settings {listed: true openings {moves {row: 1 col: 1}}}`)
		codes := []string{c.created.GetRoster()[0].GetEntryCode(), c.created.GetRoster()[1].GetEntryCode()}
		joined := must.Do(c.calls.JoinTournament(f.x, &pb.JoinTournamentRequest{TournamentId: c.id, EntryCode: codes[0]}))(f).GetTournament()
		f.ok(c.join(f.o, codes[1]))
		must.Do(c.begin(c.organizer, 1))(f)
		if own := c.get(c.organizer); own.GetRoster()[0].GetPlayerId() != f.playerOf(f.x).GetId() || len(own.GetSettings().GetOpenings()) != 1 {
			f.Errorf("the organiser sees %v", own)
		}
		seen := []*pb.Tournament{joined, c.get(f.x), c.get(f.Context()), c.await(func(*pb.Tournament) bool { return true })}
		seen = append(seen, must.Do(c.calls.ListTournaments(c.organizer, &pb.ListTournamentsRequest{}))(f).GetTournaments()[0])
		for _, t := range seen {
			if t.GetRoster() != nil || t.GetSettings().GetOpenings() != nil || f.log.count(codes[0]) > 0 {
				f.Errorf("another sees %v", t)
			}
		}
		if game := c.games(&pb.ListTournamentGamesRequest{Unfinished: true})[0]; game.GetX().GetName() != "Ada" || game.GetRows()[1] != ".X." {
			f.Errorf("the game is %v", game)
		}
		must.Do(c.calls.CancelTournament(c.organizer, &pb.CancelTournamentRequest{TournamentId: c.id}))(f)
		if after := c.get(f.x); after.GetRoster() != nil || len(after.GetSettings().GetOpenings()) != 1 {
			f.Errorf("at the end another sees %v", after)
		}
	})
}

func TestEveryRefusalAboutATournamentIsExplained(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		c := f.newContest(`settings {manual_rounds: true computers: COMPUTER_LEVEL_EASY}`)
		for text, field := range map[string]string{
			`settings {rules {size: 65}}`:                     "settings.rules.size",
			`settings {format: 3}`:                            "settings.format",
			`settings {games_per_pairing: 10001}`:             "settings.games_per_pairing",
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
			f.want(failure(c.create(text)), "InvalidArgument INVALID_FIELD "+field)
		}
		f.want(failure(c.calls.CreateTournament(f.x, &pb.CreateTournamentRequest{})), "InvalidArgument INVALID_FIELD name")
		f.want(failure(c.begin(c.organizer, 0)), "FailedPrecondition TOO_FEW_ENTRANTS")
		f.want(failure(c.begin(f.x, 0)), "PermissionDenied NOT_ORGANIZER")
		f.want(c.join(f.Context(), ""), "Unauthenticated INVALID_TOKEN")
		f.ok(c.join(f.x, ""))
		f.want(c.join(f.signUp("FIRST"), ""), "AlreadyExists NAME_TAKEN")
		game := c.beginWithTwo().GetStandings()[1].GetGameId()
		f.want(c.join(f.signUp("late"), ""), "FailedPrecondition ENTRIES_CLOSED")
		f.want(failure(c.begin(c.organizer, 2)), "FailedPrecondition GAME_NOT_FINISHED")
		f.want(f.newContest(`roster: "Ada"`).join(f.x, "a guess"), "PermissionDenied INVALID_ENTRY_CODE")
		f.want(failure(c.calls.GetTournament(f.x, &pb.GetTournamentRequest{TournamentId: game})), "NotFound TOURNAMENT_NOT_FOUND")
		f.want(failure(f.GetStatus(f.x, &pb.GetStatusRequest{GameId: c.id})), "NotFound GAME_NOT_FOUND")
		f.want(failure(c.calls.ListTournaments(f.Context(), &pb.ListTournamentsRequest{Mine: true})), "Unauthenticated INVALID_TOKEN")
		f.want(failure(c.calls.ListTournaments(f.x, &pb.ListTournamentsRequest{PageToken: "\x00"})), "InvalidArgument INVALID_FIELD page_token")
	})
}

func TestAnOrganizersQuotasAndLists(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		const exceeded = "ResourceExhausted QUOTA_EXCEEDED with a delay"
		f.config.Limits.OrganizerTournaments, f.config.Limits.OrganizerComputerGames, f.config.Limits.UnfinishedGames, f.config.Limits.TournamentGamesAtOnce = 4, 7, 1, 2
		f.config.Limits.OrganizerGames = 99
		f.restart()
		c := f.newContest(`settings {computers: 1 games_per_pairing: 4 concurrency: 9}`)
		f.want(failure(c.create(`settings {computers: [1, 2] games_per_pairing: 8}`)), exceeded)
		f.want(failure(c.create(`roster: ["a", "b"] settings {games_per_pairing: 100}`)), exceeded)
		got := f.atOnce(8, func(int) error { return failure(c.create(``)) })
		if got["OK"] != 3 || got[exceeded] != 5 {
			f.Errorf("of eight at once: %v", got)
		}
		f.ok(errors.Join(c.join(f.x, ""), c.join(f.o, "")))
		f.want(failure(c.begin(c.organizer, 1)), exceeded)
		must.Do(c.calls.LeaveTournament(c.organizer, &pb.LeaveTournamentRequest{TournamentId: c.id, PlayerId: f.playerOf(f.o).GetId()}))(f)
		must.Do(c.begin(c.organizer, 1))(f)
		if live := c.games(&pb.ListTournamentGamesRequest{Unfinished: true}); len(live) != 2 {
			f.Errorf("%d games are being played", len(live))
		}
		f.want(failure(f.CreateGame(f.x, &pb.CreateGameRequest{})), "OK")
		must.Do(c.calls.CancelTournament(c.organizer, &pb.CancelTournamentRequest{TournamentId: c.id}))(f)
		newest := must.Do(c.create(`settings {listed: true}`))(f).GetId()

		list := func(by context.Context, mine bool) (ids []string) {
			for req := (&pb.ListTournamentsRequest{Mine: mine, PageSize: 2}); ; {
				page := must.Do(c.calls.ListTournaments(by, req))(f)
				for _, t := range page.GetTournaments() {
					ids = append(ids, t.GetId())
				}
				if req.PageToken = page.GetNextPageToken(); req.PageToken == "" {
					return ids
				}
			}
		}
		own := list(c.organizer, true)
		if len(own) != 5 || own[0] != newest || own[4] != c.id || !slices.Equal(list(f.x, true), own[4:]) || list(f.o, true) != nil || !slices.Equal(list(f.o, false), own[:1]) {
			f.Errorf("the organiser has %q, the entrant %q, the one removed %q, and everyone %q", own, list(f.x, true), list(f.o, true), list(f.o, false))
		}
	})
}

func TestDeletedPlayersLeaveTheirTournaments(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		c := f.newContest(`settings {manual_rounds: true}`)
		third := f.signUp("third")
		f.ok(c.join(third, ""))
		c.beginWithTwo()
		unstarted := must.Do(c.create(``))(f).GetId()
		for _, ctx := range []context.Context{f.x, c.organizer} {
			player := f.playerOf(ctx)
			must.Do(f.DeletePlayer(ctx, &pb.DeletePlayerRequest{}))(f)
			f.awaitErasure(player)
		}
		for n := range int32(2) { // Nobody starts this round.
			t := c.await(func(t *pb.Tournament) bool {
				return t.GetFinishedGameCount() == 4+n && t.GetStandings()[0].GetGameId() != ""
			})
			must.Do(f.Resign(third, &pb.ResignRequest{GameId: t.GetStandings()[0].GetGameId()}))(f)
		}
		c.wantTable(c.await(isOver), `FINISHED 6/6, 1 "second" 4, 2 "third" 2, 3 "" 0`)
		f.restart()
		c.calls, c.id = pb.NewTournamentsClient(f.conn), unstarted
		if t := c.get(f.o); t.GetStatus() != pb.TournamentStatus_TOURNAMENT_STATUS_CANCELLED || t.GetOrganizer().GetName() != "" {
			f.Errorf("the one that had not started is %v", t)
		}
	})
}

func TestANameOnARosterIsErasedWhoeverHasPlayedUnderIt(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		c := f.newContest(`roster: ["a student", "another"]`)
		places, laptop := c.created.GetRoster(), f.signUp("a new laptop")
		f.ok(errors.Join(c.join(f.x, places[0].GetEntryCode()), c.join(f.o, places[1].GetEntryCode())))
		must.Do(c.begin(c.organizer, 1))(f)
		f.ok(c.join(laptop, places[0].GetEntryCode()))
		student := &pb.Player{Id: f.playerOf(laptop).GetId(), Name: "a student"}
		must.Do(f.DeletePlayer(laptop, &pb.DeletePlayerRequest{}))(f)
		f.awaitErasure(student)
		c.wantTable(c.await(isOver), `FINISHED 2/2, 1 "another" 2, 2 "" 0`)
	})
}
