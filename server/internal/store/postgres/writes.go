package postgres

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// A write is a store.Write as the function commit_writes reads it.
type write struct {
	Op       string    `json:"op"`
	Game     match.ID  `json:"game,omitempty"`
	Version  int       `json:"version,omitempty"`
	Event    []any     `json:"event,omitempty"`
	Listing  []any     `json:"listing,omitempty"`
	Listed   bool      `json:"listed,omitempty"`
	Paired   bool      `json:"paired,omitempty"`
	Requests []request `json:"requests,omitempty"`
	Offer    *write    `json:"offer,omitempty"`
	Values   []any     `json:"values,omitempty"`
}

type request struct {
	ID     []byte `json:"id"`
	Player string `json:"player"`
}

// Commit implements store.Store.
func (s *Store) Commit(writes []store.Write) ([]bool, error) {
	batch := make([]write, len(writes))
	for i, w := range writes {
		batch[i] = encode(w)
	}
	text, err := json.Marshal(batch)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	// Scan reads on to the end of the statement, so it reports a failed commit.
	var outcomes string
	if err := s.writer.QueryRowContext(ctx, `SELECT commit_writes($1)`, text).Scan(&outcomes); err != nil {
		return nil, err
	}
	applied := make([]bool, len(writes))
	for i := range applied {
		applied[i] = outcomes[i] == 'y'
	}
	return applied, nil
}

func encode(w store.Write) write {
	switch c := w.(type) {
	case store.Append:
		out := write{Op: "append", Game: c.Game, Version: c.Version, Event: store.EventColumns(c.Event)}
		if c.Listing != nil {
			out.Listing = c.Listing.Columns()
		}
		return out
	case store.Create:
		out := write{Op: "create", Game: c.Game, Event: store.EventColumns(c.Event), Listing: c.Listing.Columns(), Listed: c.Listed, Paired: c.Paired}
		for _, r := range c.Requests {
			out.Requests = append(out.Requests, request{[]byte(r.ID), r.Player})
		}
		if c.Offer != nil {
			out.Offer = new(encode(*c.Offer))
		}
		return out
	case store.AddPlayer:
		return write{Op: "player", Values: c.Columns()}
	case store.Postpone:
		return write{Op: "postpone", Values: []any{c.Game, c.Version, c.Due.UnixMicro()}}
	case store.Seek:
		return write{Op: "seek", Values: c.Columns()}
	case store.Unseek:
		return write{Op: "unseek", Values: []any{[]byte(c.Request.ID), c.Request.Player, c.Now.UnixMicro()}}
	case store.Purge:
		return write{Op: "purge", Values: []any{c.Before.UnixMicro(), c.Limit}}
	case store.Probe:
		return write{Op: "probe"}
	default:
		panic(fmt.Sprintf("unknown write %T", w))
	}
}
