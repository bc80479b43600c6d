package tournaments

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/server/internal/cluster"
	"github.com/tictactoe/tictactoe/server/internal/presence"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// ladderPollInterval is the longest time between two steps of a ladder that has a connected entrant. Those steps notice
// changes that are not announced, such as a quota that has room again. A ladder with no connected entrant costs
// nothing.
const ladderPollInterval = time.Second

// Connect tells a player's ladders that the player has opened a Play stream. at is the only ladder in which the
// stream plays, presence.Everywhere for all of them, or presence.ExceptLadders for none. Call Connect after
// presence.Tracker.Stay.
func (d *Director) Connect(ctx context.Context, player string, at match.ID) error {
	ladders, err := d.config.DB.LaddersOf(ctx, player)
	for _, id := range ladders {
		if at == presence.Everywhere || at == id {
			err = errors.Join(err, d.reconnect(ctx, id, player))
		}
	}
	if errors.Is(err, store.ErrUnavailable) {
		return err
	}
	return nil // A ladder that cannot be read must not keep the player from their other games.
}

// Visit marks a player as present at a tournament until leave is called. In a ladder, they can then be paired. Visit
// returns ErrNotFound for an unknown id, so that presence is not recorded for arbitrary ids.
func (d *Director) Visit(ctx context.Context, id match.ID, player string) (leave func(), err error) {
	var isLadderEntrant bool
	err = d.withLock(ctx, id, func(t *lockedTournament) error {
		isLadderEntrant = isActiveLadder(t.Tournament) && slices.Contains(remainingEntrantIDs(t.Tournament), player)
		return nil
	})
	if err != nil {
		return nil, err
	} else if !isLadderEntrant {
		return d.config.Presence.Stay(player, id), nil
	}
	present, err := d.config.Presence.Among(ctx, []string{player}, id)
	if err != nil {
		return nil, err
	}
	leave = d.config.Presence.Stay(player, id)
	// A page opens new streams by itself, so a stream alone does not show that an absent player has come back.
	if present[player] {
		d.steps.Wake(id)
	} else if err := d.reconnect(ctx, id, player); err != nil {
		leave()
		return nil, err
	}
	return leave, nil
}

func (d *Director) reconnect(ctx context.Context, id match.ID, player string) error {
	defer d.steps.Wake(id)
	_, err := d.execute(ctx, id, tournament.Reconnect{Player: player})
	return err
}

// wakeForPeerEntry runs a step if a player who is connected to this server has joined a tournament on another server.
// That server might not know yet that the player is connected.
func (d *Director) wakeForPeerEntry(c cluster.Change) {
	if d.config.Presence.IsConnectedHere(c.Players[0], c.Head.ID) {
		d.steps.Wake(c.Head.ID)
	}
}

// addLadderConditions fills in the conditions on which the pairings of a ladder depend. If an entrant is connected, it
// also schedules the ladder's next step.
func (d *Director) addLadderConditions(ctx context.Context, t *tournament.Tournament, c *tournament.Conditions) error {
	connected, err := d.config.Presence.Connected(ctx, remainingEntrantIDs(t), t.ID)
	if err != nil || len(connected) == 0 {
		return err
	}
	d.steps.WakeAfter(t.ID, min(t.NextInterval(c.Now).Sub(c.Now), ladderPollInterval))

	organizer := t.Setup.Organizer.ID
	if budget := d.config.Storage; budget != nil && !budget.OrganizerHasRoom(organizer) {
		return nil
	}
	others, err := d.config.DB.OtherUsage(ctx, organizer, t.ID)
	c.Connected = connected
	c.Limit = min(c.Limit, d.config.Quotas.Games-others.Games)
	c.ComputerLimit = d.config.Quotas.ComputerGames - others.ComputerGames
	return err
}

// isActiveLadder reports whether a tournament is a ladder that has not ended.
func isActiveLadder(t *tournament.Tournament) bool {
	return t.Setup.Settings.IsLadder() && !t.Status.Over()
}

// remainingEntrantIDs returns the player ids of the entrants who have not withdrawn.
func remainingEntrantIDs(t *tournament.Tournament) (ids []string) {
	for _, entrant := range t.Entrants() {
		if !entrant.Withdrawn {
			ids = append(ids, entrant.Player.ID)
		}
	}
	return ids
}

// addLadderRowChanges adds to w the changes that an event makes to the tables that only ladders use.
func addLadderRowChanges(w *store.Write, t *lockedTournament, e tournament.Event) {
	if snapshot := t.DueSnapshot(); snapshot != nil {
		w.Add(store.SaveSnapshot(t.entry.Head(), snapshot))
	}
	started := t.Progress().GameCount
	for i, game := range e.GamesStarted {
		w.Add(store.InsertLadderGame(t.ID, started+i+1, game))
	}
	for _, result := range e.GamesEnded {
		w.Add(store.EndLadderGame(result, e.At))
		if result.Ratings != nil {
			w.Add(store.RecordRating(t.ID, result.Ratings[0], e.At)...)
			w.Add(store.RecordRating(t.ID, result.Ratings[1], e.At)...)
		}
	}
}

// restoreSnapshot advances a ladder from its first event to its latest snapshot. If there is no usable snapshot, it
// changes nothing, and the whole log is replayed instead.
func (d *Director) restoreSnapshot(ctx context.Context, t cachedTournament, head *store.Head) error {
	snapshot, at, err := d.config.DB.Snapshot(ctx, t.ID)
	if snapshot == nil {
		return err
	}
	if err := d.config.DB.LoadNames(ctx, t.ID, snapshot.Players()); err != nil {
		return err
	}
	if t.Restore(snapshot) == nil {
		*head = at
	}
	return nil
}

// RatingHistory returns the rating history of an entrant in a ladder, oldest first. It ends with the current rating.
func (d *Director) RatingHistory(ctx context.Context, id match.ID, player string) ([]tournament.DatedRating, error) {
	var latest tournament.DatedRating
	err := d.withLock(ctx, id, func(t *lockedTournament) (err error) {
		latest, err = t.RatingOf(player)
		return err
	})
	if err != nil || latest.Games == 0 {
		return nil, err
	}
	history, err := d.config.DB.RatingHistory(ctx, id, latest.Entrant, latest.Games-1)
	return append(history, latest), err
}
