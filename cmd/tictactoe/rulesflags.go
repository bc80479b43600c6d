package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/validate"
)

// A boardSize is a flag that is a side, such as 15, or a square, such as 15x15.
type boardSize int

var square = regexp.MustCompile(`^(.+?)\s*[xX×*]\s*(\d+)$`)

func (s *boardSize) Set(text string) error {
	if sides := square.FindStringSubmatch(text); sides != nil && sides[1] != "0" { // 0x begins a number in hexadecimal.
		if sides[1] != sides[2] {
			return errors.New("a board is square: give its side, such as 15")
		}
		text = sides[1]
	}
	n, err := parseInt(text)
	*s = boardSize(n)
	return err
}

func (s *boardSize) String() string { return strconv.Itoa(int(*s)) }
func (s *boardSize) Type() string   { return "N" }

// A clock is a flag such as 10m+5s.
type clock match.Clock

func (c *clock) Set(text string) (err error) {
	if strings.EqualFold(text, "none") {
		*c = clock{}
		return nil
	}
	initial, increment, found := strings.Cut(text, "+")
	if !found {
		increment = "0"
	}
	if c.Initial, err = parseDuration(strings.TrimSpace(initial)); err == nil {
		c.Increment, err = parseDuration(strings.TrimSpace(increment))
	}
	switch {
	case errors.Is(err, errDuration): // Chess players' 10+5 is minutes and seconds, and engines' is seconds.
		return errors.New("give each side's time and what a move adds, with their units, such as 10m+5s")
	case err != nil:
		return err
	}
	return match.ValidateTime(validate.ClockInitial, c.Initial)
}

func (c *clock) String() string {
	if c.Initial == 0 {
		return ""
	}
	return words.TimeControl(client.Clock(*c))
}

func (c *clock) Type() string { return "TIME+TIME" }

// rulesFlags are the terms of a game.
type rulesFlags struct {
	match.Rules
	gomoku bool
	// opening is some moves, or the word that asks for a fair opening.
	opening    string
	takesMoves bool
	cmd        *cobra.Command
}

// addBoardFlags adds the rules that say which board is played on.
func addBoardFlags(cmd *cobra.Command) *rulesFlags {
	r := &rulesFlags{cmd: cmd}
	r.Size = 3
	cmd.Flags().Var((*boardSize)(&r.Size), "size", "the board is `N` by N")
	cmd.Flags().IntVar(&r.WinLength, "win", 0, "`K` in a row win (default: the size)")
	cmd.Flags().BoolVar(&r.gomoku, "gomoku", false, "short for --size 15 --win 5")
	addChoice(cmd, &r.Variant, "variant", "whether a longer line wins (freestyle) or not (exact); renju implies --gomoku",
		engine.Freestyle, engine.Exact, engine.Renju)
	return r
}

func addRulesFlags(cmd *cobra.Command) *rulesFlags {
	r := addBoardFlags(cmd)
	cmd.Flags().Var((*clock)(&r.Clock), "clock", "each side's time for the game and what each move adds, such as 10m+5s")
	cmd.Flags().StringVar(&r.opening, "opening", "", "`fair` starts from a few marks that favour neither side, and implies --gomoku")
	cmd.Flags().BoolVar(&r.Strict, "strict", false, "an illegal move loses, as in contests between programs")
	return r
}

// allowOpeningMoves is for a command whose user decides alone how a game begins.
func (r *rulesFlags) allowOpeningMoves() {
	r.takesMoves = true
	r.cmd.Flags().Lookup("opening").Usage = "start with these `MOVES` on the board, such as \"h8 h9\"; fair chooses a few that favour neither side"
}

func (r *rulesFlags) addMoveTimeout(byDefault string) {
	r.cmd.Flags().Var((*duration)(&r.MoveTimeout), "move-timeout", "the time for each move, such as 30s, 5m or 2d (default "+byDefault+")")
}

func (r *rulesFlags) given(name string) bool { return r.cmd.Flags().Changed(name) }

// expandGomoku fills in what --gomoku is short for, unless that is given too.
func (r *rulesFlags) expandGomoku() {
	r.FairOpening = strings.EqualFold(r.opening, "fair")
	r.gomoku = r.gomoku || r.Variant == engine.Renju || r.FairOpening
	if r.gomoku && !r.given("size") {
		r.Size = 15
	}
	if r.gomoku && !r.given("win") {
		r.WinLength = 5
	}
}

// check completes the rules. It refuses a zero that was asked for, which elsewhere means the default.
func (r *rulesFlags) check(maxSize int) error {
	r.expandGomoku()
	if !r.given("win") {
		r.WinLength = cmp.Or(r.WinLength, r.Size)
	}
	err := r.Validate(maxSize)
	if err == nil && r.given("move-timeout") {
		err = match.ValidateTime(validate.MoveTimeout, r.MoveTimeout)
	}
	if invalid, ok := errors.AsType[*validate.Error](err); ok {
		return misuse("%s %s", ruleFlags[invalid.Rule], invalid.Problem)
	}
	if r.opening != "" && !r.FairOpening && !r.takesMoves {
		return misuse("here --opening can only be fair; " +
			"to start from moves of your own, use 'new', or a tournament's --openings")
	}
	return nil
}

// ruleFlags says how each rule is given on the command line.
var ruleFlags = map[validate.Rule]string{
	validate.Size: "--size", validate.WinLength: "--win", validate.Variant: "--variant",
	validate.FairOpening: "--opening fair", validate.MoveTimeout: "--move-timeout",
	validate.ClockInitial: "the time in --clock", validate.ClockIncrement: "the increment in --clock",
}

// warn tells one who has given only a large size what that means, and returns what it told.
func (r *rulesFlags) warn() string {
	if r.Size <= 5 || r.WinLength != r.Size || r.given("win") {
		return ""
	}
	warning := fmt.Sprintf("--size %d alone asks for %[1]d in a row. For five in a row, add --gomoku.", r.Size)
	fmt.Fprintln(os.Stderr, warning)
	return warning
}

// addOpponentFlags adds --computer and --as.
func addOpponentFlags(cmd *cobra.Command, level *bot.Level, side *engine.Mark) {
	*side = engine.X
	addChoice(cmd, level, "computer", "play the computer at this level", levels...)
	addChoice(cmd, side, "as", "your side; X opens (default X, or with --from the side to move)", engine.X, engine.O)
}
