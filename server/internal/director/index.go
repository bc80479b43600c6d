package director

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/referee"
	"github.com/tictactoe/tictactoe/server/internal/store"
	"github.com/tictactoe/tictactoe/server/internal/tournament"
)

// These kinds of claim find tournaments by player. Each is written with the event that makes
// it true. A name is the player's id and then the tournament's place among the newest.
const (
	// listKind marks those that a player organises or is entered in, and under no id the listed ones.
	listKind = "tournament list"
	// enteredKind marks those in which a player has games to come.
	enteredKind = "tournament entry"
	// mentionKind marks those that may hold a player's name.
	mentionKind = "tournament mention"
)

// index adds to a write the claims that an event changes, and returns whose entries it changes.
func index(w *store.Write, rm *room, e tournament.Event) (affected []string) {
	t, setup := rm.state, e.Created
	if setup == nil {
		setup = &t.Setup
	}
	key := func(kind, player string) store.Key {
		return store.Key{Kind: kind, Name: fmt.Appendf(nil, "%s/%016x%s", player, math.MaxInt64-setup.Created.UnixMicro(), rm.id)}
	}
	mark := func(player string, kinds ...string) {
		for _, kind := range kinds {
			w.Claims = append(w.Claims, store.Claim{Key: key(kind, player), Value: string(rm.id), Game: logOf(rm.id)})
		}
	}
	exit := func(player string, unlist bool) {
		affected = append(affected, player)
		w.Releases = append(w.Releases, key(enteredKind, player))
		if unlist && player != setup.Organizer.ID {
			w.Releases = append(w.Releases, key(listKind, player))
		}
	}
	switch {
	case e.Created != nil:
		mark(setup.Organizer.ID, listKind, mentionKind)
		if setup.Settings.Listed {
			mark("", listKind)
		}
	case e.Joined != nil:
		player := e.Joined.Player.ID
		holder, withdrawn := t.Holder(e.Joined.Place)
		if holder.ID != "" {
			exit(holder.ID, true)
		}
		mark(player, listKind, mentionKind)
		if !withdrawn {
			mark(player, enteredKind)
			affected = append(affected, player)
		}
	case e.Left != nil:
		exit(e.Left.Player, t.Status == tournament.Open)
	case e.Erased != "":
		w.Releases = append(w.Releases, key(listKind, e.Erased), key(enteredKind, e.Erased), key(mentionKind, e.Erased))
	case e.Closed != 0:
		for _, player := range t.Entrants() {
			exit(player, false)
		}
	}
	return affected
}

// Find returns ErrNotFound unless there is a tournament. It reads no log.
func (d *Director) Find(ctx context.Context, id match.ID) error {
	if found, err := d.config.Reader.Has(ctx, logOf(id)); found || err != nil {
		return err
	}
	return ErrNotFound
}

// Entered reports whether a player is entered in a tournament that is open or running, and has not withdrawn.
func (d *Director) Entered(ctx context.Context, player string) (bool, error) {
	claims, err := d.config.Reader.ClaimsUnder(ctx, enteredKind, player+"/", "", 1)
	return len(claims) > 0, err
}

// List returns a page of a player's tournaments, or of the listed ones for "", newest first. It
// leaves out any that cannot be read. After and next say where pages begin; next is empty on the last.
func (d *Director) List(ctx context.Context, player, after string, limit int) (page []tournament.Summary, next string, err error) {
	prefix := player + "/"
	claims, err := d.config.Reader.ClaimsUnder(ctx, listKind, prefix, after, limit+1) // One more shows whether another page follows.
	if err != nil {
		return nil, "", err
	}
	if len(claims) > limit {
		claims = claims[:limit]
		next = strings.TrimPrefix(string(claims[limit-1].Name), prefix)
	}
	logs := make([]match.ID, len(claims))
	for i, c := range claims {
		logs[i] = logOf(match.ID(c.Value))
	}
	heads, err := d.config.Reader.Heads(ctx, logs)
	if err != nil {
		return nil, "", err
	}
	for _, log := range logs {
		summary, known := d.summaries.Get(heads[log])
		if !known {
			summary, err = d.summarize(ctx, tournamentOf(log))
		}
		if known || err == nil {
			page = append(page, summary)
		} else if !isLost(err) {
			return nil, "", err
		}
	}
	return page, next, nil
}

func (d *Director) summarize(ctx context.Context, id match.ID) (summary tournament.Summary, err error) {
	err = d.inRoom(ctx, id, func(rm *room) error {
		summary = rm.state.Summary()
		summary.Setup.Settings.Openings = nil
		d.summaries.Add(rm.head, summary)
		return nil
	})
	return summary, err
}

// isLost reports whether an error says that a tournament is gone, or cannot be read.
func isLost(err error) bool {
	return referee.IsUnreadable(err) || errors.Is(err, ErrNotFound)
}

// Games returns those of a tournament's games that pass a filter.
func (d *Director) Games(ctx context.Context, id match.ID, filter tournament.GameFilter) (games []tournament.ListedGame, err error) {
	err = d.inRoom(ctx, id, func(rm *room) error {
		games = rm.state.Games(filter)
		return nil
	})
	return games, err
}
