package server_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/server"
)

// This example embeds a server in a program and plays a game on it.
func Example() {
	check := func(err error) {
		if err != nil {
			log.Fatal(err)
		}
	}
	dir, err := os.MkdirTemp("", "example")
	check(err)
	defer os.RemoveAll(dir)

	ctx, stop := context.WithCancel(context.Background())
	s, err := server.New(ctx, server.Config{Listen: "127.0.0.1:0", DB: filepath.Join(dir, "games.db")})
	check(err)
	served := make(chan error)
	go func() { served <- s.Serve(ctx) }()

	c, err := client.New(s.Addr(), client.Config{})
	check(err)
	defer c.Close()
	_, err = c.SignUp(ctx, "Solo")
	check(err)
	seat, err := c.CreateGame(ctx, client.GameOptions{BothSides: true})
	check(err)
	game := seat.Game
	for !game.Over() {
		game, err = c.Move(ctx, game, game.EmptyCells()[0])
		check(err)
	}
	fmt.Println(game.Rows, game.Winner == engine.X)

	stop()
	check(<-served)
	// Output: [XOX OXO X..] true
}
