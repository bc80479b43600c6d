package postgres

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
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
	if !IsURL(text) || err != nil || straysPastUser(text) {
		return Address{}, errors.New("the database's URL must look like postgres://USER:PASSWORD@HOST:PORT/NAME, " +
			"with any @ / ? # or % in a part percent-encoded, and with valid options")
	}
	config.ConnectTimeout = cmp.Or(config.ConnectTimeout, 5*time.Second)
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

// as returns the configuration of a connection, named for its job.
func (a Address) as(job string) *pgx.ConnConfig {
	config := a.config.Copy()
	config.RuntimeParams["application_name"] = "tictactoe " + job
	return config
}
