package clientbot

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

func TestOutputIsSplitIntoSafeLines(t *testing.T) {
	var lines []string
	o := &output{token: "secret", onLine: func(line string) { lines = append(lines, line) }}
	long := strings.Repeat("x", maxLineBytes)
	for _, data := range []string{"my sec", "ret\r\n\n\t\x1b[2J\xff\n", long, "more\nunfinished"} {
		must.Equal(t, "the bytes written", must.Do(o.Write([]byte(data)))(t), len(data))
	}
	o.endLine()
	must.Equal(t, "the lines", lines, []string{"my [token]", "    ?[2J\ufffd", long, "unfinished"})
	must.Equal(t, "the long line that was kept", o.last[2], long[:keptLineLength])
}

func TestOutputKeepsOnlyLastLines(t *testing.T) {
	o := &output{token: "secret", onLine: func(string) {}}
	for i := range 25 {
		fmt.Fprintln(o, i)
	}
	must.Equal(t, "the last lines", strings.Join(o.last, " "), "15 16 17 18 19 20 21 22 23 24")
}
