package postgres

import (
	"context"
	"database/sql"
	"errors"
	"net"
	"slices"
	"sync"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
)

// settings configures each connection as the queries expect, regardless of the database's defaults. It disables
// sequential scans because every query has an index, and a plan that was cached while a table was small must not
// keep scanning the table after it grows.
const settings = `SET search_path = tictactoe; SET default_transaction_isolation = 'read committed';
	SET enable_seqscan = off; SET jit = off;
	SET tcp_keepalives_idle = 5; SET tcp_keepalives_interval = 2; SET tcp_keepalives_count = 3;
	SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'`

var (
	errCancelDisabled = errors.New("statement cancellation is disabled")
	errHostSkipped    = errors.New("skipped because this host was not the primary when last tried")
)

// A connector connects to whichever of the hosts in a URL is the primary.
type connector struct {
	address Address

	mu sync.Mutex
	// skippedHosts lists the addresses that were not the primary in the last successful call to findPrimary. All
	// other ways of connecting skip them, because an unresponsive host would use up a query's timeout.
	skippedHosts []string
}

// findPrimary tries the hosts in order, and connects to the first one that is a primary.
func (c *connector) findPrimary(ctx context.Context, purpose string) (*pgx.Conn, error) {
	var tried []string
	conn, err := pgx.ConnectConfig(ctx, c.configure(purpose, func(address string) error {
		tried = append(tried, address)
		return nil
	}))
	if err != nil {
		return nil, err
	}
	primary := tried[len(tried)-1]
	c.mu.Lock()
	defer c.mu.Unlock()
	c.skippedHosts = slices.DeleteFunc(tried, func(address string) bool { return address == primary })
	return conn, nil
}

// connect connects to the host that findPrimary last found.
func (c *connector) connect(ctx context.Context, purpose string) (*pgx.Conn, error) {
	return pgx.ConnectConfig(ctx, c.configure(purpose, c.rejectSkippedHost))
}

// closeConn closes conn. The socket is closed even if the termination message cannot be sent in time.
func closeConn(ctx context.Context, conn *pgx.Conn) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	_ = conn.Close(ctx)
}

// pool returns a database/sql pool that connects in the same way as connect. If check is not nil, each new connection
// must pass it.
func (c *connector) pool(purpose string, size int, check func(context.Context, *pgx.Conn) error) *sql.DB {
	configure := func(_ context.Context, config *pgx.ConnConfig) error {
		*config = *c.configure(purpose, c.rejectSkippedHost)
		return nil
	}
	options := []stdlib.OptionOpenDB{stdlib.OptionBeforeConnect(configure)}
	if check != nil {
		options = append(options, stdlib.OptionAfterConnect(check))
	}
	db := stdlib.OpenDB(*c.address.config, options...)
	db.SetMaxOpenConns(size)
	db.SetMaxIdleConns(size)
	return db
}

func (c *connector) rejectSkippedHost(address string) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if slices.Contains(c.skippedHosts, address) {
		return errHostSkipped
	}
	return nil
}

// configure returns the configuration for one connection, with purpose as part of its application_name.
//
// When pgx abandons a statement, it dials again to send a cancel request. The configuration blocks that dial, because
// canceling a commit that is waiting for a synchronous standby makes the commit visible before the standby has it.
func (c *connector) configure(purpose string, beforeDial func(address string) error) *pgx.ConnConfig {
	config := c.address.config.Copy()
	config.RuntimeParams["application_name"] = "tictactoe " + purpose
	connected := false
	config.DialFunc = func(ctx context.Context, network, address string) (net.Conn, error) {
		if connected {
			return nil, errCancelDisabled
		} else if err := beforeDial(address); err != nil {
			return nil, err
		}
		return c.address.config.DialFunc(ctx, network, address)
	}
	config.AfterConnect = func(ctx context.Context, conn *pgconn.PgConn) error {
		connected = true
		ctx, cancel := context.WithTimeout(ctx, timeout)
		defer cancel()
		return conn.Exec(ctx, settings).Close()
	}
	return config
}
