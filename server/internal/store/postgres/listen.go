package postgres

import (
	"context"
	"strings"
	"time"
)

const (
	relistenDelay = 200 * time.Millisecond
	// pingAfter is how long the listener hears nothing before it checks its connection.
	pingAfter = 10 * time.Second
)

// Listen implements store.Shared.
func (s *Store) Listen(ctx context.Context, heard func(hint string), missed func()) {
	for ctx.Err() == nil {
		s.listenUntilCut(ctx, heard, missed)
		select {
		case <-time.After(relistenDelay):
		case <-ctx.Done():
		}
	}
}

// listenUntilCut tells nobody why it failed: if the database is away, the
// readers and the writer will say so.
func (s *Store) listenUntilCut(ctx context.Context, heard func(hint string), missed func()) {
	within := func(d time.Duration, f func(context.Context) error) error {
		ctx, cancel := context.WithTimeout(ctx, d)
		defer cancel()
		return f(ctx)
	}
	conn, err := s.connector.connect(ctx, "listener")
	if err != nil {
		return
	}
	defer closeConn(ctx, conn)
	listen := func(ctx context.Context) error {
		_, err := conn.Exec(ctx, `LISTEN tictactoe`)
		return err
	}
	hear := func(ctx context.Context) error {
		n, err := conn.WaitForNotification(ctx)
		if err != nil {
			return err
		}
		for hint := range strings.FieldsSeq(n.Payload) {
			heard(hint)
		}
		return nil
	}
	if within(timeout, listen) != nil {
		return
	}
	missed() // Nobody was listening until now.
	for {
		if within(pingAfter, hear) != nil && within(timeout, conn.Ping) != nil {
			return
		}
	}
}
