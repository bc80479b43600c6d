package book_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/book"
	"github.com/tictactoe/tictactoe/internal/match"
)

var variants = []engine.Variant{engine.Freestyle, engine.Exact, engine.Renju}

func TestOpeningsAreLegalOnSupportedBoardSizes(t *testing.T) {
	for _, variant := range variants {
		for _, size := range []int{match.MinFairSize, 10, 15, 64} {
			rules := match.Rules{Size: size, WinLength: match.FairWinLength, Variant: variant}
			openings := book.ChooseMany(rules.Board(), math.MaxInt)
			for _, opening := range openings {
				_, err := rules.Start(opening)
				if err != nil || len(opening) < 3 || len(opening) > 5 {
					t.Fatalf("%+v: got opening %v and error %v, want 3 to 5 legal moves", rules, opening, err)
				}
			}
			if len(openings) != 300 {
				t.Errorf("%+v: got %d openings, want 300", rules, len(openings))
			}
		}
	}
}

func TestPatternSymmetries(t *testing.T) {
	var got []string
	for symmetry := range book.Symmetries {
		got = append(got, fmt.Sprint(book.Pattern{{Row: 0, Col: 1}, {Row: 3, Col: 3}}.Transformed(symmetry).On(9)))
	}
	slices.Sort(got)
	want := []string{"[b3 e5]", "[b7 e5]", "[c2 e5]", "[c8 e5]", "[g2 e5]", "[g8 e5]", "[h3 e5]", "[h7 e5]"}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
