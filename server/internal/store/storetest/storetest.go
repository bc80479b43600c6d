// Package storetest is the one suite that every store must pass.
package storetest

import (
	"crypto/sha256"
	"slices"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// Run tests a store. Each call of newDatabase makes an empty database, and
// returns the way to open it.
func Run(t *testing.T, newDatabase func(*testing.T) (open func() (store.Store, error))) {
	for name, test := range map[string]func(*suite){
		"players":    testPlayers,
		"log":        testLog,
		"conditions": testConditions,
		"requests":   testRequests,
		"offer":      testOffer,
		"due":        testDue,
		"lists":      testLists,
		"purge":      testPurge,
		"seekers":    testSeekers,
	} {
		t.Run(name, func(t *testing.T) {
			s := &suite{T: t, open: newDatabase(t)}
			s.reopen()
			defer func() { s.ok(s.store.Close()) }()
			s.commit("yyy", signUp(ada), signUp(bo), store.Probe{})
			test(s)
		})
	}
}

var (
	ada   = &match.Player{ID: "a", Name: `'); "名前" \`}
	bo    = &match.Player{ID: "b", Name: "b"}
	epoch = time.Date(2030, 1, 2, 3, 4, 5, 6000, time.UTC)
	rules = match.Rules{Size: 3, WinLength: 3, MoveTimeout: time.Minute}

	waiting = match.Setup{Rules: rules, Seats: match.Seats{X: ada}}
	playing = match.Setup{Rules: rules, Seats: match.Seats{X: ada, O: bo}}
)

type suite struct {
	*testing.T
	open  func() (store.Store, error)
	store store.Store
}

func (s *suite) ok(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *suite) reopen() {
	s.Helper()
	if s.store != nil {
		s.ok(s.store.Close())
	}
	var err error
	s.store, err = s.open()
	s.ok(err)
}

// commit makes writes, and wants a "y" for each that applies and an "n" for
// each that does not.
func (s *suite) commit(want string, writes ...store.Write) {
	s.Helper()
	applied, err := s.store.Commit(writes)
	s.ok(err)
	if !slices.EqualFunc(applied, []byte(want), func(a bool, w byte) bool { return a == (w == 'y') }) {
		s.Fatalf("applied = %v, want %s", applied, want)
	}
}

func (s *suite) events(id match.ID, after int) []match.Event {
	s.Helper()
	events, err := s.store.Events(s.Context(), id, after)
	s.ok(err)
	return events
}

func signUp(p *match.Player) store.AddPlayer {
	return store.AddPlayer{Player: p, Token: sha256.Sum256([]byte(p.ID)), Time: epoch}
}

// A game makes the writes that the referee would.
type game struct {
	*match.Match
	suite *suite
}

func (s *suite) create(id match.ID, setup match.Setup, requests ...store.Request) (*game, store.Create) {
	e := match.Create(setup, epoch)
	m, err := match.Replay(id, e)
	s.ok(err)
	c := store.Creation(m, e)
	c.Requests = requests
	return &game{m, s}, c
}

func (g *game) do(c match.Command) store.Append {
	d, err := g.Decide(c, g.Updated.Add(time.Second))
	g.suite.ok(err)
	g.Match, err = g.Apply(d.Event)
	g.suite.ok(err)
	return store.Change(g.Match, d.Event)
}

func (g *game) move(row, col int) store.Append {
	return g.do(match.Move{By: g.Holder(g.Turn()), Cell: engine.Cell{Row: row, Col: col}})
}
