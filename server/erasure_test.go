package server_test

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/prototext"
	"google.golang.org/protobuf/proto"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

// isolateDeletions leaves the servers with no help in noticing a deletion: the background erasure never starts, and on
// PostgreSQL every notification is lost. It returns a copy of the fixture for each of two servers. On SQLite, both
// copies use the only server.
func (f *fixture) isolateDeletions() (a, b *fixture) {
	statements := `CREATE TRIGGER skip BEFORE INSERT ON pending_erasures BEGIN SELECT raise(IGNORE); END`
	if len(f.conn.conns) > 1 {
		statements = `
			CREATE FUNCTION skip() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NULL; END';
			CREATE TRIGGER skip BEFORE INSERT ON tictactoe.pending_erasures FOR EACH ROW EXECUTE FUNCTION skip();
			DO $$ BEGIN
				EXECUTE (SELECT replace(pg_get_functiondef(oid), 'pg_notify(''tictactoe''', 'pg_notify(''nobody''')
					FROM pg_proc WHERE proname ~ '^commit_[0-9a-f]+$');
			END $$`
	}
	must.Do(f.openDB().ExecContext(f.Context(), statements))(f)
	on := func(i int) *fixture {
		one := *f
		one.conn = &roundRobinConn{conns: f.conn.conns[i : i+1]}
		one.TicTacToeClient = pb.NewTicTacToeClient(one.conn)
		return &one
	}
	return on(0), on(len(f.conn.conns) - 1)
}

func (f *fixture) deletePlayer(ctx context.Context) {
	f.Helper()
	must.Do(f.DeletePlayer(ctx, &pb.DeletePlayerRequest{}))(f)
}

// wantNoName checks that a name appears nowhere in a message.
func (f *fixture) wantNoName(name, description string, m proto.Message) {
	f.Helper()
	if text := prototext.Format(m); strings.Contains(text, strconv.Quote(name)) {
		f.Errorf("%s contains the name %q:\n%s", description, name, text)
	}
}

// watch opens a stream, which keeps the game in the server's cache, and reads its first snapshot.
func (f *fixture) watch(id string) pb.TicTacToe_WatchClient {
	stream := must.Do(f.Watch(f.Context(), &pb.WatchRequest{GameId: id, AwaitRematch: true}))(f)
	must.Do(stream.Recv())(f)
	return stream
}

func TestChangeAfterDeletionShowsNoName(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		a, b := f.isolateDeletions()
		id := b.newGame(&pb.CreateGameRequest{}, "a1 b1 a2 b2")[0].GetId()
		stream, bot := b.watch(id), b.bot(f.x)
		bot.expect("turn 5 in " + id)
		a.deletePlayer(f.o)
		b.wantNoName("second", "the reply to a move", must.Do(b.Move(f.x, move(id, "a3", 5)))(f))
		b.wantNoName("second", "the next snapshot", must.Do(stream.Recv())(f))
		for bot.last.GetOutcome() == nil {
			bot.last = must.Do(bot.stream.Recv())(f)
		}
		b.wantNoName("second", "the outcome", bot.last)
	})
}

func TestReadAfterDeletionShowsNoName(t *testing.T) {
	list := &pb.ListGamesRequest{Filter: pb.ListGamesRequest_FILTER_MINE}
	for name, read := range map[string]func(f *fixture, id string) (proto.Message, error){
		"GetStatus": func(f *fixture, id string) (proto.Message, error) {
			return f.GetStatus(f.x, &pb.GetStatusRequest{GameId: id})
		},
		"ListGames": func(f *fixture, _ string) (proto.Message, error) { return f.ListGames(f.x, list) },
		"a replay": func(f *fixture, id string) (proto.Message, error) {
			return must.Do(f.Watch(f.x, &pb.WatchRequest{GameId: id, AfterVersion: new(int32(1))}))(f).Recv()
		},
		"a retried move": func(f *fixture, id string) (proto.Message, error) { return f.Move(f.x, move(id, "a1", 1)) },
	} {
		t.Run(name, func(t *testing.T) {
			onEachStore(t, func(f *fixture) {
				a, b := f.isolateDeletions()
				id := b.newGame(&pb.CreateGameRequest{}, "a1 b1")[0].GetId()
				must.Do(read(b, id))(f) // This fills the caches.
				a.deletePlayer(f.o)
				b.wantNoName("second", "the reply", must.Do(read(b, id))(f))
			})
		})
	}
}

func TestRematchIsNeverOfferedToDeletedPlayer(t *testing.T) {
	for name, replacing := range map[string]bool{"first offer": false, "replacement": true} {
		t.Run(name, func(t *testing.T) {
			onEachStore(t, func(f *fixture) {
				a, b := f.isolateDeletions()
				req := rematch(b.newGame(&pb.CreateGameRequest{}, xWins)[0].GetId(), "")
				b.watch(req.GetGameId())
				if replacing {
					req.ReplacesGameId = b.resign(f.o, b.offerRematch(f.x, req.GetGameId(), "")).GetId()
				}
				a.deletePlayer(f.o)
				b.want(errOf(b.Rematch(f.x, req)), gameOver)
			})
		})
	}
}

func TestAcceptedRematchShowsNoNameOfDeletedPlayer(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		a, b := f.isolateDeletions()
		offer := b.offerRematch(f.o, b.newGame(&pb.CreateGameRequest{}, xWins)[0].GetId(), "")
		a.deletePlayer(f.o)
		b.wantNoName("second", "the reply", must.Do(b.JoinGame(f.x, &pb.JoinGameRequest{GameId: offer}))(f))
	})
}

func TestTournamentShowsNoNameAfterDeletion(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		a, b := f.isolateDeletions()
		c := b.newTournament(`roster: ["Ada Byron", "Bo Diddley"] settings {listed: true}`)
		roster := c.created.GetRoster()
		f.ok(errors.Join(c.join(f.x, roster[0].GetEntryCode()), c.join(f.o, roster[1].GetEntryCode())))
		game := must.Do(c.startRound(c.organizer, 0))(f).GetStandings()[0].GetGameId()
		b.getGame(f.x, game)

		a.deletePlayer(f.o)
		b.wantNoName("Bo Diddley", "the organizer's view", c.get(c.organizer))
		b.wantNoName("Bo Diddley", "a new stream", c.await(func(*pb.Tournament) bool { return true }))
		b.wantNoName("Bo Diddley", "the game", c.games(&pb.ListTournamentGamesRequest{})[0])

		a.deletePlayer(c.organizer)
		b.wantNoName("an organizer", "an entrant's view", c.get(f.x))
		list := must.Do(c.client.ListTournaments(f.x, &pb.ListTournamentsRequest{}))(f)
		b.wantNoName("an organizer", "the list", list)
		must.Equal(f, "the remaining name", c.get(f.x).GetStandings()[0].GetPlayer().GetName(), "Ada Byron")

		c.restart()
		f.wantNoName("Bo Diddley", "the view after a restart", c.get(f.x))
	})
}
