package e2e

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/engine"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

// legacyData describes the players, games and tournaments that were created on the release that used format 2.
type legacyData struct {
	*testing.T
	server *server
	ctx    context.Context
	// renamed has played under two names. laptop has taken over student's tournament entry.
	organizer, renamed, student, laptop *client.Client
	// replacement is a replacement token for renamed that has not been used yet.
	replacement string
	running     client.Tournament
}

func newLegacyData(t *testing.T, s *server) *legacyData {
	ctx := wait.Context(t)
	l := &legacyData{
		T: t, server: s, ctx: ctx,
		organizer: s.player("organizer"), renamed: s.player("Zebedee"),
		student: s.player("phone"), laptop: s.player("laptop"),
	}
	rules := client.Rules{MoveTimeout: time.Hour}
	play := func(x, o *client.Client) {
		game := must.Do(x.CreateGame(ctx, client.GameOptions{Rules: rules}))(t).Game
		game = must.Do(o.JoinGame(ctx, game.ID))(t).Game
		must.Do(x.Move(ctx, game, engine.Cell{Col: 1}))(t)
	}
	deleted := s.player("Wilhelmina")
	play(l.renamed, deleted)
	settings := client.TournamentSettings{Rules: rules}
	open := must.Do(l.organizer.CreateTournament(ctx, "open", settings, nil))(t)
	must.Do(l.renamed.JoinTournament(ctx, open.ID, ""))(t)
	must.Do(deleted.JoinTournament(ctx, open.ID, ""))(t)
	must.Do(l.renamed.RenamePlayer(ctx, "Zebedee the second"))(t)
	play(l.organizer, l.renamed)
	asRenamed := withToken(ctx, l.renamed.Token())
	l.replacement = must.Do(s.raw().ReplaceToken(asRenamed, &pb.ReplaceTokenRequest{}))(t).GetToken()
	must.NoError(t, deleted.DeletePlayer(ctx))
	s.expect("name is erased") // This is the old release's wording.

	class := must.Do(l.organizer.CreateTournament(ctx, "class", settings, []string{"Quentin", "Rosalind"}))(t)
	must.Do(l.student.JoinTournament(ctx, class.ID, class.Roster[0].EntryCode))(t)
	must.Do(l.renamed.JoinTournament(ctx, class.ID, class.Roster[1].EntryCode))(t)
	must.Do(l.organizer.StartTournament(ctx, class.ID, 1))(t)
	l.running = must.Do(l.laptop.JoinTournament(ctx, class.ID, class.Roster[0].EntryCode))(t)
	return l
}

// read returns everything that the API shows each player: the player, their tournaments, and every version of their
// games.
func (l *legacyData) read() (shown []proto.Message) {
	games, tournaments := l.server.raw(), pb.NewTournamentsClient(dial(l.T, l.server.addr))
	for _, player := range []*client.Client{l.organizer, l.renamed, l.student, l.laptop} {
		ctx, cancel := context.WithCancel(withToken(l.ctx, player.Token()))
		defer cancel()
		list := must.Do(tournaments.ListTournaments(ctx, &pb.ListTournamentsRequest{Mine: true}))(l)
		shown = append(shown, must.Do(games.GetPlayer(ctx, &pb.GetPlayerRequest{}))(l), list)
		for _, listed := range list.GetTournaments() {
			reply := must.Do(tournaments.GetTournament(ctx, &pb.GetTournamentRequest{TournamentId: listed.GetId()}))(l)
			testenv.KeepFormat2Fields(listed)
			testenv.KeepFormat2Fields(reply.GetTournament())
			for _, standing := range reply.GetTournament().GetStandings() {
				standing.Present = false
			}
			shown = append(shown, reply)
		}
		for _, game := range listMine(l.T, l.server.as(player)) {
			req := &pb.WatchRequest{GameId: game.GetId(), AfterVersion: new(int32(0))}
			stream := must.Do(games.Watch(ctx, req))(l)
			for range game.GetVersion() {
				shown = append(shown, must.Do(stream.Recv())(l))
			}
		}
	}
	return shown
}

// checkStillUsable checks that the tournament that the old release started can finish, and that the names that it
// stored can still be erased.
func (l *legacyData) checkStillUsable(source string) {
	ctx, db := l.ctx, testenv.OpenDB(l, source)
	must.Equal(l, "the tables with a name that was erased", testenv.TablesContaining(l, db, "Wilhelmina"), nil)
	must.Equal(l, "the tables with a name on a roster", testenv.TablesContaining(l, db, "Quentin"), []string{"roster"})
	must.NoError(l, l.server.as(l.laptop).DeletePlayer(ctx))
	l.server.expect("name erased")
	for tournament, err := range l.server.as(l.organizer).WatchTournament(ctx, l.running.ID) {
		must.NoError(l, err)
		l.running = tournament
	}
	must.Equal(l, "the winner's name", l.running.Standings[0].Player.Name, "Rosalind")
	must.Equal(l, "the winner's points", l.running.Standings[0].Points, 2)
	must.Equal(l, "the name in the student's game", listMine(l.T, l.server.as(l.student))[0].GetX().GetName(), "")

	must.Do(l.server.raw().DeletePlayer(withToken(ctx, l.replacement), &pb.DeletePlayerRequest{}))(l)
	l.server.expect("name erased")
	for _, name := range []string{"Quentin", "Rosalind", "Zebedee"} {
		must.Equal(l, "the tables with "+name, testenv.TablesContaining(l, db, name), nil)
	}
}

// A stall makes a database migration block in one of its last statements. It returns a function that reports whether
// the migration has reached that point, and a function that removes the stall.
type stall func(t *testing.T, source string) (reached func() bool, remove func())

func stallSQLite(t *testing.T, file string) (reached func() bool, remove func()) {
	exec := func(statements string) {
		db := testenv.OpenDB(t, file)
		must.Do(db.ExecContext(t.Context(), statements))(t)
		must.NoError(t, db.Close())
	}
	// The ballast row is larger than the migration's page cache, so the unfinished transaction is written to disk.
	exec(`CREATE TABLE ballast (bytes); CREATE TRIGGER stall BEFORE DELETE ON games BEGIN
		INSERT INTO ballast VALUES (zeroblob(100 << 20));
		SELECT count(*) FROM (
			WITH RECURSIVE forever (n) AS (SELECT 1 UNION ALL SELECT n FROM forever) SELECT n FROM forever);
	END`)
	reached = func() bool {
		log, err := os.Stat(file + "-wal")
		return err == nil && log.Size() > 10<<20
	}
	return reached, func() { exec(`DROP TRIGGER stall; DROP TABLE ballast`) }
}

func stallPostgres(t *testing.T, url string) (reached func() bool, remove func()) {
	db := testenv.OpenDB(t, url)
	holder := must.Do(db.BeginTx(t.Context(), nil))(t)
	must.Do(holder.ExecContext(t.Context(), `LOCK TABLE claims IN ACCESS SHARE MODE`))(t)
	reached = func() bool {
		return len(testenv.Rows(t, db, `SELECT pid FROM pg_stat_activity
			WHERE datname = current_database() AND wait_event = 'relation' AND query LIKE '%DROP TABLE%'`)) > 0
	}
	return reached, func() { must.NoError(t, holder.Rollback()) }
}

func TestMigrationFromFormat2SurvivesKillAndKeepsAllData(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	run := func(t *testing.T, source string, stall stall, removeFirst bool) {
		release := buildRelease(t, format2)
		s := newServerOf(t, release, "--db", source)
		l := newLegacyData(t, s)
		before := l.read()
		s.kill()

		reached, removeStall := stall(t, source)
		migrating := s.account.start(s.args...)
		migrating.expect("migrating the database")
		wait.Until(t, "the migration to reach its last statements", reached)
		migrating.kill()
		if removeFirst {
			removeStall()
		}
		s.start()
		must.Equal(t, "the old release's replies after an interrupted migration", l.read(), before)
		s.kill()
		if !removeFirst {
			removeStall()
		}

		s.program = binary
		s.start()
		must.Equal(t, "the replies after the migration", l.read(), before)
		l.checkStillUsable(source)
	}
	// On SQLite, the stall is removed only after the restart, so that the server is the one to recover the file.
	t.Run("sqlite", func(t *testing.T) { run(t, filepath.Join(t.TempDir(), "old.db"), stallSQLite, false) })
	t.Run("postgres", func(t *testing.T) { run(t, testenv.Postgres(t).URL, stallPostgres, true) })
}
