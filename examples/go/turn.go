package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/engine"
)

// answerTurn returns the move that choose picks. If choose fails, it resigns that game.
func (s *session) answerTurn(ctx context.Context, game client.Game) (engine.Cell, error) {
	cell, err := chooseLegalMove(ctx, game)
	if err == nil || errors.Is(err, ctx.Err()) { // A search that ctx has stopped is not a failure.
		return cell, err
	}
	log.Printf("choose failed in game %s: %v\nThe position, with %v to move:\n%s",
		game.ID, err, game.Turn, strings.Join(game.Rows, "\n"))
	// ctx ends with the turn, which could interrupt the call.
	_, err = s.client.ReportFailure(context.WithoutCancel(ctx), game.ID)
	if err != nil && !errors.Is(err, client.ErrGameOver) {
		log.Printf("cannot resign game %s: %v", game.ID, err)
	}
	return engine.Cell{}, client.ErrNoMove
}

// chooseLegalMove calls choose, and turns a panic or an illegal move into an error.
func chooseLegalMove(ctx context.Context, game client.Game) (cell engine.Cell, err error) {
	defer func() {
		if value := recover(); value != nil {
			err = fmt.Errorf("panic: %v\n\n%s", value, debug.Stack())
		}
	}()
	legal := game.LegalCells()
	game.Rows = slices.Clone(game.Rows) // choose may change its copy while it searches.
	cell, err = choose(ctx, game)
	if err == nil && !slices.Contains(legal, cell) {
		err = fmt.Errorf("row %d, column %d is not a legal move", cell.Row, cell.Col)
	}
	return cell, err
}
