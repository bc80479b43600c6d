package engine_test

import (
	"fmt"
	"log"

	"github.com/tictactoe/tictactoe/engine"
)

func Example() {
	game, err := engine.New(engine.Rules{Size: 4, WinLength: 3})
	if err != nil {
		log.Fatal(err)
	}
	for _, text := range []string{"b2", "a1", "a1", "b3", "e1", "a2", "b4"} {
		cell, err := engine.ParseCell(text)
		if err == nil {
			err = game.Play(game.Turn(), cell)
		}
		if err != nil {
			fmt.Println(err)
		}
	}
	fmt.Println(game.Status(), game.WinningLine())
	// Output:
	// a1 is already taken by O
	// e1 is off the board, which runs from a1 to d4
	// X won [b2 b3 b4]
}
