// Package copies makes the mistake that go vet is to report.
package copies

import "github.com/tictactoe/tictactoe/engine/classic"

func try(*classic.Game, *classic.Board) {}

func search(g *classic.Game, b *classic.Board) {
	game := *g
	board := *b
	try(&game, &board)
}
