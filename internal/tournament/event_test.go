package tournament

import (
	"encoding/json"
	"testing"

	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

func TestSupportedRejectsValuesFromNewerRelease(t *testing.T) {
	for text, want := range map[string]bool{
		`{"created":{"settings":{"format":2,"rules":{"variant":2},"computers":[4]}}}`: true,
		`{"created":{"settings":{"format":99}}}`:                                      false,
		`{"created":{"settings":{"rules":{"variant":3}}}}`:                            false,
		`{"created":{"settings":{"computers":[5]}}}`:                                  false,
		`{"games_ended":[{"outcome":4}]}`:                                             true,
		`{"games_ended":[{"outcome":5}]}`:                                             false,
		`{"ruled":{"outcome":4}}`:                                                     true,
		`{"ruled":{"outcome":5}}`:                                                     false,
		`{"closed":4}`:                                                                true,
		`{"closed":5}`:                                                                false,
	} {
		var e Event
		if err := json.Unmarshal([]byte(text), &e); err != nil || e.Supported() != want {
			t.Errorf("%s: got %t, %v; want %t", text, e.Supported(), err, want)
		}
	}
}

// The database migration calls these methods on a tournament whose first event is damaged.
func TestTournamentWithoutFirstEventHasNoGames(t *testing.T) {
	empty := New("id")
	must.Equal(t, "the progress", empty.Progress(), Progress{})
	must.Equal(t, "the computer's games", empty.Setup.Settings.ComputerGames(0), 0)
}
