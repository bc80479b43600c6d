package tournament

import (
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

// changeAtRandom makes one random change to a ladder whose players are numbered up to 30. It might be rejected.
func (f *fixture) changeAtRandom(r *rand.Rand) {
	who := player(1 + r.IntN(30))
	var command Command
	switch roll := r.IntN(100); {
	case roll < 70 && len(f.playing) > 0:
		reasons := []match.Reason{match.Line, match.Timeout, match.Timeout, match.ProgramFailed, match.IllegalMove}
		f.endBy(r.IntN(len(f.playing)), match.Outcome(1+r.IntN(4)), reasons[r.IntN(len(reasons))])
		return
	case roll < 80:
		f.connected[who.ID] = r.IntN(5) > 0
		f.wait(time.Duration(r.Int64N(int64(time.Minute))))
		return
	case roll < 86:
		join := Join{By: who}
		if roster := f.Setup.Roster; len(roster) > 0 {
			join.Code = string(roster[r.IntN(len(roster))].Code)
		}
		command = join
	case roll < 97:
		command = Pause{By: who, Player: who.ID, Paused: r.IntN(4) == 0}
	case r.IntN(4) > 0:
		command = Leave{By: who, Player: who.ID}
	default:
		command = Leave{By: organizer, Player: who.ID, NewCode: match.NewID()}
	}
	if _, err := command.Decide(f.Tournament); err == nil {
		f.do(command)
	}
}

func TestSnapshotRestoresTheWholeLadder(t *testing.T) {
	t.Parallel()
	var roster []RosterEntry
	for n := range 12 {
		roster = append(roster, RosterEntry{Name: player(n).Name, Code: match.NewID()})
	}
	everyField := []cmp.Option{cmp.Exporter(func(reflect.Type) bool { return true }), cmpopts.EquateEmpty()}
	for _, roster := range [][]RosterEntry{nil, roster} {
		f := newLadder(t, Settings{GamesPerPairing: 3, Concurrency: 2, Computers: []bot.Level{bot.Easy}}, 0, roster...)
		for r := rand.New(rand.NewPCG(1, 0)); f.Version < 4*snapshotInterval; {
			f.changeAtRandom(r)
		}
		replayed, snapshots := New(f.ID), 0
		for _, e := range f.log {
			must.NoError(t, replayed.Apply(e))
			snapshot := replayed.DueSnapshot()
			if snapshot == nil {
				continue
			}
			snapshots++
			text := must.Do(json.Marshal(snapshot))(t)
			if strings.Contains(string(text), "name ") {
				t.Errorf("the snapshot contains a name: %s", text)
			}
			var stored Snapshot
			must.NoError(t, json.Unmarshal(text, &stored))
			for i, p := range stored.Players() {
				p.Name = snapshot.Players()[i].Name
			}
			restored := New(f.ID)
			must.NoError(t, restored.Apply(f.log[0]))
			must.NoError(t, restored.Restore(&stored))
			if diff := cmp.Diff(replayed, restored, everyField...); diff != "" {
				t.Fatalf("version %d (-replayed +restored):\n%s", replayed.Version, diff)
			}
		}
		must.Equal(t, "the number of snapshots", snapshots, 4)
	}
}

func TestInvalidSnapshotChangesNothing(t *testing.T) {
	created := newLadder(t, Settings{}, 0).log[0]
	for _, text := range []string{
		`{"version": 1}`,
		`{"version": 9, "codes": ["a"]}`,
		`{"version": 9, "places": {"p": 1}}`,
		`{"version": 9, "live": [null]}`,
		`{"version": 9, "entrants": [{}], "live": [{"entrants": [0, 1]}]}`,
		`{"version": 9, "entrants": [{"player": {"place": 1}}]}`,
		`{"version": 9, "entrants": [{"next_game": {"entrants": [1, 2]}}, {}, {}]}`,
	} {
		var snapshot Snapshot
		must.NoError(t, json.Unmarshal([]byte(text), &snapshot))
		ladder := New("t")
		must.NoError(t, ladder.Apply(created))
		if err := ladder.Restore(&snapshot); err == nil || ladder.Version != 1 {
			t.Errorf("%s: got %v and version %d, want an error and version 1", text, err, ladder.Version)
		}
	}
}
