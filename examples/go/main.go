// A bot that plays at random against the next comer: go run ./examples/go HOST:PORT
package main

import (
	"context"
	"log"
	"math/rand/v2"
	"os"

	"github.com/tictactoe/tictactoe/client"
)

func main() {
	ctx, c := context.Background(), must(client.New(append(os.Args, "localhost:50051")[1], client.Config{}))
	must(c.SignUp(ctx, "Go bot"))
	seat := must(c.FindMatch(ctx, client.Rules{}))
	for game, err := range c.Watch(ctx, seat.Game.ID, client.WatchOptions{}) {
		if cells := must(game, err).EmptyCells(); game.Turn == seat.Mark {
			_, err = c.Move(ctx, game, cells[rand.IntN(len(cells))])
		}
		log.Println(game.Rows, "winner:", game.Winner, "error:", err)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
