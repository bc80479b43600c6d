package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"mvdan.cc/sh/v3/shell"

	"github.com/tictactoe/tictactoe/internal/names"
	"github.com/tictactoe/tictactoe/internal/paths"
)

// A contestant is a thinker under its name in a run.
type contestant struct {
	name    string
	thinker thinker
}

func readContestants(args []string) (contestants []contestant, err error) {
	if len(args) < 2 {
		return nil, misuse("give two programs or more, such as: ./engine computer:hard")
	}
	counts := map[string]int{}
	for _, arg := range args {
		c, err := readContestant(unwrap(arg))
		if err != nil {
			return nil, err
		}
		contestants = append(contestants, c)
		counts[names.Look(c.name)]++
	}
	for i, c := range contestants {
		if counts[names.Look(c.name)] > 1 {
			contestants[i].name = fmt.Sprintf("%.27s #%d", c.name, i+1)
			fmt.Fprintf(os.Stderr, "%s is %q.\n", contestants[i].name, args[i])
		}
	}
	return contestants, nil
}

// readContestant takes an argument whole if it names a file, whatever it holds.
func readContestant(arg string) (c contestant, err error) {
	isFile := func(text string) bool {
		path, _ := paths.Resolve(text) // What is no path is no file either.
		_, err := os.Stat(path)
		return err == nil
	}
	if name, rest, named := strings.Cut(arg, "="); named && !isFile(arg) && !strings.ContainsAny(name, `/\ `) {
		if c.name, err = names.Parse(name); err != nil {
			return c, misuse("in %q, what comes before = is %w", arg, err)
		}
		arg = rest
	}
	if level, ours := strings.CutPrefix(strings.ToLower(arg), "computer:"); ours {
		if c.thinker.level, err = parseLevel(level); err != nil {
			return c, misuse("%q has no such level: %w", arg, err)
		}
		c.name = cmp.Or(c.name, level+" computer")
		return c, nil
	}
	c.thinker.program = []string{arg}
	if !isFile(arg) {
		if c.thinker.program, err = splitCommand(arg); err != nil {
			return c, misuse("cannot read the command %q: %w", arg, err)
		} else if len(c.thinker.program) == 0 {
			return c, misuse("a program is empty")
		}
	}
	err = c.thinker.findProgram()
	c.name = cmp.Or(c.name, c.thinker.programName())
	return c, err
}

// splitCommand splits a command into words as a POSIX shell does. On Windows a backslash separates directories.
func splitCommand(command string) ([]string, error) {
	return shell.Fields(filepath.ToSlash(command), nil)
}

// unwrap drops the quotes around a whole argument, but not those of its first and last words.
func unwrap(arg string) string {
	if words, err := splitCommand(arg); err == nil && len(words) > 1 {
		return strings.TrimSpace(arg)
	}
	return paths.Trim(arg)
}
