// This bot plays at random against the next player who asks for a match: go run ./examples/go [HOST:PORT]
package main

import (
	"context"
	"log"
	"math/rand/v2"
	"os"

	"github.com/tictactoe/tictactoe/client"
)

func main() {
	address := "localhost:50051"
	if len(os.Args) > 1 {
		address = os.Args[1]
	}
	c, err := client.New(address, client.Config{})
	if err != nil {
		log.Fatal(err)
	}
	ctx := context.Background()
	player, err := c.SignUp(ctx, "Go bot")
	if err != nil {
		log.Fatal(err)
	}
	log.Println(player.Name, "is waiting for an opponent")
	seat, err := c.FindMatch(ctx, client.Rules{})
	if err != nil {
		log.Fatal(err)
	}
	for game, err := range c.Watch(ctx, seat.Game.ID, client.WatchOptions{}) {
		if err != nil {
			log.Fatal(err)
		}
		log.Println(game.Rows, "winner:", game.Winner)
		if game.Turn == seat.Mark {
			empty := game.EmptyCells()
			cell := empty[rand.IntN(len(empty))] // Change this line to play better.
			if _, err := c.Move(ctx, game, cell); err != nil {
				log.Fatal(err)
			}
		}
	}
}
