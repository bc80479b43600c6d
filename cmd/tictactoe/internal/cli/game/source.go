package game

import (
	"context"
	"errors"
	"io"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/dial"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/display"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/files"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/flags"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/history"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/naming"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/remote"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/usage"
	"github.com/tictactoe/tictactoe/internal/paths"
	"github.com/tictactoe/tictactoe/internal/record"
)

const sourceHelp = `SOURCE is one of:
  - a game or tournament on a server: its ID, HOST:PORT/ID, or a link
  - a file: SGF, .psq, JSON Lines, PlayOK's text, RenjuNet's XML (.rif), the output of 'replay --json',
    or a list of moves such as "b2 a1"
  - a single dash (-), to read the file from standard input`

// A source holds the games that were read from a SOURCE argument. There is always at least one.
type source struct {
	games []record.Game
	// onServer is true if the games come from a server. There, a game with no result is still being played.
	onServer bool
	// fetched is the one game that was requested from a server. It is nil for a file or a tournament.
	fetched *history.Game
}

// requireOne returns a usage error if the source, which has the given name, holds more than one game.
func (s source) requireOne(name string) error {
	if len(s.games) > 1 {
		return usage.Errorf("%s contains %d games: choose one with --game", name, len(s.games))
	}
	return nil
}

// only returns a source that holds only the game with index i.
func (s source) only(i int) source {
	s.games = s.games[i : i+1]
	return s
}

// sourceFlags are the flags that control how a SOURCE is read.
type sourceFlags struct {
	cmd      *cobra.Command
	remote   *remote.Remote
	rules    *flags.Rules
	notation *naming.Choice
	stdin    io.Reader
	encoding encoding.Encoding
	// number is the game that --game selects, counted from 1.
	number int
}

// addSourceFlags adds --game and --encoding. The other flags that affect a source are passed in.
func addSourceFlags(cmd *cobra.Command, r *remote.Remote, d *display.Display, rules *flags.Rules) *sourceFlags {
	f := &sourceFlags{cmd: cmd, remote: r, rules: rules, notation: &d.Notation, stdin: d.In}
	flags.AddEncoding(cmd, &f.encoding)
	cmd.Flags().IntVar(&f.number, "game", 0, "if SOURCE contains several games, use game number `N`")
	return f
}

func (f *sourceFlags) given(name string) bool { return f.cmd.Flags().Changed(name) }

// firstNumber returns the number that --game gives to the first of the games that read returns.
func (f *sourceFlags) firstNumber() int { return max(1, f.number) }

// read returns all the games of a SOURCE, or the one that --game selects.
func (f *sourceFlags) read(ctx context.Context, text string) (source, error) {
	file, err := paths.Resolve(text)
	if err != nil {
		return source{}, usage.Error{Err: err}
	}
	if _, err := os.Stat(file); err == nil || file == "-" || dial.LooksLikeFile(text) {
		return f.readFile(ctx, file)
	}
	return f.fetch(ctx, text)
}

// readOne is like read, but returns an error if there is more than one game.
func (f *sourceFlags) readOne(ctx context.Context, text string) (source, error) {
	s, err := f.read(ctx, text)
	if err != nil {
		return source{}, err
	}
	return s, s.requireOne(text)
}

func (f *sourceFlags) readFile(ctx context.Context, name string) (source, error) {
	f.rules.ExpandGomoku()
	defaults := record.ReadOptions{
		Size: f.rules.Size, WinLength: f.rules.WinLength, Encoding: f.encoding, Style: f.notation.FileStyle(),
		WholeDatabase: true,
	}
	if f.given("variant") {
		defaults.Variant = &f.rules.Variant
	}
	if f.given("game") {
		defaults.Only = &f.number
	}
	games, err := files.Read(ctx, f.stdin, name, func(r io.Reader) ([]record.Game, error) {
		return record.Read(r, defaults)
	})
	if missing, ok := errors.AsType[*record.NoSuchGameError](err); ok {
		return source{}, errNoSuchGame(missing.Count, name)
	}
	return source{games: games}, err
}

// fetch returns the game that an invitation names. If the invitation names a tournament, fetch returns the
// tournament's games.
func (f *sourceFlags) fetch(ctx context.Context, invitation string) (source, error) {
	c, id, err := f.remote.ConnectTo(ctx, invitation)
	if err != nil {
		return source{}, err
	}
	game, gameErr := history.Fetch(ctx, c, id)
	if gameErr == nil {
		if err := history.AddRuling(ctx, c, &game.Record); err != nil {
			return source{}, err
		}
		games, err := selectGame(f, []record.Game{game.Record}, invitation)
		return source{games: games, onServer: true, fetched: &game}, err
	} else if !errors.Is(gameErr, client.ErrGameNotFound) {
		return source{}, gameErr
	}

	listed, err := history.ListTournament(ctx, c, id, f.number)
	if errors.Is(err, client.ErrTournamentNotFound) {
		return source{}, gameErr
	} else if err != nil {
		return source{}, err
	}
	if listed, err = selectGame(f, listed, invitation); err != nil {
		return source{}, err
	}
	games, err := history.FetchListed(ctx, c, listed)
	return source{games: games, onServer: true}, err
}

// selectGame returns the game that --game selects, or all of them if it is not given.
func selectGame[T any](f *sourceFlags, games []T, sourceName string) ([]T, error) {
	switch {
	case !f.given("game"):
		return games, nil
	case f.number < 1 || f.number > len(games):
		return nil, errNoSuchGame(len(games), sourceName)
	default:
		return games[f.number-1 : f.number], nil
	}
}

func errNoSuchGame(count int, sourceName string) error {
	return usage.Errorf("--game must be 1 to %d, the number of games in %s", count, sourceName)
}
