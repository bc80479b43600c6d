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

// errorOf returns only the error of a call that has two results.
func errorOf[T any](_ T, err error) error { return err }

// inParallel calls f(0) to f(n-1) concurrently, and waits for all of the calls to return.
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

// submatch returns the first capture group of pattern in text. It fails the test if there is no match.
func submatch(t *testing.T, pattern, text string) string {
	t.Helper()
	match := regexp.MustCompile(pattern).FindStringSubmatch(text)
	if match == nil {
		t.Fatalf("no match for %q in:\n%s", pattern, text)
	}
	return match[1]
}

// wantIn reports an error for each part that text does not contain.
func wantIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("got:\n%s\nwant it to contain %q", text, part)
		}
	}
}

func wantNotIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("got:\n%s\nwant it not to contain %q", text, part)
		}
	}
}
