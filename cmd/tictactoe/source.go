package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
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
	server *serverFlags
	board  *rulesFlags
	style  *notation.Style
	// number is the game that is wanted from a file, or zero.
	number int
}

func addSourceFlags(cmd *cobra.Command, server *serverFlags, board *rulesFlags, style *notation.Style) *sourceFlags {
	f := &sourceFlags{server: server, board: board, style: style}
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
	file, err := paths.Meant(text)
	if err != nil {
		return s, remote.UsageError{Err: err}
	}
	if _, statErr := os.Stat(file); statErr == nil || file == "-" || remote.LooksLikeFile(text) {
		s.games, err = f.readFile(file)
	} else {
		s, err = f.fetch(ctx, text)
	}
	switch {
	case err != nil || !f.board.given("game"):
		return s, err
	case f.number < 1 || f.number > len(s.games):
		return s, misuse("--game must be 1 to %d, the number of games in %s", len(s.games), file)
	default:
		s.games = s.games[f.number-1 : f.number]
		return s, nil
	}
}

func (f *sourceFlags) readFile(name string) ([]record.Game, error) {
	f.board.expandGomoku()
	return readFile(name, func(r io.Reader) ([]record.Game, error) {
		return record.Read(r, record.Context{Size: f.board.Size, WinLength: f.board.WinLength, Variant: f.board.Variant, Style: *f.style})
	})
}

// readFile has a file read, or standard input for "-", and names it in any error.
func readFile[T any](name string, read func(io.Reader) (T, error)) (content T, err error) {
	file := os.Stdin
	if name == "-" {
		name = "standard input"
	} else {
		if file, err = os.Open(name); err != nil {
			return content, err
		}
		defer file.Close()
	}
	if content, err = read(file); err != nil {
		return content, fmt.Errorf("%s: %w", name, err)
	}
	return content, nil
}

func (f *sourceFlags) fetch(ctx context.Context, invitation string) (s source, err error) {
	patient, cancel := context.WithTimeout(ctx, remote.Timeout)
	defer cancel()
	id, err := f.server.Locate(patient, invitation)
	if err != nil {
		return s, err
	}
	err = f.server.AsAnyone(func(c *client.Client) (err error) {
		if s, err = fetchGame(patient, c, id); !errors.Is(err, client.ErrGameNotFound) {
			return err
		}
		var failure error
		if s.games, failure = fetchTournament(ctx, c, id); errors.Is(failure, client.ErrTournamentNotFound) {
			return err
		}
		return failure
	})
	s.onServer = true
	return s, err
}

func fetchGame(ctx context.Context, c *client.Client, id string) (source, error) {
	live, moves, err := c.TimedHistory(ctx, id)
	if err != nil {
		return source{}, err
	}
	reply := historyReply(live, moves)
	game, err := record.FromStatus(reply)
	return source{games: []record.Game{game}, live: live, reply: reply}, err
}

// fetchTournament returns the games that have started, a few at a time.
func fetchTournament(ctx context.Context, c *client.Client, id string) ([]record.Game, error) {
	var listed []client.TournamentGame
	for game, err := range c.ListTournamentGames(ctx, id, client.TournamentGameFilter{}) {
		if err != nil {
			return nil, err
		}
		listed = append(listed, client.TournamentGame{Game: client.Game{ID: game.Game.ID}, Round: game.Round})
	}
	if listed == nil {
		return nil, errors.New("the tournament has no games yet")
	}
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
	for _, timed := range moves {
		m := timed.Move
		reply.Moves = append(reply.Moves, &pb.Ply{Row: new(int32(m.Cell.Row)), Col: new(int32(m.Cell.Col)), Mark: pb.Mark(m.Mark)})
		reply.MoveTimes = append(reply.MoveTimes, durationpb.New(timed.Took))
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
