package server_test

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"google.golang.org/grpc/status"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/server"
)

// format3 holds a database with every kind of data that format 3 stores. players.json has the IDs and tokens of its
// players, by label. calls.jsonl has the answers that the first release with this format gave about all of the data,
// without Standing.present, which is not stored.
//
// That release's binary wrote the SQLite file: first with 'tournament run', and then as a server that a script called.
// The server was killed while a result and an erasure were pending. The PostgreSQL database was made from that file
// with 'tictactoe copy' and 'pg_dump --inserts'.
//
// The time since then counts as an outage, so no game times out. Two things expire even during an outage: a tournament
// that has not started, and a canceled matchmaking request. Their times were moved 100 years ahead with SQL.
const format3 storedFormat = "testdata/format3"

func TestFormat3HasEveryKindOfData(t *testing.T) {
	t.Parallel()
	format3.eachDatabase(t, "", func(t *testing.T, source string) {
		db := testenv.OpenDB(t, source)
		for table, rows := range testenv.Tables(t, db) {
			if len(rows) == 0 && table != "ephemeral" {
				t.Errorf("the table %s is empty", table)
			}
		}
		// These are the numbers and names in format 3. Later releases can have more.
		const gameEventKinds = 12
		kinds := testenv.Rows(t, db, `SELECT DISTINCT kind FROM events`)
		must.Equal(t, "the number of kinds of game event", len(kinds), gameEventKinds)
		tournamentEvents := fmt.Sprint(testenv.Rows(t, db, `SELECT detail FROM tournament_events`))
		for kind := range strings.FieldsSeq(`created joined left paused round_opened games_started games_ended ruled
			decided extended openings_added finishing cancelling closed erased`) {
			if !strings.Contains(tournamentEvents, `[{"`+kind+`":`) {
				t.Errorf("no tournament has an event of the kind %q", kind)
			}
		}
		if len(testenv.Rows(t, db, `SELECT tournament FROM ladders WHERE snapshot <> ''`)) == 0 {
			t.Error("no ladder has a snapshot")
		}
	})
}

// A format3Fixture runs servers on a copy of format3.
type format3Fixture struct {
	*fixture
	players map[string]struct{ ID, Token string }
}

func testFormat3(t *testing.T) {
	format3.eachDatabase(t, "", func(t *testing.T, source string) {
		f := &format3Fixture{}
		must.NoError(t, json.Unmarshal([]byte(format3.read(t, "players.json")), &f.players))
		f.fixture = newFixture(t, server.Config{DB: source, NoLimits: true, AdminSecret: f.players["admin"].Token})

		// The answers were recorded after the server had finished the pending work.
		f.awaitErasure(&pb.Player{Id: f.players["being deleted"].ID, Name: "Perpetua"})
		f.tournament("pending erasure").await(isOver)
		f.tournament("pending result").await(isOver)
		f.wantRecordedAnswers(format3.read(t, "calls.jsonl"), f.as)

		f.continueGames()
		f.continueSwap2Games()
		f.continueTournaments()
		f.continueClass()
		f.continueLadder()
		f.changePlayers()
	})
}

// as returns the context of the player with a label, or a context without a token if the label is empty.
func (f *format3Fixture) as(label string) context.Context {
	if label == "" {
		return f.Context()
	}
	return f.withToken(f.players[label].Token)
}

// game returns the game that Ada created with a request ID. She started as X, and her opponent is usually Bo.
func (f *format3Fixture) game(requestID string) *pb.Game {
	return f.createGame(f.as("ada"), &pb.CreateGameRequest{RequestId: requestID})
}

// tournament returns the tournament that Ada organizes under a name.
func (f *format3Fixture) tournament(name string) *testTournament {
	c := &testTournament{fixture: f.fixture, client: pb.NewTournamentsClient(f.conn), organizer: f.as("ada")}
	mine := must.Do(c.client.ListTournaments(c.organizer, &pb.ListTournamentsRequest{Mine: true}))(f).GetTournaments()
	i := slices.IndexFunc(mine, func(t *pb.Tournament) bool { return t.GetName() == name })
	if i < 0 {
		f.Fatalf("the tournament %q is missing", name)
	}
	c.id = mine[i].GetId()
	return c
}

// liveGame waits until a tournament has a game in progress, and returns it.
func (c *testTournament) liveGame() (game *pb.Game) {
	c.await(func(*pb.Tournament) bool {
		for _, game = range c.games(&pb.ListTournamentGamesRequest{Unfinished: true}) {
			if game.GetStatus() == pb.GameStatus_GAME_STATUS_IN_PROGRESS {
				return true
			}
		}
		return false
	})
	return game
}

func (f *format3Fixture) resignLiveGame(c *testTournament, player string) {
	must.Do(f.Resign(f.as(player), &pb.ResignRequest{GameId: c.liveGame().GetId()}))(f)
}

func (f *format3Fixture) resume(c *testTournament, player string) {
	req := &pb.PauseEntrantRequest{TournamentId: c.id, PlayerId: f.players[player].ID, Paused: false}
	must.Do(c.client.PauseEntrant(c.organizer, req))(f)
}

func (f *format3Fixture) continueGames() {
	ada, bo := f.as("ada"), f.as("bo")
	won := must.Do(f.Move(ada, move(f.game("live").GetId(), "a3", 5)))(f).GetGame()
	must.Equal(f, "the status after the winning move", won.GetStatus(), pb.GameStatus_GAME_STATUS_X_WON)
	must.Do(f.AcceptDraw(ada, &pb.AcceptDrawRequest{GameId: f.game("draw offered").GetId()}))(f)
	must.Do(f.JoinGame(f.x, &pb.JoinGameRequest{GameId: f.game("waiting").GetId()}))(f)

	rematch := &pb.JoinGameRequest{GameId: f.game("line").GetRematchGameId()}
	f.want(errOf(f.JoinGame(f.x, rematch)), "FailedPrecondition GAME_FULL")
	must.Do(f.JoinGame(bo, rematch))(f)

	first := f.game("fair")
	third := must.Do(f.Rematch(ada, &pb.RematchRequest{GameId: first.GetRematchGameId()}))(f).GetGame()
	if f.openingOf(third) == f.openingOf(first) {
		f.Errorf("the third game has the same opening as the first, %v", first)
	}
}

func (f *format3Fixture) continueSwap2Games() {
	steps := []string{placeThree, placeTwo, openerIsO}
	players := []context.Context{f.as("ada"), f.as("bo")}
	for played := range len(steps) + 1 {
		id := f.game(fmt.Sprintf("Swap2 after %d steps", played)).GetId()
		for i := played; i < len(steps); i++ {
			f.playStep(players[i%2], id, steps[i])
		}
		for i, cell := range []string{"b3", "a3", "b4"} {
			must.Do(f.Move(players[i%2], move(id, cell, 6+i)))(f)
		}
		game := f.getGame(f.x, id)
		must.Equal(f, "the status of a Swap2 game", game.GetStatus(), pb.GameStatus_GAME_STATUS_O_WON)
		must.Equal(f, "the player of O", game.GetO().GetName(), "ada")
	}
}

func (f *format3Fixture) continueTournaments() {
	paused := f.tournament("paused")
	f.resume(paused, "cy")
	f.resignLiveGame(paused, "cy")
	paused.wantStandings(paused.await(isOver), `FINISHED 2/2, 1 "bo" 2, 2 "cy" 0`)

	gauntlet := f.tournament("gauntlet") // The organizer has finished it early.
	f.resignLiveGame(gauntlet, "bo")
	gauntlet.wantStandings(gauntlet.await(isOver), `FINISHED 5/5, 1 "di" 2, 2 "cy" 2, 3 "bo" 1`)

	sprt := f.tournament("SPRT undecided")
	f.resignLiveGame(sprt, "cy")
	decision := sprt.await(isOver).GetComparisons()[0].GetDecision()
	must.Equal(f, "the decision of the SPRT", decision, pb.SprtDecision_SPRT_DECISION_H1)

	swap2 := f.tournament("Swap2") // Cy's entry has moved to another player during this game.
	f.playStep(f.as("bo"), swap2.liveGame().GetId(), secondIsX)
	f.resignLiveGame(swap2, "bo")
	swap2.wantStandings(swap2.await(isOver), `FINISHED 2/2, 1 "Ben" 2, 2 "Ann" 0`)

	open := f.tournament("open")
	f.ok(open.join(f.x, open.get(open.organizer).GetRoster()[2].GetEntryCode()))
	must.Do(open.startRound(open.organizer, 1))(f)
}

// continueClass starts the next round of a Swiss tournament, with a late entrant and a resumed one.
func (f *format3Fixture) continueClass() {
	class := f.tournament("class")
	f.ok(class.join(f.x, class.get(class.organizer).GetRoster()[5].GetEntryCode()))
	f.resume(class, "cy")
	must.Do(class.startRound(class.organizer, 3))(f)
	for _, s := range class.await(func(t *pb.Tournament) bool { return t.GetRound() == 3 }).GetStandings() {
		must.Equal(f, "whether "+s.GetPlayer().GetName()+" is paired", s.GetHasOpponent(), !s.GetWithdrawn())
	}
}

// continueLadder ends the first game of a pairing, and waits for the second.
func (f *format3Fixture) continueLadder() {
	ladder := f.tournament("ladder")
	history := func() []*pb.RatingPoint {
		req := &pb.GetRatingHistoryRequest{TournamentId: ladder.id, PlayerId: f.players["bo"].ID}
		return must.Do(ladder.client.GetRatingHistory(f.Context(), req))(f).GetPoints()
	}
	before, first := history(), ladder.liveGame()
	f.resignLiveGame(ladder, "cy")
	for _, player := range []string{"bo", "cy"} {
		ctx, cancel := context.WithCancel(f.as(player))
		defer cancel()
		must.Do(ladder.client.WatchTournament(ctx, &pb.WatchTournamentRequest{TournamentId: ladder.id}))(f)
	}
	second := ladder.liveGame()
	must.Equal(f, "the player of X in the second game", second.GetX(), first.GetO())
	must.Equal(f, "the opening of the second game", second.GetRows(), first.GetRows())

	after := history()
	must.Equal(f, "the earlier ratings", after[:len(after)-1], before)
	if latest := after[len(after)-1]; latest.GetRating() <= before[len(before)-1].GetRating() {
		f.Errorf("the rating did not rise after a win: %v", after)
	}
}

func (f *format3Fixture) changePlayers() {
	_, err := f.GetPlayer(f.as("deleted"), &pb.GetPlayerRequest{})
	if details := fmt.Sprint(status.Convert(err).Details()); !strings.Contains(details, "player_deleted") {
		f.Errorf("got the details %s for a deleted player's token, want player_deleted", details)
	}

	must.Equal(f, "the owner of a replacement token", f.playerOf(f.as("bo's first replacement")).GetName(), "bo")
	f.wantToken(f.as("bo"), invalidToken)
	f.wantToken(f.as("bo's second replacement"), invalidToken)

	must.Do(f.DeletePlayer(f.as("renamed"), &pb.DeletePlayerRequest{}))(f)
	for _, name := range []string{"Zebedee", "Quill"} {
		f.awaitErasure(&pb.Player{Id: f.players["renamed"].ID, Name: name})
	}
}
