package display

import (
	"strconv"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	"github.com/tictactoe/tictactoe/engine"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

// PrintGames prints a list of games, or the message ifEmpty if there are none.
func (l *List) PrintGames(games []client.Game, ifEmpty string) error {
	reply := &pb.ListGamesResponse{}
	table := Table{Header: []string{"ID", "RULES", "MOVES", "STATE", "PLAYERS"}, Alignments: "lllll", IfEmpty: ifEmpty}
	for _, game := range games {
		reply.Games = append(reply.Games, game.Proto())
		position := play.PositionFor(game, engine.None)
		table.Rows = append(table.Rows, []string{
			words.Sanitize(game.ID), words.Rules(game.Rules), strconv.Itoa(game.MoveCount), briefState(game),
			words.NameAndSide(position, engine.X) + ", " + words.NameAndSide(position, engine.O),
		})
	}
	return l.Print(table, reply)
}

func briefState(game client.Game) string {
	switch {
	case game.Waiting():
		return "waiting"
	case !game.Over():
		return game.Turn.String() + " to move"
	case game.Status == client.StatusCancelled:
		return "canceled"
	case game.Status == client.StatusDraw:
		return "draw"
	default:
		return game.Winner.String() + " won"
	}
}
