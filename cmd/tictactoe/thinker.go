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
	"github.com/tictactoe/tictactoe/internal/paths"
)

// A thinker chooses moves on this machine. It is a Gomocup engine, or else the computer at a level.
type thinker struct {
	// program is the command as it was given. Path is the absolute path of its executable, and dir
	// the directory that holds it once symbolic links are followed.
	program   []string
	path, dir string
	level     bot.Level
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
	if t.program[0], err = paths.Resolve(t.program[0]); err != nil {
		return err
	}
	file := t.program[0]
	if t.path, err = exec.LookPath(file); err == nil {
		return t.resolvePath()
	} else if _, statErr := os.Stat(file); statErr == nil && filepath.Base(file) == file {
		return misuse("to run the file in this folder, write ./%s", file)
	}
	return fmt.Errorf("cannot run the engine: %w", err)
}

func (t *thinker) resolvePath() (err error) {
	if t.path, err = filepath.Abs(t.path); err != nil {
		return err
	}
	target, err := filepath.EvalSymlinks(t.path)
	t.dir = filepath.Dir(target)
	return err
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

// A localPlayer is a thinker that is ready to play.
type localPlayer struct {
	// bridge is nil for the computer, which has computer instead.
	bridge   *bridge.Bridge
	computer client.Chooser
	report   func(gameID, line string)
}

// newPlayer fills in the rest of a bridge's config from the thinker and the flags.
func (t *thinker) newPlayer(f thinkingFlags, config bridge.Config) localPlayer {
	if t.level != 0 {
		return localPlayer{computer: bridge.Computer(t.level, f.moveTime), report: config.Report}
	}
	config.MoveTime = f.moveTime
	config.Program.Command = append([]string{t.path}, t.program[1:]...)
	if len(t.program) == 1 { // Engines read files that lie beside them, whereas arguments name the user's files.
		config.Program.Dir = t.dir
	}
	if f.trace {
		config.Program.Trace = func(direction, line string) { fmt.Fprintln(os.Stderr, direction, words.Clean(line)) }
	}
	return localPlayer{bridge: bridge.New(config), report: config.Report}
}

// playAs returns the arguments for a client's Play, which is to run until ctx ends.
func (p localPlayer) playAs(ctx context.Context, c *client.Client) (client.Chooser, client.PlayOptions) {
	options := client.PlayOptions{
		OnOutcome: func(client.Seat) {},
		OnRefusal: func(r client.Refusal) {
			if !play.Illegal(r.Err) { // The bridge has reported those.
				p.report(r.GameID, "a move was refused: "+r.Err.Error())
			}
		},
	}
	if p.bridge == nil {
		return p.computer, options
	}
	options.OnOutcome = func(seat client.Seat) { p.bridge.End(seat.Game.ID) }
	return p.bridge.Chooser(ctx, c), options
}
