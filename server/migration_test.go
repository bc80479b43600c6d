package server_test

import (
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/server"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// Each directory in testdata holds a small database for each store, as a release wrote it, and the answers that the
// release gave about that data. These files must never change.
func TestEveryFormatOpensWithoutDataLoss(t *testing.T) {
	t.Parallel()
	for _, database := range []string{"sqlite", "postgres"} {
		migrations := must.Do(filepath.Glob("internal/store/" + database + "/migrations/*"))(t)
		must.Equal(t, "the number of migrations for "+database, len(migrations), store.Format)
	}
	tests := []func(*testing.T){testFormat1, testFormat2, testFormat3}
	if len(tests) < store.Format-1 {
		t.Errorf("format %d has no test: add a database in that format to testdata", len(tests)+1)
	}
	for i, test := range tests {
		t.Run(fmt.Sprint("format", i+1), test)
	}
}

// These directories hold the token of one player, every snapshot of that player's games, and the player's tournaments.
const (
	format1 storedFormat = "testdata/format1"
	format2 storedFormat = "testdata/format2"
)

func testFormat1(t *testing.T) {
	format1.onEachStore(t, "", func(f *fixture) { f.wantStored(format1) })
}

func testFormat2(t *testing.T) {
	// A tournament is canceled if it has not started 90 days after its creation, so move that time 100 years ahead.
	const postpone = `UPDATE events SET detail = replace(detail, '"created":"2026-', '"created":"2126-')
		WHERE game = ` + openTournamentLog
	format2.onEachStore(t, postpone, func(f *fixture) { f.wantStored(format2) })
}

// A storedFormat is the path of the testdata directory for one database format.
type storedFormat string

// read returns the contents of a file, which can be stored with the suffix .gz.
func (s storedFormat) read(t testing.TB, name string) string {
	path := filepath.Join(string(s), name)
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return testenv.ReadGzip(t, path+".gz")
	}
	must.NoError(t, err)
	return string(content)
}

// eachDatabase runs the SQL in change on a copy of each stored database, and then runs a test with the path or the URL
// of that copy. In change, <text> stands for a binary literal with the bytes of text.
func (s storedFormat) eachDatabase(t *testing.T, change string, test func(t *testing.T, source string)) {
	run := func(t *testing.T, source string, blob func(hex string) string) {
		db := testenv.OpenDB(t, source)
		toBlob := func(text string) string { return blob(hex.EncodeToString([]byte(strings.Trim(text, "<>")))) }
		must.Do(db.ExecContext(t.Context(), regexp.MustCompile(`<[^ ]+>`).ReplaceAllStringFunc(change, toBlob)))(t)
		must.NoError(t, db.Close())
		test(t, source)
	}
	t.Run("sqlite", func(t *testing.T) {
		file := filepath.Join(t.TempDir(), "old.db")
		must.NoError(t, os.WriteFile(file, []byte(s.read(t, "sqlite.db")), 0o600))
		run(t, file, func(hex string) string { return `x'` + hex + `'` })
	})
	t.Run("postgres", func(t *testing.T) {
		db := testenv.Postgres(t)
		db.Exec(s.read(t, "postgres.sql"))
		run(t, db.URL, func(hex string) string { return `'\x` + hex + `'` })
	})
}

// onEachStore is like eachDatabase, but runs the test against servers that have migrated the copy.
func (s storedFormat) onEachStore(t *testing.T, change string, test func(*fixture)) {
	s.eachDatabase(t, change, func(t *testing.T, source string) { test(newFixture(t, server.Config{DB: source})) })
}

// wantSnapshots checks that the server returns every stored snapshot. It returns the ids of the player's games.
func (f *fixture) wantSnapshots(player context.Context, s storedFormat) (ids []string) {
	for line := range strings.Lines(s.read(f, "snapshots.jsonl")) {
		want := &pb.Game{}
		f.ok(protojson.Unmarshal([]byte(line), want))
		ctx, cancel := context.WithCancel(player)
		req := &pb.WatchRequest{GameId: want.GetId(), AfterVersion: new(want.GetVersion() - 1)}
		stream := must.Do(f.Watch(ctx, req))(f)
		got := must.Do(stream.Recv())(f).GetGame()
		cancel()
		if s == format1 {
			got.SeatReserved = false // The test data is older than this field.
		}
		// The test data of both formats is older than clock_running, so derive it by the rule that was documented then.
		charged := want.GetTournamentId() != "" || want.GetMoveCount() >= want.GetOpeningMoveCount()+2
		want.ClockRunning = want.GetRules().GetClock() != nil && want.GetTurn() != pb.Mark_MARK_UNSPECIFIED && charged
		if want.GetRematchGameId() != "" { // The test data is from when a game could have only one offer.
			want.RematchOfferCount = 1
		}
		must.Equal(f, "a stored snapshot", got, want)
		ids = slices.Compact(append(ids, want.GetId()))
	}
	if mine, _ := f.listGames(player, pb.ListGamesRequest_FILTER_MINE, 0); !slices.Equal(mine, ids) {
		f.Errorf("got games %q, want %q", mine, ids)
	}
	return ids
}

// wantTournaments checks that the server returns every stored tournament, and returns the tournaments by name.
// The player is the organizer of all of them.
func (f *fixture) wantTournaments(player context.Context, s storedFormat) map[string]*testTournament {
	byName, current := map[string]*testTournament{}, map[string]*pb.Tournament{}
	for line := range strings.Lines(s.read(f, "tournaments.jsonl")) {
		want := &pb.Tournament{}
		f.ok(protojson.Unmarshal([]byte(line), want))
		if want.GetStatus() == pb.TournamentStatus_TOURNAMENT_STATUS_OPEN { // testFormat2 has changed this time.
			want.CreateTime = timestamppb.New(want.GetCreateTime().AsTime().AddDate(100, 0, 0))
		}
		c := &testTournament{
			fixture: f, client: pb.NewTournamentsClient(f.conn), organizer: player, id: want.GetId(), created: want,
		}
		got := c.get(player)
		for _, standing := range slices.Concat(got.GetStandings(), want.GetStandings()) {
			standing.Present = false // Presence is not stored.
		}
		current[got.GetName()] = proto.CloneOf(got)
		testenv.KeepFormat2Fields(got)
		must.Equal(f, "a stored tournament", got, want)
		byName[want.GetName()] = c
	}
	mine := must.Do(pb.NewTournamentsClient(f.conn).ListTournaments(player, &pb.ListTournamentsRequest{Mine: true}))(f)
	must.Equal(f, "the number of the player's tournaments", len(mine.GetTournaments()), len(byName))
	for _, listed := range mine.GetTournaments() {
		want := current[listed.GetName()]
		want.Standings, want.Comparisons, want.Roster, want.Settings.Openings = nil, nil, nil, nil
		want.NextRound = 0
		must.Equal(f, "a listed tournament", listed, want)
	}
	return byName
}

// resumeFormat2 continues the unfinished tournaments and games that use features added in format 2.
func (f *fixture) resumeFormat2(player context.Context, byName map[string]*testTournament) {
	open := byName["open"]
	f.ok(open.join(f.x, open.created.GetRoster()[1].GetEntryCode()))
	if again := must.Do(open.create(`request_id: "open"`))(f); again.GetId() != open.id {
		f.Errorf("retried request: got %v, want tournament %s", again, open.id)
	}

	swiss := byName["between rounds"]
	for _, s := range swiss.get(player).GetStandings() { // Format 2 did not record how a game was lost.
		must.Equal(f, "whether the causes of losses are known", s.Timeouts != nil, s.GetLosses() == 0)
	}
	must.Do(swiss.startRound(player, 2))(f)
	swiss.await(func(*pb.Tournament) bool {
		return len(swiss.games(&pb.ListTournamentGamesRequest{Unfinished: true})) > 0
	})

	playing := byName["playing"]
	for _, game := range playing.games(&pb.ListTournamentGamesRequest{Unfinished: true}) {
		must.Do(f.Resign(player, &pb.ResignRequest{GameId: game.GetId()}))(f)
	}
	playing.wantStandings(playing.await(isOver), `FINISHED 2/2, 1 "bo" 1.5, 2 "ada" 0.5`)

	first := f.createGame(player, &pb.CreateGameRequest{RequestId: "fair"})
	third := must.Do(f.Rematch(player, &pb.RematchRequest{GameId: first.GetRematchGameId()}))(f).GetGame()
	if f.openingOf(third) == f.openingOf(first) {
		f.Errorf("the third game has the same opening as the first, %v", first)
	}
}

func (f *fixture) wantStored(s storedFormat) {
	player := f.withToken(s.read(f, "token"))
	ids := f.wantSnapshots(player, s)
	if s == format2 {
		f.resumeFormat2(player, f.wantTournaments(player, s))
	}
	live := f.createGame(player, &pb.CreateGameRequest{RequestId: "live"}).GetId()
	game := must.Do(f.Move(player, move(live, "a3", 5)))(f).GetGame()
	if game.GetStatus() != pb.GameStatus_GAME_STATUS_X_WON {
		f.Errorf("after finishing the stored game: got %v, want a win for X", game)
	}

	me, next := f.playerOf(player), f.replacementToken(player)
	must.Do(f.DeletePlayer(next, &pb.DeletePlayerRequest{}))(f)
	f.wantToken(player, invalidToken)
	f.awaitErasure(me)
	for _, id := range ids {
		if game := f.getGame(f.x, id); strings.Contains(game.String(), me.GetName()) {
			f.Errorf("the deleted player's name is still in %v", game)
		}
	}
}

// adaID and boID are the ids of two players in the format 2 database.
const adaID, boID = "hw3ttgkqrp56eh2j", "jkawqsiv6f2t4vb3"

// openTournamentLog is the number of the log of the only tournament in the format 2 database that has not started.
const openTournamentLog = `11`

func TestPendingErasureFromFormat2IsCompleted(t *testing.T) {
	t.Parallel()
	// Bo is playing Ada in one tournament, and has joined four others. This SQL deletes Bo as format 2 did.
	deletion := `UPDATE events SET detail = replace(detail, '"bo"', '"Boadicea"');
		DELETE FROM claims WHERE kind = 'player' AND name = <` + boID + `> OR kind = 'token' AND value = '` + boID + `';
		INSERT INTO claims VALUES ('deleted player', <` + boID + `>, '1', NULL),
			('erasure', <` + boID + `>, '{}', NULL)`
	format2.onEachStore(t, deletion, func(f *fixture) {
		f.awaitErasure(&pb.Player{Id: boID, Name: "Boadicea"})
		ada := f.withToken(format2.read(f, "token"))
		playing := &testTournament{fixture: f, client: pb.NewTournamentsClient(f.conn), id: "bkjk-dzsa-p2jh-5pw6"}
		playing.wantStandings(playing.await(isOver), `FINISHED 2/2, 1 "ada" 1.5, 2 "" 0.5`)
		unfinished, _ := f.listGames(ada, pb.ListGamesRequest_FILTER_MINE_UNFINISHED, 0)
		for _, id := range unfinished {
			game := must.Do(f.GetStatus(ada, &pb.GetStatusRequest{GameId: id}))(f)
			if strings.Contains(game.String(), boID) {
				f.Errorf("the deleted player has not resigned %v", game)
			}
		}
	})
}

func TestDamageInFormat2DoesNotStopMigration(t *testing.T) {
	t.Parallel()
	const game, tournament = "admj-9kgn-92w2-6tzx", "7ggf-w7t0-47a5-j36c"
	damage := `UPDATE claims SET value = '{' WHERE kind = 'player' AND name = <` + boID + `>;
		UPDATE events SET detail = substr(detail, 1, 30) WHERE version = 1
			AND game IN (SELECT seq FROM games WHERE id IN ('` + game + `', 'tournament/` + tournament + `'))`
	format2.onEachStore(t, damage, func(f *fixture) {
		ada, tournaments := f.withToken(format2.read(f, "token")), pb.NewTournamentsClient(f.conn)
		must.Equal(f, "the player", f.playerOf(ada), &pb.Player{Id: adaID, Name: "ada"})
		f.want(errOf(f.GetStatus(ada, &pb.GetStatusRequest{GameId: game})), "DataLoss DAMAGED")
		_, err := tournaments.GetTournament(ada, &pb.GetTournamentRequest{TournamentId: tournament})
		f.want(err, "DataLoss DAMAGED")
		mine := must.Do(tournaments.ListTournaments(ada, &pb.ListTournamentsRequest{Mine: true}))(f)
		must.Equal(f, "the number of the other tournaments", len(mine.GetTournaments()), 4)
	})
}

func TestRosterNameInDamagedTournamentCanBeErased(t *testing.T) {
	t.Parallel()
	// Replace the events after the tournament's creation with a damaged event and two events in which Ada joins.
	const log = openTournamentLog
	const entry = `'{"joined":{"player":{"id":"` + adaID + `","name":""},"place":`
	damage := `DELETE FROM events WHERE game = ` + log + ` AND version > 1;
		INSERT INTO events (game, version, kind, at_us, mark, cell_row, cell_col, detail) VALUES
			(` + log + `, 2, 0, 0, 0, 0, 0, '{'),
			(` + log + `, 3, 0, 0, 0, 0, 0, ` + entry + `1}}'), (` + log + `, 4, 0, 0, 0, 0, 0, ` + entry + `2}}')`
	format2.onEachStore(t, damage, func(f *fixture) {
		const places = `SELECT place FROM roster WHERE tournament = 'hh2q-ttxp-r1wr-2sd1' ORDER BY place`
		before := testenv.Rows(f, f.openDB(), places)
		must.Do(f.DeletePlayer(f.withToken(format2.read(f, "token")), &pb.DeletePlayerRequest{}))(f)
		f.awaitErasure(&pb.Player{Id: adaID, Name: "ada"})
		must.Equal(f, "the entries that have a name", testenv.Rows(f, f.openDB(), places), slices.Delete(before, 1, 2))
	})
}
