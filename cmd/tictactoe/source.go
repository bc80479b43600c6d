package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"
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

const sourceHelp = `SOURCE is a game on a server, as ID, HOST:PORT/ID or a link; or a file, or - for standard input.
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
	cmd.Flags().IntVar(&f.number, "game", 0, "take the `N`th game of a file that holds several")
	return f
}

// A source is the games that a SOURCE holds, of which there is at least one.
type source struct {
	games []record.Game
	// live and reply are what a server said of its game. For a file, reply is nil.
	live  client.Game
	reply *pb.GetStatusResponse
}

func (f *sourceFlags) read(ctx context.Context, text string) (s source, err error) {
	file, err := paths.Meant(text)
	if err != nil {
		return s, remote.UsageError{Err: err}
	}
	if _, missing := os.Stat(file); missing == nil || file == "-" || remote.LooksLikeFile(text) {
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
	file := os.Stdin
	if name == "-" {
		name = "standard input"
	} else {
		var err error
		if file, err = os.Open(name); err != nil {
			return nil, err
		}
		defer file.Close()
	}
	f.board.expandGomoku()
	games, err := record.Read(file, record.Context{Size: f.board.Size, WinLength: f.board.WinLength, Style: *f.style})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return games, nil
}

func (f *sourceFlags) fetch(ctx context.Context, invitation string) (s source, err error) {
	ctx, cancel := context.WithTimeout(ctx, remote.Patience)
	defer cancel()
	id, err := f.server.Locate(ctx, invitation)
	if err != nil {
		return s, err
	}
	err = f.server.AsAnyone(func(c *client.Client) error {
		game, moves, times, err := c.TimedHistory(ctx, id)
		s = source{live: game, reply: historyReply(game, moves, times)}
		return err
	})
	if err != nil {
		return s, err
	}
	game, err := record.FromStatus(s.reply)
	s.games = []record.Game{game}
	return s, err
}

func historyReply(game client.Game, moves []engine.Move, times []time.Duration) *pb.GetStatusResponse {
	reply := statusReply(game)
	for i, m := range moves {
		reply.Moves = append(reply.Moves, &pb.Ply{Row: new(int32(m.Cell.Row)), Col: new(int32(m.Cell.Col)), Mark: pb.Mark(m.Mark)})
		reply.MoveTimes = append(reply.MoveTimes, durationpb.New(times[i]))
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
