package e2e

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

// In lostOnAnEdge O answers the centre on an edge, which loses.
const lostOnAnEdge = "b2 a2 a1 c3 b1 c1 b3"

func TestAnalyzeFindsTheMoveThatLost(t *testing.T) {
	t.Parallel()
	a := newAccount(t)
	file := filepath.Join(a.home, "moves.txt")
	must.NoError(t, os.WriteFile(file, []byte(lostOnAnEdge), 0o600))
	wantIn(t, a.run(0, "analyze", file),
		"  1. X b2   [##########          ] drawn", "Move 2, O at a2, threw the game away", "The forced win after move 2: ")
	wantIn(t, a.run(1, "analyze", file, "--size", "65"), "too large for the computer")
}

func TestAHintIsOnlyAgainstTheComputer(t *testing.T) {
	t.Parallel()
	a := newAccount(t)
	for level, want := range map[string]string{"--computer=easy": "The computer would play a3.", "--as=X": "a hint is for your turn against the computer"} {
		p := a.start("play", level, "--opening", "a1 b1 a2 b2")
		p.send("hint")
		p.expect(want)
		p.kill()
	}
}

func TestThePageAnalysesAGame(t *testing.T) {
	t.Parallel()
	s, ctx := newServer(t), wait.Context(t)
	ada := s.player("ada")
	game := must.Do(ada.CreateGame(ctx, client.GameOptions{}))(t).Game
	bo := s.player("bo")
	game = must.Do(bo.JoinGame(ctx, game.ID))(t).Game
	if _, err := ada.Analyze(ctx, game.ID, 0); !errors.Is(err, client.ErrGameNotFinished) {
		t.Errorf("during the game: %v", err)
	}
	wantIn(t, s.user().run(1, "analyze", game.ID), "still being played")
	for i, name := range strings.Fields(lostOnAnEdge) {
		game = must.Do([]*client.Client{ada, bo}[i%2].Move(ctx, game, must.Do(engine.ParseCell(name))(t)))(t)
	}
	if a := must.Do(bo.Analyze(ctx, game.ID, 2))(t); a.Proved != engine.XWon || len(a.Line) != 5 {
		t.Errorf("after the second move: %+v", a)
	}

	b := newBrowser(t, s.page()+game.ID)
	b.click("Analyse")
	b.sees("Move 2 of 7", "a2 threw the game away", "would have held the draw", "X wins")
	b.shoot("analysis")
	b.click("Forced win", "Next move")
	b.sees("This is the forced win", "Move 2 of 5")
	b.click("Forced win")
	b.sees("Move 2 of 7")
}

func TestThePageGivesAHint(t *testing.T) {
	t.Parallel()
	b := newBrowser(t, newServer(t).page())
	b.click("Computer", "Clock and more")
	b.fill("Opening moves", "a1 b1 a2 b2")
	b.click("Hint")
	b.sees("The computer would play a3.")
	b.click("Play a3")
	b.sees("You won")
}
