package migrate

import (
	"context"
	"database/sql"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/tournament"
)

// An oldTournament is a row of the games table that represents a tournament in format 2.
type oldTournament struct {
	seq    int64
	id     match.ID
	closed bool
	// due is when the tournament was closed, or when it is next due if it is not closed.
	due int64
}

func (m *format3) moveTournaments(ctx context.Context) error {
	tournaments, err := all(ctx, m.tx, func(t *oldTournament) []any { return []any{&t.seq, &t.id, &t.closed, &t.due} },
		`SELECT seq, public_id, phase = 5, due_us FROM games WHERE phase > 3 ORDER BY seq`)
	if err != nil {
		return err
	}
	for _, old := range tournaments {
		old.id = match.ID(strings.TrimPrefix(string(old.id), "tournament/"))
		log, err := m.moveTournamentLog(ctx, old)
		if err != nil {
			return err
		}
		if err := m.insertTournament(ctx, old, log); err != nil {
			return err
		}
	}
	return nil
}

// moveTournamentLog copies a tournament's log without its names, and stores its roster. It returns the replayed log.
func (m *format3) moveTournamentLog(ctx context.Context, old oldTournament) (*replay, error) {
	type row struct {
		version int
		tag, at int64
		detail  string
	}
	log := &replay{state: tournament.New(old.id)}
	for after := 0; ; {
		rows, err := all(ctx, m.tx, func(r *row) []any { return []any{&r.version, &r.tag, &r.at, &r.detail} }, `
			SELECT version, tag, at_us, coalesce(detail, '') FROM events
			WHERE game = $1 AND version > $2 ORDER BY version LIMIT 1000`, old.seq, after)
		if err != nil {
			return nil, err
		}
		if len(rows) == 0 {
			return log, m.insertRoster(ctx, old.id)
		}
		var moved [][]any
		for _, r := range rows {
			detail := m.removeNamesFromTournament(old.id, r.detail)
			moved = append(moved, []any{string(old.id), r.version, r.tag, r.at, detail})
			log.apply(r.version, detail)
			after = r.version
		}
		if err := insert(ctx, m.tx, `tournament_events (tournament, version, tag, at_us, detail)`, moved); err != nil {
			return nil, err
		}
	}
}

// A replay is the state of a tournament, rebuilt from the readable part of its log.
type replay struct {
	state   *tournament.Tournament
	damaged bool
}

// apply applies the next event. After it finds corruption, it applies only the events that change which player holds
// an entry in the roster, so that those players' names can still be erased.
func (r *replay) apply(version int, detail string) {
	var e tournament.Event
	unreadable := json.Unmarshal([]byte(detail), &e) != nil
	r.damaged = r.damaged || unreadable || version != r.state.Version+1
	changesEntrants := e.Joined != nil || e.Erased != ""
	if unreadable || r.damaged && (!changesEntrants || len(r.state.Setup.Roster) == 0) {
		return
	}
	if r.state.Apply(e) != nil {
		r.damaged = true
	}
}

// removeNamesFromTournament returns the detail of an event without its names. If the event has a roster, it saves
// the roster's names in m.rosters.
func (m *format3) removeNamesFromTournament(id match.ID, detail string) string {
	event := parseObject(detail)
	created, joined := event.child("created"), event.child("joined")
	if created == nil && joined == nil {
		return detail
	}
	m.removeName(created.child("organizer"), nil)
	m.removeName(joined.child("player"), nil)
	roster, _ := created["roster"].([]any)
	if len(roster) > 0 {
		m.rosters[id] = map[string]int{}
	}
	for i, element := range roster {
		entry, _ := element.(map[string]any)
		if name := object(entry).text("name"); name != "" { // An empty name has been erased.
			m.rosters[id][name] = i + 1
		}
		delete(entry, "name")
	}
	return event.String()
}

func (m *format3) insertRoster(ctx context.Context, id match.ID) error {
	var rows [][]any
	for name, place := range m.rosters[id] {
		rows = append(rows, []any{string(id), place, name})
	}
	return insert(ctx, m.tx, `roster (tournament, place, name)`, rows)
}

// insertTournament inserts the rows of a tournament and its entrants.
func (m *format3) insertTournament(ctx context.Context, old oldTournament, log *replay) error {
	state := log.state
	setup, progress := state.Setup, state.Progress()
	if !progress.Status.Over() && (log.damaged || state.Version == 0) { // The tournament cannot continue.
		progress.Status = tournament.Canceled
	}
	size := state.ReservedSize()
	setup.Settings.Openings = nil
	settings, _ := json.Marshal(setup.Settings) // The settings were decoded from JSON, so encoding cannot fail.
	created := setup.Created.UnixMicro()
	err := insert(ctx, m.tx, `tournaments (
		id, name, organizer, organizer_name_number, organizer_deleted, listed, settings, has_roster,
		status, current_round, round_count, finished_games, forfeited_games, game_count, early_finish,
		quota_games, quota_computer_games, created_us, due_us, closed_us)`, [][]any{{
		string(old.id), setup.Name, setup.Organizer.ID, setup.Organizer.NameNumber, setup.Organizer.Deleted,
		setup.Settings.Listed, string(settings), len(setup.Roster) > 0,
		int(progress.Status), progress.Round, progress.Rounds,
		progress.FinishedGames, progress.ForfeitedGames, progress.GameCount, int(progress.EarlyFinish),
		setup.Settings.GameCount(size), setup.Settings.ComputerGames(size),
		created, old.due, sql.NullInt64{Int64: old.due, Valid: old.closed},
	}})
	if err != nil {
		return err
	}
	byPlayer := map[string][]any{} // A corrupt log might list a player twice.
	for _, e := range state.Entrants() {
		if e.Player.Computer == 0 && !e.Player.Deleted {
			active := !e.Withdrawn && !progress.Status.Over()
			byPlayer[e.Player.ID] = []any{string(old.id), e.Player.ID, e.Player.RosterIndex, active, created}
		}
	}
	entrants := slices.Collect(maps.Values(byPlayer))
	return insert(ctx, m.tx, `entrants (tournament, player, place, active, tournament_created_us)`, entrants)
}
