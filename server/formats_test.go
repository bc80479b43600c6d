package server_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/server"
)

// unreleasedFormats counts the migrations that may still change, and so have no folder yet.
const unreleasedFormats = 1

// Each folder in testdata holds a small database as one format stored it, the
// token of a player in it, and every snapshot of their games. They never change:
// a new format gets a new folder.
func TestEveryStoredFormatOpensWhole(t *testing.T) {
	t.Parallel()
	formats := must(filepath.Glob("testdata/format*"))
	for _, store := range []string{"sqlite", "postgres"} {
		if migrations := must(filepath.Glob("internal/store/" + store + "/migrations/*")); len(migrations) != len(formats)+unreleasedFormats {
			t.Errorf("%s has %d formats, and testdata %d", store, len(migrations), len(formats))
		}
	}
	for _, dir := range formats {
		read := func(name string) string { return string(must(os.ReadFile(filepath.Join(dir, name)))) }
		t.Run(dir+"/sqlite", func(t *testing.T) {
			db := filepath.Join(t.TempDir(), "old.db")
			must(0, os.WriteFile(db, []byte(read("sqlite.db")), 0o600))
			newFixture(t, server.Config{DB: db}).wantStored(read("token"), read("snapshots.jsonl"))
		})
		t.Run(dir+"/postgres", func(t *testing.T) {
			db := testenv.Postgres(t)
			db.Exec(read("postgres.sql"))
			newFixture(t, server.Config{DB: db.URL}).wantStored(read("token"), read("snapshots.jsonl"))
		})
	}
}

func (f *fixture) wantStored(token, snapshots string) {
	player := f.withToken(token)
	var ids []string
	for line := range strings.Lines(snapshots) {
		want := &pb.Game{}
		f.ok(protojson.Unmarshal([]byte(line), want))
		stream := must(f.Watch(player, &pb.WatchRequest{GameId: want.GetId(), AfterVersion: new(want.GetVersion() - 1)}))
		got := must(stream.Recv()).GetGame()
		got.SeatReserved = false // The fixture is older than this field.
		if !proto.Equal(got, want) {
			f.Errorf("got  %v\nwant %v", got, want)
		}
		ids = slices.Compact(append(ids, want.GetId()))
	}
	if mine, _ := f.listed(player, pb.ListGamesRequest_FILTER_MINE, 0); !slices.Equal(mine, ids) {
		f.Errorf("the player's games are %q, want %q", mine, ids)
	}
	live := must(f.CreateGame(player, &pb.CreateGameRequest{RequestId: "live"})).GetGame().GetId()
	if game := must(f.Move(player, move(live, "a3", 5))).GetGame(); game.GetStatus() != pb.GameStatus_GAME_STATUS_X_WON {
		f.Errorf("the game left in play came to %v", game)
	}

	me, next := f.playerOf(player), f.successor(player)
	must(f.DeletePlayer(next, &pb.DeletePlayerRequest{}))
	f.wantToken(player, invalidToken)
	f.awaitErasure(me)
	for _, id := range ids {
		if game := must(f.GetStatus(f.x, &pb.GetStatusRequest{GameId: id})).GetGame(); strings.Contains(game.String(), me.GetName()) {
			f.Errorf("the name is still in %v", game)
		}
	}
}
