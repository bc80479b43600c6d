package runner

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/clientbot"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/cmdline"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/flags"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/localbot"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/usage"
	"github.com/tictactoe/tictactoe/internal/names"
	"github.com/tictactoe/tictactoe/internal/paths"
)

// A Contestant is a bot and its name in a run.
type Contestant struct {
	Name string
	// Spec holds only the settings if the contestant is a client.
	localbot.Spec
	// Client is nil unless the contestant is a program that plays through the server's API.
	Client *clientbot.Program
}

// clientPrefix marks the command of a client.
const clientPrefix = "client:"

// ParseContestants parses arguments of the form [NAME=]PROGRAM. If several names look alike, it appends a number to
// each, and prints which argument each name refers to.
func ParseContestants(args []string, stderr io.Writer) (contestants []Contestant, err error) {
	if len(args) < 2 {
		return nil, usage.Errorf("specify at least two programs, such as: ./engine computer:hard")
	}
	for _, arg := range args {
		contestant, err := parseContestant(unquote(arg))
		if err != nil {
			return nil, err
		}
		contestants = append(contestants, contestant)
	}
	nameClients(contestants)
	counts := map[string]int{}
	for _, contestant := range contestants {
		counts[names.ComparisonKey(contestant.Name)]++
	}
	for i, contestant := range contestants {
		if counts[names.ComparisonKey(contestant.Name)] > 1 {
			contestants[i].Name = fmt.Sprintf("%.27s #%d", contestant.Name, i+1)
			fmt.Fprintf(stderr, "%s is %q.\n", contestants[i].Name, args[i])
		}
	}
	return contestants, nil
}

// ApplyOptions gives each contestant its settings from --option.
func ApplyOptions(contestants []Contestant, options *localbot.Options) error {
	var names []string
	var specs []*localbot.Spec
	for i := range contestants {
		names = append(names, contestants[i].Name)
		specs = append(specs, &contestants[i].Spec)
	}
	return options.Configure(names, specs)
}

// nameClients gives a default name to each client that has no name.
func nameClients(contestants []Contestant) {
	var unnamed []*Contestant
	var programs []*clientbot.Program
	for i, contestant := range contestants {
		if contestant.Client != nil && contestant.Name == "" {
			unnamed = append(unnamed, &contestants[i])
			programs = append(programs, contestant.Client)
		}
	}
	for i, name := range clientbot.DefaultNames(programs) {
		unnamed[i].Name = name
	}
}

// parseContestant parses one [NAME=]PROGRAM. It never splits an argument that names a file, even if the argument
// contains spaces or an equals sign. It gives no default name to a client, because that depends on the other clients.
func parseContestant(arg string) (c Contestant, err error) {
	name, rest, named := strings.Cut(arg, "=")
	if named && !isFile(arg) && !isClient(arg) && !strings.ContainsAny(name, `/\ `) {
		if c.Name, err = names.Parse(name); err != nil {
			return c, usage.Errorf("cannot use the text before = in %q: %w", arg, err)
		}
		arg = rest
	}
	if level, builtIn := strings.CutPrefix(strings.ToLower(arg), "computer:"); builtIn {
		if c.Level, err = flags.ParseLevel(level); err != nil {
			return c, usage.Errorf("unknown level in %q: %w", arg, err)
		}
		c.Name = cmp.Or(c.Name, level+" computer")
		return c, nil
	}
	if isClient(arg) {
		c.Client = &clientbot.Program{}
		c.Client.Command, err = parseCommand(arg[len(clientPrefix):])
		return c, err
	}
	if c.Command, err = parseCommand(arg); err != nil {
		return c, err
	}
	err = c.FindProgram()
	c.Name = cmp.Or(c.Name, c.ProgramName())
	return c, err
}

func parseCommand(text string) ([]string, error) {
	if isFile(text) {
		return []string{text}, nil
	}
	command, err := cmdline.Split(text)
	if err != nil {
		return nil, usage.Errorf("cannot parse the command %q: %w", text, err)
	} else if len(command) == 0 {
		return nil, usage.Errorf("a PROGRAM argument is empty")
	}
	return command, nil
}

func isClient(arg string) bool {
	return strings.EqualFold(arg[:min(len(arg), len(clientPrefix))], clientPrefix)
}

func isFile(text string) bool {
	path, _ := paths.Resolve(text) // An invalid path names no file.
	_, err := os.Stat(path)
	return err == nil
}

// unquote removes quotes that enclose the whole argument. It keeps them if they belong to separate words of a command,
// as in `"my engine" "my weights"`.
func unquote(arg string) string {
	if command, err := cmdline.Split(arg); err == nil && len(command) > 1 {
		return strings.TrimSpace(arg)
	}
	return paths.Trim(arg)
}
