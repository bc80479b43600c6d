package e2e

import (
	"errors"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

// lostOnAnEdge is a game in which O replies to the center with an edge cell, which loses.
const lostOnAnEdge = "b2 a2 a1 c3 b1 c1 b3"

func TestPageAnalyzesGame(t *testing.T) {
	t.Parallel()
	s, ctx := newServer(t), wait.Context(t)
	ada := s.player("ada")
	game := must.Do(ada.CreateGame(ctx, client.GameOptions{}))(t).Game
	bo := s.player("bo")
	game = must.Do(bo.JoinGame(ctx, game.ID))(t).Game
	if _, err := ada.Analyze(ctx, game.ID, 0); !errors.Is(err, client.ErrGameNotFinished) {
		t.Errorf("Analyze during the game: got %v, want ErrGameNotFinished", err)
	}
	wantIn(t, s.user().run(1, "analyze", game.ID), "still being played")
	for i, name := range strings.Fields(lostOnAnEdge) {
		game = must.Do([]*client.Client{ada, bo}[i%2].Move(ctx, game, must.Do(engine.ParseCell(name))(t)))(t)
	}
	if a := must.Do(bo.Analyze(ctx, game.ID, 2))(t); a.Proved != engine.XWon || len(a.Line) != 5 {
		t.Errorf("after the second move: got %+v, want a proved win for X in a line of 5 moves", a)
	}

	b := newBrowser(t, s.page()+game.ID)
	b.click("Analyze")
	b.expectText("Move 2 of 7", "a2 was the losing move", "would have held the draw", "X wins")
	b.screenshot("analysis")
	b.click("Forced win", "Next move")
	b.expectText("Showing a forced win", "Move 2 of 5")
	b.click("Forced win")
	b.expectText("Move 2 of 7")
	b.expectNoText("The winning line")

	b.click("Play from here")
	b.expectText("Starting from the position before move 2", "instead of a2")
	b.eval("history.back()")
	b.expectText("Move 2 of 7", "a2 was the losing move")
	b.click("Play from here", "Computer", "Start")
	b.expectText("Your move")
	b.click("a2, empty")
	b.find("a2, O")
}

func TestPageGivesHint(t *testing.T) {
	t.Parallel()
	b := newBrowser(t, newServer(t).page())
	b.click("Computer", "More options")
	b.fill("Opening moves", "a1 b1 a2 b2")
	b.click("Hint")
	b.expectText("The computer would play a3.")
	b.click("Play a3")
	b.expectText("You won")
}
