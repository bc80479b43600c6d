package e2e

import (
	"net/http"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

var httpClient = &http.Client{Timeout: wait.Timeout}

func failure[T any](_ T, err error) error { return err }

// inParallel calls f for each number below n, all at once.
func inParallel(t *testing.T, n int, f func(i int)) {
	var wg sync.WaitGroup
	for i := range n {
		wg.Go(func() {
			defer testenv.Recover(t)
			f(i)
		})
	}
	wg.Wait()
}

// submatch returns the first group of a pattern that must match in a text.
func submatch(t *testing.T, pattern, text string) string {
	t.Helper()
	match := regexp.MustCompile(pattern).FindStringSubmatch(text)
	if match == nil {
		t.Fatalf("no match for %q in:\n%s", pattern, text)
	}
	return match[1]
}

func wantIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
}
