package runner

import (
	"io"
	"testing"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/clientbot"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/localbot"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/openings"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

func TestParseClients(t *testing.T) {
	args := []string{
		"client:python3 alice/bot.py --depth=2", "b=Client:'my bot' x", "client:a=b", "client:./x", "client:./x",
	}
	var names []string
	var commands [][]string
	for _, contestant := range must.Do(ParseContestants(args, io.Discard))(t) {
		names, commands = append(names, contestant.Name), append(commands, contestant.Client.Command)
	}
	must.Equal(t, "the names", names, []string{"alice", "b", "a=b", "x #4", "x #5"})
	must.Equal(t, "the commands", commands,
		[][]string{{"python3", "alice/bot.py", "--depth=2"}, {"my bot", "x"}, {"a=b"}, {"./x"}, {"./x"}})
}

func TestClientAndEngineHaveDifferentTerms(t *testing.T) {
	hash := func(c Contestant) string {
		return (&run{Config: Config{Contestants: []Contestant{c}, Openings: &openings.Source{}}}).terms().hash()
	}
	command := []string{"./bot"}
	if hash(Contestant{Client: &clientbot.Program{Command: command}}) ==
		hash(Contestant{Spec: localbot.Spec{Command: command}}) {
		t.Error("a client has the same terms as an engine with the same command")
	}
}
