package postgres

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// An Address says how to connect to a database. It prints without its password.
type Address struct{ config *pgx.ConnConfig }

// IsURL reports whether text is meant as the address of a PostgreSQL database.
func IsURL(text string) bool {
	return strings.HasPrefix(text, "postgres://") || strings.HasPrefix(text, "postgresql://")
}

// ParseURL reads a postgres:// URL. Its error quotes none of it, since in a
// malformed URL there is no telling which part is the password.
func ParseURL(text string) (Address, error) {
	config, err := pgx.ParseConfig(text)
	wellFormed := IsURL(text) && !straysPastUser(text)
	if file, ok := errors.AsType[*fs.PathError](err); ok && wellFormed {
		return Address{}, fmt.Errorf("cannot read a file named in the database URL: %w", file)
	} else if err != nil || !wellFormed {
		return Address{}, errors.New("the database URL must look like postgres://USER:PASSWORD@HOST:PORT/NAME; " +
			"check that any @ / ? # or % in the user, password or name is percent-encoded, " +
			"that the options are valid, and that certificates and keys are in PEM format")
	}
	config.ConnectTimeout = cmp.Or(config.ConnectTimeout, timeout)
	config.ValidateConnect = pgconn.ValidateConnectTargetSessionAttrsReadWrite // A standby could be behind, and can commit nothing.
	return Address{config}, nil
}

// straysPastUser reports whether a bare character in the password would make
// some of it pass for the host or the database's name.
func straysPastUser(text string) bool {
	_, rest, _ := strings.Cut(text, "://")
	end := strings.IndexAny(rest, "@/?#")
	return end >= 0 && strings.Contains(rest[end+1:], "@")
}

func (a Address) String() string {
	host := net.JoinHostPort(a.config.Host, strconv.Itoa(int(a.config.Port)))
	return fmt.Sprintf("postgres://%s@%s/%s", a.config.User, host, a.config.Database)
}
