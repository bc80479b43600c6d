package classic_test

import (
	"errors"
	"os/exec"
	"reflect"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/classic"
)

var drawnGame = [][2]int{{0, 0}, {0, 1}, {0, 2}, {1, 1}, {1, 0}, {1, 2}, {2, 1}, {2, 0}, {2, 2}}

func TestEitherPlayerCanMoveFirst(t *testing.T) {
	var g classic.Game
	for _, step := range []struct {
		row, col int
		player   string
		want     error
	}{
		{3, 0, "X", engine.ErrOffBoard}, // A rejected move does not determine which side starts.
		{0, 0, "x", engine.ErrNoSuchMark},
		{0, 0, "O", nil},
		{1, 1, "O", engine.ErrOutOfTurn},
		{0, 0, "X", engine.ErrOccupied},
		{1, 0, "X", nil},
		{0, 1, "O", nil},
		{1, 1, "X", nil},
		{0, 2, "O", nil},
		{1, 2, "X", engine.ErrGameOver},
	} {
		if err := g.Move(step.row, step.col, step.player); !errors.Is(err, step.want) {
			t.Fatalf("%+v: got %v, want %v", step, err, step.want)
		}
	}
	if got := g.GetStatus(); got != "O" {
		t.Errorf("status = %q, want O", got)
	}
}

func TestDraw(t *testing.T) {
	var g classic.Game
	var b classic.Board
	result := classic.Undecided
	for i, c := range drawnGame {
		if result != classic.Undecided {
			t.Fatalf("after %d moves: got result %d, want Undecided", i, result)
		}
		var err error
		result, err = []func(x, y int) (int, error){b.PlayerAMove, b.PlayerBMove}[i%2](c[0], c[1])
		if err := errors.Join(err, g.Move(c[0], c[1], []string{"X", "O"}[i%2])); err != nil {
			t.Fatal(err)
		}
	}
	if result != 0 || g.GetStatus() != "DRAW" {
		t.Errorf("got %d and %q, want 0 and DRAW", result, g.GetStatus())
	}
}

func TestBoardErrors(t *testing.T) {
	var b classic.Board
	wantError := func(err error, message string) {
		t.Helper()
		if e, ok := errors.AsType[*classic.Error](err); !ok || e.Error() != message {
			t.Errorf("got %#v, want an *Error %q", err, message)
		}
	}
	_, err := b.PlayerBMove(0, 0)
	wantError(err, "Not your turn")
	_, err = b.BoardValue(0, 3)
	wantError(err, "Invalid coordinates")
	if v, err := b.BoardValue(2, 2); v != ' ' || err != nil {
		t.Errorf("BoardValue of an empty cell: got %q, %v, want ' ', nil", v, err)
	}

	if err := b.Reset(1); err != nil {
		t.Fatal(err)
	}
	if result, err := b.PlayerAMove(0, 0); result != 1 || err != nil {
		t.Errorf("move on a 1×1 board: got %d, %v, want 1, nil", result, err)
	}
	for _, size := range []int{0, -1, engine.MaxSize + 1} {
		wantError(b.Reset(size), "Invalid size")
	}
	_, err = b.PlayerBMove(0, 0)
	wantError(err, "Game is over")
	if v, _ := b.BoardValue(0, 0); v != 'X' {
		t.Errorf("BoardValue after a rejected Reset: got %q, want 'X'", v)
	}
}

func TestVetReportsCopies(t *testing.T) {
	report, _ := exec.CommandContext(t.Context(), "go", "vet", "./testdata/copies").CombinedOutput()
	if strings.Count(string(report), "contains "+reflect.TypeFor[classic.Game]().PkgPath()+".noCopy") != 2 {
		t.Errorf("got this output from go vet, want two reports of a copy:\n%s", report)
	}
}
