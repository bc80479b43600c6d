package tournament

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

var (
	organizer = &match.Player{ID: "organizer", Name: "the organizer"}
	epoch     = time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
)

// player returns the nth player to join, counted from 1.
func player(n int) *match.Player {
	return &match.Player{ID: strconv.Itoa(n), Name: fmt.Sprint("name ", n)}
}

// A fixture is a tournament together with its event log and the games that it has started.
type fixture struct {
	testing.TB
	*Tournament
	log []Event
	// setups holds the setup of every game. playing lists the IDs of the games that have no result yet.
	setups  map[match.ID]match.Setup
	playing []match.ID
	ids     int
	// openings, if not nil, supplies openings as in a local run.
	openings OpeningSource
	// These fields are passed to Next.
	now           time.Time
	connected     map[string]bool
	computerLimit int
}

func newFixture(t testing.TB, s Settings, entrants int, roster ...RosterEntry) *fixture {
	s.GamesPerPairing, s.Concurrency = max(1, s.GamesPerPairing), max(1, s.Concurrency)
	f := &fixture{TB: t, Tournament: New("t"), setups: map[match.ID]match.Setup{}, now: epoch}
	f.connected, f.computerLimit = map[string]bool{}, math.MaxInt
	f.apply(Event{Created: &Setup{Name: "test", Organizer: *organizer, Settings: s, Roster: roster, Created: epoch}})
	for n := range entrants {
		f.do(Join{By: player(n + 1)})
	}
	return f
}

// apply applies e after a JSON round trip, restoring the names as the store does. It also verifies ProgressAfter.
func (f *fixture) apply(e Event) {
	f.Helper()
	text := must.Do(json.Marshal(e))(f)
	var stored Event
	must.NoError(f, json.Unmarshal(text, &stored))
	for i, p := range stored.Players() {
		p.Name = e.Players()[i].Name
	}
	if e.Created != nil {
		for i, place := range e.Created.Roster {
			stored.Created.Roster[i].Name = place.Name
		}
	}
	predicted := f.ProgressAfter(stored)
	if err := f.Apply(stored); err != nil {
		f.Fatalf("%s: %v", text, err)
	}
	if got := f.Progress(); got != predicted {
		f.Fatalf("after %s: got progress %+v, want %+v as predicted by ProgressAfter", text, got, predicted)
	}
	f.log = append(f.log, e)
}

// do runs a command that must be accepted, and then applies all the events that Next produces.
func (f *fixture) do(c Command) {
	f.Helper()
	e, err := c.Decide(f.Tournament)
	if err != nil {
		f.Fatalf("%T: %v", c, err)
	} else if e != nil {
		f.apply(*e)
	}
	f.advance()
}

func (f *fixture) start() { f.do(Start{By: organizer, Round: f.round() + 1}) }

func (f *fixture) advance() {
	newID := func() match.ID {
		f.ids++
		return match.ID(strconv.Itoa(f.ids))
	}
	c := Conditions{
		Now: f.now, Batch: 64, Limit: math.MaxInt, NewID: newID, Connected: f.connected, ComputerLimit: f.computerLimit,
	}
	for e := f.Next(c); e != nil; e = f.Next(c) {
		if f.openings != nil {
			if more := must.Do(f.MoreOpenings(e.GamesStarted, f.openings))(f); more != nil {
				e = more
			}
		}
		for i, setup := range f.Setups(e.GamesStarted) {
			f.setups[e.GamesStarted[i].ID] = setup
			f.playing = append(f.playing, e.GamesStarted[i].ID)
		}
		f.apply(*e)
	}
}

// end records the outcome of the game f.playing[i].
func (f *fixture) end(i int, outcome match.Outcome) { f.endBy(i, outcome, match.Line) }

func (f *fixture) endBy(i int, outcome match.Outcome, reason match.Reason) {
	id := f.playing[i]
	f.playing = append(f.playing[:i], f.playing[i+1:]...)
	f.apply(f.EndGames([]Result{{Game: id, Outcome: outcome, Reason: reason}}, f.now))
	f.advance()
}

// sides returns the player numbers of X and O in a game.
func (f *fixture) sides(id match.ID) (x, o int) {
	x, _ = strconv.Atoi(f.setups[id].X.ID)
	o, _ = strconv.Atoi(f.setups[id].O.ID)
	return x, o
}

// playOut ends games, oldest first, until no game is in progress.
func (f *fixture) playOut(outcome func(x, o int) match.Outcome) {
	for len(f.playing) > 0 {
		f.end(0, outcome(f.sides(f.playing[0])))
	}
}

func lowerWins(x, o int) match.Outcome {
	if x < o {
		return match.XWon
	}
	return match.OWon
}

// wantStandings checks the standings. Each row is written as "rank id points wins-draws-losses tiebreak".
func (f *fixture) wantStandings(want ...string) {
	f.Helper()
	var got []string
	for _, s := range f.Results().Standings() {
		got = append(got, fmt.Sprintf("%d %s %v %d-%d-%d %v",
			s.Rank, s.Player.ID, s.Points, s.Wins, s.Draws, s.Losses, s.TieBreak))
	}
	if fmt.Sprintf("%q", got) != fmt.Sprintf("%q", want) {
		f.Errorf("got  %q\nwant %q", got, want)
	}
}

// standing returns the standing of player n, without its rank and tiebreak.
func (f *fixture) standing(n int) Standing {
	scores := f.scores()
	return scores[slices.IndexFunc(scores, func(s Standing) bool { return s.Player.ID == player(n).ID })]
}

// wantPlaying checks the games in progress, oldest first. Each game is written as "X-O", with player numbers.
func (f *fixture) wantPlaying(want ...string) {
	f.Helper()
	var got []string
	for _, id := range f.playing {
		x, o := f.sides(id)
		got = append(got, fmt.Sprintf("%d-%d", x, o))
	}
	must.Equal(f, "the games in progress", got, want)
}

func (f *fixture) wantCounts(status Status, finished, total int) {
	f.Helper()
	if s := f.Summary(); s.Status != status || s.FinishedGames != finished || s.GameCount != total {
		f.Errorf("got status %d with %d of %d games finished, want status %d with %d of %d",
			s.Status, s.FinishedGames, s.GameCount, status, finished, total)
	}
}
