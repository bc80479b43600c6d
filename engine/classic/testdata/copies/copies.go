// Package copies copies a Game and a Board by assignment, which go vet must report.
package copies

import "github.com/tictactoe/tictactoe/engine/classic"

func try(*classic.Game, *classic.Board) {}

func search(g *classic.Game, b *classic.Board) {
	game := *g
	board := *b
	try(&game, &board)
}
