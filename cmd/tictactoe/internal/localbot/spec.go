// Package localbot runs a bot on this machine. A bot is a Gomocup engine, or the built-in computer.
package localbot

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/usage"
	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/gomocup"
	"github.com/tictactoe/tictactoe/internal/paths"
)

// A Spec specifies which bot to run. At most one of Command and Level is set. If neither is, the bot is a client,
// which package clientbot runs, and only Settings.Dir is used.
type Spec struct {
	// Command is the command line of an engine. Call FindProgram before using it.
	Command []string
	Level   bot.Level
	// Settings are filled in by Options.Configure.
	Settings Settings

	// path is the absolute path of the executable, and dir is the directory that holds it once symbolic links
	// are followed.
	path, dir string
}

// IsEngine reports whether the bot is an external program.
func (s *Spec) IsEngine() bool { return len(s.Command) > 0 }

func (s *Spec) isClient() bool { return !s.IsEngine() && s.Level == 0 }

// FindProgram finds the engine's executable, and checks that it can be run.
func (s *Spec) FindProgram() (err error) {
	if s.Command[0], err = paths.Resolve(s.Command[0]); err != nil {
		return err
	}
	file := s.Command[0]
	path, err := exec.LookPath(file)
	if err != nil {
		if _, statErr := os.Stat(file); statErr == nil && filepath.Base(file) == file {
			return usage.Errorf("to run a file in the current directory, write ./%s", file)
		}
		return fmt.Errorf("cannot run the engine: %w", err)
	}
	if s.path, err = filepath.Abs(path); err != nil {
		return err
	}
	target, err := filepath.EvalSymlinks(s.path)
	s.dir = filepath.Dir(target)
	return err
}

// program returns the description of an engine's process.
func (s *Spec) program() gomocup.Program {
	program := gomocup.Program{
		Command: append([]string{s.path}, s.Command[1:]...), Dir: s.Settings.Dir, Info: s.Settings.Info,
	}
	// An engine expects to run in its own directory, where its data files are. But arguments can be relative paths, so
	// a command with arguments runs in the user's working directory.
	if program.Dir == "" && len(s.Command) == 1 {
		program.Dir = s.dir
	}
	return program
}

// ProgramName derives a player name from the command: "rapfi" for "./pbrain-rapfi.exe", and "mine" for "python3
// mine.py".
func (s *Spec) ProgramName() string {
	file := s.Command[0]
	if mayBeInterpreter := filepath.Base(file) == file; mayBeInterpreter {
		file = cmp.Or(firstFile(s.Command[1:]), file)
	}
	name := strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))
	return fmt.Sprintf("%.32s", cmp.Or(strings.TrimPrefix(name, "pbrain-"), "engine"))
}

// firstFile returns the first argument that names a file, or "".
func firstFile(args []string) string {
	for _, arg := range args {
		if info, err := os.Stat(arg); err == nil && !info.IsDir() {
			return arg
		}
	}
	return ""
}
