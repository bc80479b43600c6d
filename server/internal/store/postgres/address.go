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

// An Address holds the connection settings of a database. Its String method omits the password.
type Address struct{ config *pgx.ConnConfig }

// IsURL reports whether text starts with a PostgreSQL URL scheme.
func IsURL(text string) bool {
	return strings.HasPrefix(text, "postgres://") || strings.HasPrefix(text, "postgresql://")
}

// ParseURL parses a postgres:// URL. If the URL is malformed, the error does not quote any of it, because it is
// impossible to know which part is the password.
func ParseURL(text string) (Address, error) {
	config, err := pgx.ParseConfig(text)
	wellFormed := IsURL(text) && !hasUnescapedPassword(text)
	if file, ok := errors.AsType[*fs.PathError](err); ok && wellFormed {
		return Address{}, fmt.Errorf("cannot read a file named in the database URL: %w", file)
	} else if err != nil || !wellFormed {
		return Address{}, errors.New("the database URL must look like postgres://USER:PASSWORD@HOST:PORT/NAME; " +
			"check that any @ / ? # or % in the user, password or name is percent-encoded, " +
			"that the options are valid, and that certificates and keys are in PEM format")
	}
	config.ConnectTimeout = cmp.Or(config.ConnectTimeout, timeout)
	// Connect only to a primary. A standby might be behind, and cannot commit.
	config.ValidateConnect = pgconn.ValidateConnectTargetSessionAttrsReadWrite
	return Address{config}, nil
}

// hasUnescapedPassword reports whether an unescaped character in the password would cause part of the password to be
// parsed as the host or the database name.
func hasUnescapedPassword(text string) bool {
	_, rest, _ := strings.Cut(text, "://")
	end := strings.IndexAny(rest, "@/?#")
	return end >= 0 && strings.Contains(rest[end+1:], "@")
}

func (a Address) String() string {
	host := net.JoinHostPort(a.config.Host, strconv.Itoa(int(a.config.Port)))
	return fmt.Sprintf("postgres://%s@%s/%s", a.config.User, host, a.config.Database)
}
