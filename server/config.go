package server

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/server/limits"
)

// Config says how to run a server. The zero value serves this machine alone.
type Config struct {
	// Listen is the HOST:PORT for gRPC. Empty means 127.0.0.1:50051, and port 0
	// means any that is free.
	Listen string
	// HTTP is the HOST:PORT for the web page, Connect and gRPC-Web. Empty means
	// none of them.
	HTTP string
	// PublicURL is where people find the page, if that is behind a proxy.
	PublicURL string
	// AllowOrigins are the other sites, such as "https://example.com", whose
	// pages may call the service.
	AllowOrigins []string
	// DB is the path of a SQLite file, which is created if need be, or the
	// postgres:// URL of a database that any number of servers may share. Empty
	// means the file tictactoe/tictactoe.db in the user's data folder.
	DB string
	// Retention is how long a game is kept once it has ended. Zero means forever.
	Retention time.Duration
	// TLSCert and TLSKey are PEM files that put both ports behind TLS. They are
	// read again when renewed. Empty means no TLS.
	TLSCert, TLSKey string
	// SignupCode must be given to create a player. Empty means that anyone may.
	SignupCode string
	// TrustedProxies are the networks from which X-Forwarded-For is believed.
	TrustedProxies []netip.Prefix
	// NoLimits lifts the limits on rates and quotas, but not those on sizes, on open files,
	// or on wrong guesses at AdminSecret.
	NoLimits bool
	// Limits sets single limits. They hold even with NoLimits.
	Limits Limits
	// NoComputer refuses analysis, and new games against the computer outside tournaments. Those under way go on.
	NoComputer bool
	// AdminSecret must be given to call the service Admin. Empty means that it is not served.
	AdminSecret string
	// BeforeGames, if set, is called before a tournament starts games, with all of its games that will
	// then be in progress. New also calls it, for the games that are resumed. The clocks of those
	// games do not run until it returns, and an error postpones new games. It is for a program that
	// runs the players itself, and must not call the server.
	BeforeGames func([]TournamentGame) error
	// Metrics makes the server keep the figures that MetricsHandler serves.
	Metrics bool
	// Logger receives the server's log. Nil means slog.Default().
	Logger *slog.Logger
}

// A TournamentGame is a game's id, and the names that its players have in their tournament.
type TournamentGame struct{ ID, X, O string }

// beforeGames returns BeforeGames in the form that the director takes.
func (c Config) beforeGames() func([]tournament.SeatedGame) error {
	if c.BeforeGames == nil {
		return nil
	}
	return func(seated []tournament.SeatedGame) error {
		games := make([]TournamentGame, len(seated))
		for i, game := range seated {
			games[i] = TournamentGame{ID: string(game.ID), X: game.X, O: game.O}
		}
		return c.BeforeGames(games)
	}
}

// Limits are the rate limits and quotas that can be set one by one.
type Limits = limits.Limits

func (c Config) withDefaults() (Config, error) {
	c.Listen = cmp.Or(c.Listen, "127.0.0.1:50051")
	c.Logger = cmp.Or(c.Logger, slog.Default())
	if (c.TLSCert == "") != (c.TLSKey == "") {
		return c, errors.New("TLS requires both a certificate file and a private key file")
	}
	if strings.ContainsFunc(c.AdminSecret, func(c rune) bool { return c <= ' ' || c > '~' }) {
		return c, errors.New("the admin secret is sent in a header, so it must be printable ASCII with no spaces")
	}
	if c.PublicURL != "" {
		u, err := url.Parse(c.PublicURL)
		if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" || u.User != nil || u.RawQuery+u.Fragment != "" {
			return c, fmt.Errorf("the public URL %q must look like https://games.example/", c.PublicURL)
		}
		c.PublicURL = strings.TrimSuffix(u.String(), "/") + "/"
		c.AllowOrigins = append(slices.Clone(c.AllowOrigins), u.Scheme+"://"+u.Host)
	}
	return c, nil
}
