package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/plain"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/screen"
	"github.com/tictactoe/tictactoe/internal/names"
	"github.com/tictactoe/tictactoe/internal/notation"
)

// display chooses among the full screen, the line mode and JSON.
type display struct {
	plain, ascii, json bool
	notation           notation.Style
	// bell is nil for a command that takes no seat.
	bell *play.Bell
	// lines, unless nil, is the console on which several games are played in turn.
	lines *plain.Console
}

func addDisplayFlags(cmd *cobra.Command) *display {
	d := &display{}
	cmd.Flags().BoolVar(&d.ascii, "ascii", false, "draw the board without box-drawing characters")
	addNotationFlag(cmd, &d.notation)
	return d
}

func addNotationFlag(cmd *cobra.Command, style *notation.Style) {
	addChoice(cmd, style, "notation", "how cells are named; in gomoku's the letter is the column, and rows count from the bottom", notation.Default, notation.Gomoku)
}

func (d *display) withScreen(cmd *cobra.Command) *display {
	cmd.Flags().BoolVar(&d.plain, "plain", false, "print line by line, as for a pipe or a screen reader")
	return d
}

func (d *display) withBell(cmd *cobra.Command) *display {
	d.bell = play.NewBell()
	cmd.Flags().BoolVar(&d.bell.Off, "no-bell", false, "do not ring when your turn comes after a long wait")
	return d
}

func (d *display) withJSON(cmd *cobra.Command) *display {
	cmd.Flags().BoolVar(&d.json, "json", false, "print the server's reply as JSON")
	return d
}

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

// windowSize returns zeros unless standard output is a terminal.
func windowSize() (width, height int) {
	width, height, _ = term.GetSize(int(os.Stdout.Fd()))
	return max(0, width), height
}

func (d *display) useASCII() bool {
	locale := strings.ToLower(cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_CTYPE"), os.Getenv("LANG"), "utf-8"))
	return d.ascii || !strings.Contains(strings.ReplaceAll(locale, "-", ""), "utf8")
}

func (d *display) console() plain.Console {
	if d.lines != nil {
		return *d.lines
	}
	return plain.Console{
		In: os.Stdin, Out: os.Stdout, Err: os.Stderr,
		Interactive: isTerminal(os.Stdin),
		ASCII:       d.useASCII(),
		Notation:    d.notation,
		Window:      windowSize,
	}
}

func (d *display) terminal() (t screen.Terminal, usable bool) {
	usable = !d.plain && os.Getenv("TERM") != "dumb" && isTerminal(os.Stdin) && isTerminal(os.Stdout)
	return screen.Terminal{In: os.Stdin, Out: os.Stdout, ASCII: d.useASCII(), NoColor: os.Getenv("NO_COLOR") != "", Notation: d.notation}, usable
}

// play runs a game on the full screen if it can, and leaves the last board behind.
func (d *display) play(ctx context.Context, game play.Game, options play.Options) error {
	if isTerminal(os.Stdout) {
		options.Bell = d.bell
	}
	t, usable := d.terminal()
	if !usable {
		return d.console().Play(ctx, game, options)
	}
	last, parting, err := t.Play(ctx, game, options)
	if last.Version > 0 {
		d.console().Leave(options, last, parting...)
	}
	return err
}

// report prints the outcome of one call.
func (d *display) report(p play.Position, reply proto.Message) error {
	if d.json {
		return printJSON(reply)
	}
	d.console().Show(p)
	return nil
}

// printJSON prints a message on one line that is the same from run to run, with
// anything escaped that a terminal might act on.
func printJSON(m proto.Message) error {
	loose, err := protojson.MarshalOptions{EmitDefaultValues: true}.Marshal(m)
	var compact bytes.Buffer
	if err := cmp.Or(err, json.Compact(&compact, loose)); err != nil {
		return err
	}
	var safe strings.Builder
	for _, c := range compact.String() {
		if names.Unsafe(c) {
			fmt.Fprintf(&safe, `\u%04x`, c)
		} else {
			safe.WriteRune(c)
		}
	}
	_, err = fmt.Println(safe.String())
	return err
}
