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

// settings make a connection what the queries expect, whatever the database's
// defaults. Every query has an index, and a plan that was cached while a table
// was small must not go on scanning it.
const settings = `SET search_path = tictactoe; SET default_transaction_isolation = 'read committed';
	SET enable_seqscan = off; SET jit = off;
	SET tcp_keepalives_idle = 5; SET tcp_keepalives_interval = 2; SET tcp_keepalives_count = 3;
	SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'`

var (
	errNoCancelling = errors.New("statement cancellation is disabled")
	errPassedOver   = errors.New("skipped because this host was not the primary when last tried")
)

// A connector makes connections to whichever of a URL's hosts is the primary.
type connector struct {
	address Address

	mu sync.Mutex
	// passedOver lists the addresses that the last search tried before the primary.
	// Other connections skip them, as a silent one would use up a query's time.
	passedOver []string
}

// findPrimary connects after trying every host in turn.
func (c *connector) findPrimary(ctx context.Context, job string) (*pgx.Conn, error) {
	var tried []string
	conn, err := pgx.ConnectConfig(ctx, c.configure(job, func(address string) error {
		tried = append(tried, address)
		return nil
	}))
	if err != nil {
		return nil, err
	}
	primary := tried[len(tried)-1]
	c.mu.Lock()
	defer c.mu.Unlock()
	c.passedOver = slices.DeleteFunc(tried, func(address string) bool { return address == primary })
	return conn, nil
}

// connect makes a connection to the primary that was last found.
func (c *connector) connect(ctx context.Context, job string) (*pgx.Conn, error) {
	return pgx.ConnectConfig(ctx, c.configure(job, c.refusePassedOver))
}

// closeConn closes the socket, whether or not the database hears goodbye in time.
func closeConn(ctx context.Context, conn *pgx.Conn) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	_ = conn.Close(ctx)
}

// pool is connect for database/sql. Each connection must pass check, unless that is nil.
func (c *connector) pool(job string, size int, check func(context.Context, *pgx.Conn) error) *sql.DB {
	configure := func(_ context.Context, config *pgx.ConnConfig) error {
		*config = *c.configure(job, c.refusePassedOver)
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

func (c *connector) refusePassedOver(address string) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if slices.Contains(c.passedOver, address) {
		return errPassedOver
	}
	return nil
}

// configure returns the configuration of one connection, named for its job.
//
// When pgx gives a statement up, it dials again to cancel it. That is refused here,
// since cancelling a commit that waits for a standby shows it to all without the standby.
func (c *connector) configure(job string, beforeDial func(address string) error) *pgx.ConnConfig {
	config := c.address.config.Copy()
	config.RuntimeParams["application_name"] = "tictactoe " + job
	connected := false
	config.DialFunc = func(ctx context.Context, network, address string) (net.Conn, error) {
		if connected {
			return nil, errNoCancelling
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
