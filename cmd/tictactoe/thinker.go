package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/bridge"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/gomocup"
	"github.com/tictactoe/tictactoe/internal/paths"
)

// A thinker chooses moves on this machine. It is a Gomocup engine, or else the computer at a level.
type thinker struct {
	program []string
	level   bot.Level
}

// thinkingFlags hold for every thinker of a command.
type thinkingFlags struct {
	moveTime time.Duration
	trace    bool
}

func (f *thinkingFlags) add(cmd *cobra.Command) {
	cmd.Flags().Var((*duration)(&f.moveTime), "move-time", "the most to think about a move (default for a program: 5s, unless there is a clock)")
	cmd.Flags().BoolVar(&f.trace, "trace", false, "show all that a program is told and says")
}

// findProgram checks that the program can be run.
func (t *thinker) findProgram() (err error) {
	if t.program[0], err = paths.Meant(t.program[0]); err != nil {
		return err
	}
	file := t.program[0]
	if _, err = exec.LookPath(file); err == nil {
		return nil
	} else if _, statErr := os.Stat(file); statErr == nil && filepath.Base(file) == file {
		return misuse("to run the file in this folder, write ./%s", file)
	}
	return fmt.Errorf("cannot run the engine: %w", err)
}

// programName returns "rapfi" for "./pbrain-rapfi.exe", and "mine" for "python3 mine.py".
func (t *thinker) programName() string {
	file := t.program[0]
	for _, word := range t.program[1:] {
		if info, err := os.Stat(word); err == nil && !info.IsDir() && filepath.Base(t.program[0]) == t.program[0] {
			file = word
			break
		}
	}
	name := strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))
	return fmt.Sprintf("%.32s", cmp.Or(strings.TrimPrefix(name, "pbrain-"), "engine"))
}

// prepare returns what client.Play needs for the thinker to play. Its processes come from a
// pool, and what goes wrong in a game is reported in a line.
func (t *thinker) prepare(
	ctx context.Context, c *client.Client, f thinkingFlags, pool *bridge.Pool, report func(gameID, line string),
) (client.Chooser, client.PlayOptions) {
	options := client.PlayOptions{
		OnOutcome: func(client.Seat) {},
		OnRefusal: func(r client.Refusal) {
			if !play.Illegal(r.Err) { // The bridge has told of those.
				report(r.GameID, "a move was refused: "+r.Err.Error())
			}
		},
	}
	if t.level != 0 {
		return bridge.Computer(t.level, f.moveTime), options
	}
	program := gomocup.Program{Command: t.program}
	if f.trace {
		program.Trace = func(direction, line string) { fmt.Fprintln(os.Stderr, direction, words.Clean(line)) }
	}
	engines := bridge.New(ctx, bridge.Config{Client: c, Program: program, Pool: pool, MoveTime: f.moveTime, Report: report})
	options.OnOutcome = func(seat client.Seat) { engines.End(seat.Game.ID) }
	return engines.Choose, options
}
