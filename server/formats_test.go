package server_test

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/protojson"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/server"
)

// Each folder in testdata holds a small database as one format stored it, the token of a player in it, every
// snapshot of their games, and their tournaments. They never change: a new format gets a new folder.
func TestEveryStoredFormatOpensWhole(t *testing.T) {
	t.Parallel()
	formats := must.Do(filepath.Glob("testdata/format*"))(t)
	for _, store := range []string{"sqlite", "postgres"} {
		if migrations := must.Do(filepath.Glob("internal/store/" + store + "/migrations/*"))(t); len(migrations) != len(formats) {
			t.Errorf("%s has %d formats, and testdata %d", store, len(migrations), len(formats))
		}
	}
	for _, dir := range formats {
		t.Run(dir+"/sqlite", func(t *testing.T) {
			db := filepath.Join(t.TempDir(), "old.db")
			must.NoError(t, os.WriteFile(db, []byte(stored(dir).read(t, "sqlite.db")), 0o600))
			newFixture(t, server.Config{DB: db}).wantStored(stored(dir))
		})
		t.Run(dir+"/postgres", func(t *testing.T) {
			db := testenv.Postgres(t)
			db.Exec(stored(dir).read(t, "postgres.sql"))
			newFixture(t, server.Config{DB: db.URL}).wantStored(stored(dir))
		})
	}
}

// stored is the folder of a format.
type stored string

func (s stored) read(t testing.TB, name string) string {
	return string(must.Do(os.ReadFile(filepath.Join(string(s), name)))(t))
}

func (s stored) isFormat1() bool { return filepath.Base(string(s)) == "format1" }

// wantSnapshots returns the ids of the player's games.
func (f *fixture) wantSnapshots(player context.Context, s stored) (ids []string) {
	for line := range strings.Lines(s.read(f, "snapshots.jsonl")) {
		want := &pb.Game{}
		f.ok(protojson.Unmarshal([]byte(line), want))
		ctx, hangUp := context.WithCancel(player)
		stream := must.Do(f.Watch(ctx, &pb.WatchRequest{GameId: want.GetId(), AfterVersion: new(want.GetVersion() - 1)}))(f)
		got := must.Do(stream.Recv())(f).GetGame()
		hangUp()
		if s.isFormat1() {
			got.SeatReserved = false // The fixture is older than this field.
		}
		must.Equal(f, "a stored snapshot", got, want)
		ids = slices.Compact(append(ids, want.GetId()))
	}
	if mine, _ := f.listed(player, pb.ListGamesRequest_FILTER_MINE, 0); !slices.Equal(mine, ids) {
		f.Errorf("the player's games are %q, want %q", mine, ids)
	}
	return ids
}

// wantTournaments returns the player's tournaments by their names. The player is the organiser of each.
func (f *fixture) wantTournaments(player context.Context, s stored) map[string]*contest {
	contests := map[string]*contest{}
	for line := range strings.Lines(s.read(f, "tournaments.jsonl")) {
		want := &pb.Tournament{}
		f.ok(protojson.Unmarshal([]byte(line), want))
		c := &contest{fixture: f, calls: pb.NewTournamentsClient(f.conn), organizer: player, id: want.GetId(), created: want}
		got := c.get(player)
		for _, standing := range slices.Concat(got.GetStandings(), want.GetStandings()) {
			standing.Present = false // Presence is not stored.
		}
		got.Comparisons = nil // The release that wrote the file did not report them.
		must.Equal(f, "a stored tournament", got, want)
		contests[want.GetName()] = c
	}
	mine := must.Do(pb.NewTournamentsClient(f.conn).ListTournaments(player, &pb.ListTournamentsRequest{Mine: true}))(f)
	if len(mine.GetTournaments()) != len(contests) {
		f.Errorf("the player's tournaments are %v", mine)
	}
	return contests
}

// carryOnFormat2 goes on with what format 2 brought and left unfinished.
func (f *fixture) carryOnFormat2(player context.Context, contests map[string]*contest) {
	open := contests["open"]
	f.ok(open.join(f.x, open.created.GetRoster()[1].GetEntryCode()))
	if again := must.Do(open.create(`request_id: "open"`))(f); again.GetId() != open.id {
		f.Errorf("the request made %v", again)
	}

	swiss := contests["between rounds"]
	must.Do(swiss.begin(player, 2))(f)
	swiss.await(func(*pb.Tournament) bool {
		return len(swiss.games(&pb.ListTournamentGamesRequest{Unfinished: true})) > 0
	})

	playing := contests["playing"]
	for _, game := range playing.games(&pb.ListTournamentGamesRequest{Unfinished: true}) {
		must.Do(f.Resign(player, &pb.ResignRequest{GameId: game.GetId()}))(f)
	}
	playing.wantTable(playing.await(isOver), `FINISHED 2/2, 1 "bo" 1.5, 2 "ada" 0.5`)

	first := must.Do(f.CreateGame(player, &pb.CreateGameRequest{RequestId: "fair"}))(f).GetGame()
	third := must.Do(f.Rematch(player, &pb.RematchRequest{GameId: first.GetRematchGameId()}))(f).GetGame()
	if f.openingOf(third) == f.openingOf(first) {
		f.Errorf("a third game has the opening of %v", first)
	}
}

func (f *fixture) wantStored(s stored) {
	player := f.withToken(s.read(f, "token"))
	ids := f.wantSnapshots(player, s)
	if !s.isFormat1() {
		f.carryOnFormat2(player, f.wantTournaments(player, s))
	}
	live := must.Do(f.CreateGame(player, &pb.CreateGameRequest{RequestId: "live"}))(f).GetGame().GetId()
	if game := must.Do(f.Move(player, move(live, "a3", 5)))(f).GetGame(); game.GetStatus() != pb.GameStatus_GAME_STATUS_X_WON {
		f.Errorf("the game left in play came to %v", game)
	}

	me, next := f.playerOf(player), f.successor(player)
	must.Do(f.DeletePlayer(next, &pb.DeletePlayerRequest{}))(f)
	f.wantToken(player, invalidToken)
	f.awaitErasure(me)
	for _, id := range ids {
		if game := must.Do(f.GetStatus(f.x, &pb.GetStatusRequest{GameId: id}))(f).GetGame(); strings.Contains(game.String(), me.GetName()) {
			f.Errorf("the name is still in %v", game)
		}
	}
}
