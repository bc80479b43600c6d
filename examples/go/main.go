// A bot that plays at random against the next comer: go run ./examples/go [HOST:PORT]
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
	log.Println(must(c.SignUp(ctx, "Go bot")).Name, "is waiting for an opponent")
	seat := must(c.FindMatch(ctx, client.Rules{}))
	for game, err := range c.Watch(ctx, seat.Game.ID, client.WatchOptions{}) {
		log.Println(must(game, err).Rows, "winner:", game.Winner)
		if cells := game.EmptyCells(); game.Turn == seat.Mark {
			must(c.Move(ctx, game, cells[rand.IntN(len(cells))])) // Choose better here.
		}
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
