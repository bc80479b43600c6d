package tournament

import (
	"errors"
	"maps"
	"slices"

	"github.com/tictactoe/tictactoe/internal/match"
)

// snapshotInterval is the number of events between two snapshots of a ladder.
const snapshotInterval = 256

// A Snapshot holds the state of a running ladder, apart from its setup. A server can load the ladder from the first
// event and a snapshot, without replaying the events in between. It is stored as JSON, and contains no names.
type Snapshot struct {
	Version            int `json:"version"`
	LastCommandVersion int `json:"last_command_version"`
	// Codes holds the current entry code of each name on the roster.
	Codes         []match.ID        `json:"codes,omitempty"`
	Entrants      []entrantSnapshot `json:"entrants"`
	First         int               `json:"first"`
	JoinCounts    map[string]int    `json:"join_counts"`
	RosterIndexes map[string]int    `json:"places"`
	Banned        map[string]bool   `json:"banned"`
	Pairings      int               `json:"pairings"`
	Started       int               `json:"started"`
	Finished      int               `json:"finished"`
	Canceled      int               `json:"canceled"`
	Live          []*liveGame       `json:"live"`
}

type entrantSnapshot struct {
	Player         match.Player `json:"player"`
	PreviousPlayer string       `json:"previous_player,omitempty"`
	Withdrawn      bool         `json:"withdrawn,omitempty"`
	Removed        bool         `json:"removed,omitempty"`
	Paused         bool         `json:"paused,omitempty"`
	LossCauses     LossCauses   `json:"loss_causes,omitzero"`
	ladderEntrant
}

// DueSnapshot returns a snapshot of the current version if one should be stored, and otherwise nil. The snapshot shares
// memory with the tournament, so it is valid only until the next event is applied.
func (t *Tournament) DueSnapshot() *Snapshot {
	if !t.Setup.Settings.IsLadder() || t.Version%snapshotInterval != 0 || t.Status != Running || t.isEnding() {
		return nil
	}
	s := &Snapshot{
		Version: t.Version, LastCommandVersion: t.LastCommandVersion, First: t.first,
		JoinCounts: t.joinCounts, RosterIndexes: t.rosterIndexes, Banned: t.banned,
		Pairings: t.ladderPairings, Started: t.started, Finished: t.finished, Canceled: t.canceled, Live: t.liveGames(),
	}
	for _, entry := range t.Setup.Roster {
		s.Codes = append(s.Codes, entry.Code)
	}
	for _, e := range t.entrants {
		s.Entrants = append(s.Entrants, entrantSnapshot{
			Player: e.player, PreviousPlayer: e.previousPlayer, Withdrawn: e.withdrawn, Removed: e.removed,
			Paused: e.paused, LossCauses: e.lossCauses, ladderEntrant: e.ladder,
		})
	}
	return s
}

// Players returns the entrants in the snapshot. Their names must be filled in before it is restored.
func (s *Snapshot) Players() (players []*match.Player) {
	for i := range s.Entrants {
		players = append(players, &s.Entrants[i].Player)
	}
	return players
}

// Restore advances a ladder to the version of a snapshot. Only the first event must have been applied. If the snapshot
// is invalid, Restore changes nothing.
func (t *Tournament) Restore(s *Snapshot) error {
	if t.Version != 1 || !t.Setup.Settings.IsLadder() || !s.isValid(t.Setup) {
		return errors.New("the snapshot does not match the tournament")
	}
	t.Version, t.LastCommandVersion, t.Status, t.lastOpenedRound = s.Version, s.LastCommandVersion, Running, 1
	t.first, t.ladderPairings = s.First, s.Pairings
	t.started, t.finished, t.canceled = s.Started, s.Finished, s.Canceled
	maps.Copy(t.joinCounts, s.JoinCounts)
	maps.Copy(t.rosterIndexes, s.RosterIndexes)
	maps.Copy(t.banned, s.Banned)
	for i, code := range s.Codes {
		t.Setup.Roster[i].Code = code
	}
	t.entrants = nil
	for _, e := range s.Entrants {
		t.entrants = append(t.entrants, &entrant{
			player: e.Player, previousPlayer: e.PreviousPlayer, withdrawn: e.Withdrawn, removed: e.Removed,
			paused: e.Paused, lossCauses: e.LossCauses, ladder: e.ladderEntrant,
		})
	}
	for _, game := range s.Live {
		t.addLive(game)
	}
	return nil
}

// isValid reports whether all indexes in the snapshot are in range.
func (s *Snapshot) isValid(setup Setup) bool {
	isOnRoster := func(index int) bool { return index >= 0 && index <= len(setup.Roster) }
	for i, e := range s.Entrants {
		next := e.NextGame
		nextIsValid := next == nil || isPair(next.Entrants, len(s.Entrants)) && slices.Contains(next.Entrants[:], i)
		if !nextIsValid || !isOnRoster(e.Player.RosterIndex) {
			return false
		}
	}
	for _, game := range s.Live {
		if game == nil || !isPair(game.Entrants, len(s.Entrants)) {
			return false
		}
	}
	for _, index := range s.RosterIndexes {
		if !isOnRoster(index) {
			return false
		}
	}
	return s.Version > 1 && len(s.Codes) == len(setup.Roster)
}
