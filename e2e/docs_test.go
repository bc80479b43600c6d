package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

var consoleBlock = regexp.MustCompile("(?s)```console\n(.*?)```")

// readDoc returns a page of the documentation.
func readDoc(t *testing.T, page string) string {
	t.Helper()
	return string(must.Do(os.ReadFile(filepath.Join(root, page)))(t))
}

// runTranscript runs the commands of a page's console blocks in one shell, and checks that their output matches
// the output on the page. The commands require the given programs.
func runTranscript(t *testing.T, page string, programs ...string) {
	for _, program := range programs {
		testenv.Program(t, program)
	}
	s := newServer(t)
	var script, want strings.Builder
	for _, block := range consoleBlock.FindAllStringSubmatch(readDoc(t, page), -1) {
		continued := false
		for line := range strings.Lines(block[1]) {
			if command, ok := strings.CutPrefix(line, "$ "); ok || continued {
				script.WriteString(command)
				continued = strings.HasSuffix(line, "\\\n") || strings.HasSuffix(line, "|\n")
			} else {
				want.WriteString(line)
			}
		}
	}
	addresses := strings.NewReplacer("localhost:50051", s.addr, "localhost:8080", s.http)
	bash := testenv.Program(t, "bash")
	shell := s.user().startProgram(newTempDir(t), bash, "-c", addresses.Replace(script.String()))
	if got := shell.wait(0); got != want.String() || got == "" {
		t.Errorf("got:\n%s\nwant:\n%s", got, &want)
	}
}

func TestGrpcurlExampleInReadme(t *testing.T) {
	t.Parallel()
	runTranscript(t, "README.md", "grpcurl", "jq")
}

func TestGrpcurlExampleInAPIDoc(t *testing.T) {
	t.Parallel()
	runTranscript(t, "docs/api.md", "grpcurl", "jq")
}

func TestCommandsInClientsDoc(t *testing.T) {
	t.Parallel()
	runTranscript(t, "docs/clients.md", "grpcurl", "curl", "jq")
}

func TestGoCodeInDocsMatchesRunnableExamples(t *testing.T) {
	words := func(code string) string { return strings.Join(strings.Fields(code), " ") }
	examples := words(readDoc(t, "client/example_test.go") + readDoc(t, "engine/classic/example_test.go"))
	blocks := regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(readDoc(t, "docs/clients.md"), -1)
	if len(blocks) == 0 {
		t.Fatal("docs/clients.md has no Go code blocks")
	}
	for _, block := range blocks {
		if !strings.Contains(examples, words(block[1])) {
			t.Errorf("no example contains:\n%s", block[1])
		}
	}
}
