package main

import (
	"context"
	"math/rand/v2"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/engine"
)

// choose returns the cell to play. Change this function to write your own bot.
//
// The side to move is game.Turn. If ctx expires while you are searching, return a move immediately, or the move
// might reach the server too late. To search ahead, call game.Position(), which returns a board on which you can
// try moves.
//
// The bot calls choose concurrently for different games. An error, a panic or an illegal move loses only that game.
func choose(_ context.Context, game client.Game) (engine.Cell, error) {
	legal := game.LegalCells()
	return legal[rand.IntN(len(legal))], nil
}
