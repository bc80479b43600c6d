package classic_test

import (
	"fmt"

	"github.com/tictactoe/tictactoe/engine/classic"
)

func ExampleGame() {
	var g classic.Game
	fmt.Println(g.GetStatus())
	for _, m := range []struct {
		row, col int
		player   string
	}{{0, 0, "X"}, {0, 0, "O"}, {0, 1, "O"}, {1, 1, "X"}, {1, 0, "O"}, {2, 2, "X"}} {
		if err := g.Move(m.row, m.col, m.player); err != nil {
			fmt.Println(err)
		}
	}
	fmt.Println(g.GetStatus())
	// Output:
	// IN_PROGRESS
	// a1 is already taken by X
	// X
}

func ExampleBoard() {
	var b classic.Board
	fmt.Println(b.Reset(2))
	fmt.Println(b.PlayerAMove(0, 0))
	fmt.Println(b.PlayerBMove(0, 0))
	fmt.Println(b.PlayerBMove(0, 2))
	fmt.Println(b.PlayerBMove(0, 1))
	fmt.Println(b.PlayerAMove(1, 1))
	value, _ := b.BoardValue(0, 1)
	fmt.Printf("%c\n", value)
	// Output:
	// <nil>
	// -1 <nil>
	// -1 Cell is already used
	// -1 Invalid coordinates
	// -1 <nil>
	// 1 <nil>
	// O
}

// A search tries each move on a clone.
func ExampleGame_Clone() {
	var g classic.Game
	_ = g.Move(1, 1, "X")
	for col := range 2 {
		next := g.Clone()
		_ = next.Move(0, col, "O")
		fmt.Printf("%v\n\n", next)
	}
	fmt.Printf("%q %q\n", g.Cell(0, 0), g.Cell(1, 1))
	// Output:
	// O..
	// .X.
	// ...
	//
	// .O.
	// .X.
	// ...
	//
	// "" "X"
}

func ExampleBoard_Clone() {
	var b classic.Board
	_ = b.Reset(2)
	_, _ = b.PlayerAMove(0, 1)
	next := b.Clone()
	_, _ = next.PlayerBMove(1, 0)
	fmt.Printf("%v\n\n%v\n", &b, next)
	// Output:
	// .X
	// ..
	//
	// .X
	// O.
}
