package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/record"
)

// startFlags say what a new game starts from: its rules, and any moves.
type startFlags struct {
	*sourceFlags
	from string
	// move is how many of the source's moves to keep.
	move int
}

func addStartFlags(cmd *cobra.Command, server *serverFlags, rules *rulesFlags, d *display) *startFlags {
	f := &startFlags{}
	rules.allowOpeningMoves()
	cmd.Flags().Var((*freeText)(&f.from), "from", "go on from a `SOURCE`: a file, or a game on a server")
	cmd.Flags().IntVar(&f.move, "move", 0, "with --from, go on from the position after move `N`")
	f.sourceFlags = addSourceFlags(cmd, server, rules, &d.notation)
	return f
}

// read returns the game to start from. That is an opening with no players, or else
// an unfinished game that can go on just as it was left.
func (f *startFlags) read(ctx context.Context, maxSize int) (record.Game, error) {
	switch {
	case f.from != "" && f.board.opening != "":
		return record.Game{}, misuse("give --opening or --from, not both")
	case f.from != "":
		return f.readSource(ctx, maxSize)
	case f.board.given("move") || f.board.given("game"):
		return record.Game{}, misuse("--move and --game need --from")
	default:
		return f.readOpening(maxSize)
	}
}

func (f *startFlags) readOpening(maxSize int) (record.Game, error) {
	if err := f.board.check(maxSize); err != nil {
		return record.Game{}, err
	}
	rules := f.board.Rules
	if rules.FairOpening { // It is chosen where the game is made, which may be on a server.
		return record.Game{Rules: rules}, nil
	}
	names := f.style.On(rules.Size)
	cells, err := record.ParseCells(f.board.opening, names)
	if err == nil {
		_, err = rules.Start(cells)
	}
	if bad, ok := errors.AsType[*match.OpeningError](err); ok {
		return record.Game{}, misuse("--opening fails at move %d: %w", bad.Number, names.Restate(bad.Cause, bad.Cell))
	} else if err != nil {
		return record.Game{}, misuse("--opening: %w", err)
	}
	return record.Opened(rules, cells), nil
}

func (f *startFlags) readSource(ctx context.Context, maxSize int) (record.Game, error) {
	destination := f.server.Remote
	s, err := f.sourceFlags.read(ctx, f.from)
	if f.board.given("server") { // Otherwise the new game is made where the source is.
		f.server.Remote = destination
	}
	if err != nil {
		return record.Game{}, err
	}
	g, flags := s.games[0], f.board
	flags.expandGomoku()
	switch {
	case len(s.games) > 1:
		return g, misuse("%s holds %d games: choose one with --game", f.from, len(s.games))
	case g.Rules.Size > maxSize:
		return g, fmt.Errorf("its board is %dx%[1]d, and here the largest is %dx%[2]d", g.Rules.Size, maxSize)
	case flags.given("size") && flags.Size != g.Rules.Size, flags.WinLength != 0 && flags.WinLength != g.Rules.WinLength,
		flags.given("variant") && flags.Variant != g.Rules.Variant:
		return g, misuse("the game has its own board, %s, and the flags give another", words.Board(play.ToSDK(g.Rules)))
	case f.move < 0 || f.move > len(g.Moves):
		return g, misuse("--move must be 0 to %d, the number of moves in the game", len(g.Moves))
	}
	if s.reply == nil && g.Result.Outcome != match.Undecided && g.Note != "" {
		fmt.Fprintln(os.Stderr, words.Clean(g.Note))
	}
	moves := len(g.Moves)
	if flags.given("move") {
		moves = f.move
	}
	if _, err := g.Rules.Start(g.Cells(moves)); err != nil {
		return g, misuse("the game is over at move %d: choose an earlier one with --move", moves)
	}
	if flags.given("move") || flags.given("clock") || g.Result.Outcome != match.Undecided {
		g = g.AsOpening(moves)
	}
	if flags.given("clock") {
		g.Rules.Clock = flags.Clock
	}
	if flags.given("strict") {
		g.Rules.Strict = flags.Strict
	}
	g.Rules.MoveTimeout = flags.MoveTimeout
	return g, nil
}

// side returns the user's side in a game. With --from, the default is the side to move.
func (f *startFlags) side(chosen engine.Mark, g record.Game) engine.Mark {
	if f.from != "" && !f.board.given("as") {
		return match.Mover(len(g.Moves))
	}
	return chosen
}
