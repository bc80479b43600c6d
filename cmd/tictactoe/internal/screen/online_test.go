package screen

import (
	"context"
	"errors"
	"iter"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/engine"
)

var ada, bo = client.Player{ID: "1", Name: "ada"}, client.Player{ID: "2", Name: "bo"}

// showOnline returns a user who plays X in an online game, and sees the given snapshot.
func showOnline(t *testing.T, game client.Game) *user {
	options := play.Options{Connection: &play.Connection{Client: &client.Client{}}}
	m := newPlayScreen(t.Context(), Terminal{}, nil, options)
	m.show(play.PositionFor(game, engine.X))
	return &user{T: t, model: m, inbox: make(chan tea.Msg, 99)}
}

func TestClocksAreFrozenDuringOutage(t *testing.T) {
	for why, err := range map[string]error{
		"Connection lost.":               errors.New("gone"),
		"The server's database is down.": client.ErrDatabaseUnavailable,
	} {
		synctest.Test(t, func(t *testing.T) {
			rules := client.Rules{Size: 3, MoveTimeout: 40 * time.Second, Clock: client.Clock{Initial: time.Minute}}
			u := showOnline(t, client.Game{
				Version: 4, Rules: rules, X: ada, O: bo, Turn: engine.X, ClockRunning: true,
				XTimeLeft: 50 * time.Second, OTimeLeft: time.Minute,
				Updated: time.Now(), Deadline: time.Now().Add(rules.MoveTimeout),
			})
			u.press("zz⏎") // The error message must not hide the warning.
			u.wait(5 * time.Second)
			u.send(connectionMsg{err})
			u.wait(10 * time.Second)
			u.send(connectionMsg{err})
			u.wait(10 * time.Second)
			u.sees("ada 0:45", "bo 1:00", "0:35 left", why, "The time is frozen on screen")
			u.send(connectionMsg{})
			u.sees("ada 0:25", "0:15 left", "· connected")
		})
	}
}

// silentGame is a game in which nothing happens.
type silentGame struct{ play.Game }

func (silentGame) Watch(context.Context, bool) iter.Seq2[play.Position, error] {
	return func(func(play.Position, error) bool) {}
}

func TestCanceledRematchReturnsToPreviousGame(t *testing.T) {
	rules := client.Rules{Size: 1}
	for want, canceled := range map[string]client.Game{
		"Your opponent declined the rematch.": {Ending: client.ByResignation, Declined: true},
		"You withdrew your rematch offer.":    {Ending: client.ByResignation},
		"The rematch offer expired.":          {Ending: client.ByTimeout},
	} {
		for earlierOffers, canOfferAgain := range map[int]bool{3: true, 4: false} {
			u := showOnline(t, client.Game{
				Version: 3, Rules: rules, Rows: []string{"X"}, X: ada, O: bo, Ending: client.ByLine, Winner: engine.X,
				RematchOfferCount: earlierOffers,
			})
			m := u.model.(*playScreen)
			m.game, m.stopWatching = silentGame{}, func() {}
			m.startRematch(rematchMsg{game: silentGame{}})
			canceled.ID, canceled.Version, canceled.Status = "rematch", 2, client.StatusCancelled
			canceled.Rules, canceled.O = rules, ada
			m.show(play.PositionFor(canceled, engine.O))
			u.sees("│   X   │", "You (X) won", "score 1-0", want)
			if strings.Contains(u.screen(), "r offer a new rematch") != canOfferAgain {
				t.Errorf("after %d offers, want a key for a new offer: %t\n%s",
					earlierOffers+1, canOfferAgain, u.screen())
			}
		}
	}
}
