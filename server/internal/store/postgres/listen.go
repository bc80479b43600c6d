package postgres

import (
	"context"
	"strings"
	"time"
)

const (
	relistenDelay = 200 * time.Millisecond
	// pingAfter is how long the listener waits without a notification before it checks its connection.
	pingAfter = 10 * time.Second
)

// Listen implements store.Shared.
func (s *Store) Listen(ctx context.Context, onHint func(hint string), onMissed func()) {
	for ctx.Err() == nil {
		s.listenUntilDisconnected(ctx, onHint, onMissed)
		select {
		case <-time.After(relistenDelay):
		case <-ctx.Done():
		}
	}
}

// listenUntilDisconnected delivers hints until the connection fails or ctx is done. It does not report errors, because
// the readers and the writer already report an unavailable database.
func (s *Store) listenUntilDisconnected(ctx context.Context, onHint func(hint string), onMissed func()) {
	withTimeout := func(d time.Duration, f func(context.Context) error) error {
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
	receive := func(ctx context.Context) error {
		n, err := conn.WaitForNotification(ctx)
		if err != nil {
			return err
		}
		for hint := range strings.FieldsSeq(n.Payload) {
			onHint(hint)
		}
		return nil
	}
	if withTimeout(timeout, listen) != nil {
		return
	}
	onMissed() // Notifications sent before LISTEN took effect are lost.
	for {
		if withTimeout(pingAfter, receive) != nil && withTimeout(timeout, conn.Ping) != nil {
			return
		}
	}
}
