package main

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/remote"
	"github.com/tictactoe/tictactoe/engine"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/notation"
	"github.com/tictactoe/tictactoe/internal/paths"
	"github.com/tictactoe/tictactoe/internal/record"
)

const sourceHelp = `SOURCE is a game or a tournament on a server, as ID, HOST:PORT/ID or a link; or a file, or - for standard input.
A file may be SGF, .psq, JSON Lines, what 'replay --json' prints, or a list of moves such as "b2 a1".`

// sourceFlags say how to read a SOURCE.
type sourceFlags struct {
	server  *serverFlags
	board   *rulesFlags
	style   *notation.Style
	charset *charset
	// number is the game that is wanted from a file, or zero.
	number int
}

func addSourceFlags(cmd *cobra.Command, server *serverFlags, board *rulesFlags, style *notation.Style) *sourceFlags {
	f := &sourceFlags{server: server, board: board, style: style, charset: addEncodingFlag(cmd)}
	cmd.Flags().IntVar(&f.number, "game", 0, "take the `N`th game of a file or a tournament")
	return f
}

// A source is the games that a SOURCE holds, of which there is at least one.
type source struct {
	games []record.Game
	// onServer says that they come from a server, where one with no result is still being played.
	onServer bool
	// live and reply are what a server said of its game. For a file or a tournament, reply is nil.
	live  client.Game
	reply *pb.GetStatusResponse
}

func (f *sourceFlags) read(ctx context.Context, text string) (s source, err error) {
	file, err := paths.Resolve(text)
	if err != nil {
		return s, remote.UsageError{Err: err}
	}
	if _, statErr := os.Stat(file); statErr != nil && file != "-" && !remote.LooksLikeFile(text) {
		return f.fetch(ctx, text)
	}
	if s.games, err = f.readFile(ctx, file); err == nil {
		s.games, err = pickGame(f, s.games, file)
	}
	return s, err
}

// pickGame returns the game that --game picks from those in a source, or else all of them.
func pickGame[T any](f *sourceFlags, games []T, source string) ([]T, error) {
	switch {
	case !f.board.given("game"):
		return games, nil
	case f.number < 1 || f.number > len(games):
		return nil, misuse("--game must be 1 to %d, the number of games in %s", len(games), source)
	default:
		return games[f.number-1 : f.number], nil
	}
}

func (f *sourceFlags) readFile(ctx context.Context, name string) ([]record.Game, error) {
	f.board.expandGomoku()
	given := record.Context{
		Size: f.board.Size, WinLength: f.board.WinLength, Encoding: f.charset.Encoding, Style: *f.style,
	}
	if f.board.given("variant") {
		given.Variant = &f.board.Variant
	}
	return readFile(ctx, name, func(r io.Reader) ([]record.Game, error) { return record.Read(r, given) })
}

func (f *sourceFlags) fetch(ctx context.Context, invitation string) (s source, err error) {
	patient, cancel := context.WithTimeout(ctx, remote.Timeout)
	defer cancel()
	id, err := f.server.Locate(patient, invitation)
	if err != nil {
		return s, err
	}
	err = f.server.AsAnyone(func(c *client.Client) (err error) {
		s, err = fetchGame(patient, c, id)
		if err == nil {
			s.games, err = pickGame(f, s.games, invitation)
		}
		if !errors.Is(err, client.ErrGameNotFound) {
			return err
		}
		listed, failure := listGames(ctx, c, id, f.number)
		if errors.Is(failure, client.ErrTournamentNotFound) {
			return err
		} else if failure != nil {
			return failure
		}
		if listed, failure = pickGame(f, listed, invitation); failure == nil {
			s.games, failure = fetchGames(ctx, c, listed)
		}
		return failure
	})
	s.onServer = true
	return s, err
}

func fetchGame(ctx context.Context, c *client.Client, id string) (source, error) {
	live, moves, err := c.History(ctx, id)
	if err != nil {
		return source{}, err
	}
	reply := historyReply(live, moves)
	game, err := record.FromStatus(reply)
	return source{games: []record.Game{game}, live: live, reply: reply}, err
}

// listGames returns the ids and rounds of a tournament's games. If limit is positive, it stops at that many.
func listGames(ctx context.Context, c *client.Client, id string, limit int) (listed []client.TournamentGame, _ error) {
	for game, err := range c.ListTournamentGames(ctx, id, client.TournamentGameFilter{}) {
		if err != nil {
			return nil, err
		}
		listed = append(listed, client.TournamentGame{Game: client.Game{ID: game.Game.ID}, Round: game.Round})
		if len(listed) == limit {
			break
		}
	}
	if listed == nil {
		return nil, errors.New("the tournament has no games yet")
	}
	return listed, nil
}

// fetchGames returns the records of a tournament's games, which it fetches a few at a time.
func fetchGames(ctx context.Context, c *client.Client, listed []client.TournamentGame) ([]record.Game, error) {
	games := make([]record.Game, len(listed))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(8)
	for i, game := range listed {
		group.Go(func() error {
			ctx, cancel := context.WithTimeout(ctx, remote.Timeout)
			defer cancel()
			s, err := fetchGame(ctx, c, game.Game.ID)
			if err == nil {
				games[i] = s.games[0]
				games[i].Round = game.Round
			}
			return err
		})
	}
	return games, group.Wait()
}

func historyReply(game client.Game, moves []client.TimedMove) *pb.GetStatusResponse {
	reply := statusReply(game)
	for _, m := range moves {
		reply.Moves = append(reply.Moves, &pb.Ply{Row: new(int32(m.Cell.Row)), Col: new(int32(m.Cell.Col)), Mark: pb.Mark(m.Mark)})
		reply.MoveTimes = append(reply.MoveTimes, durationpb.New(m.Took))
	}
	return reply
}

// named returns a file's game with two players who can be shown, and told apart.
func named(g record.Game) record.Game {
	x, o := play.Players(0, engine.None)
	g.X.ID, g.X.Name = x.ID, cmp.Or(g.X.Name, x.Name)
	g.O.ID, g.O.Name = o.ID, cmp.Or(g.O.Name, o.Name)
	return g
}
