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

	"github.com/tictactoe/tictactoe/internal/localrun"
	"github.com/tictactoe/tictactoe/server/limits"
)

// Config configures a server. With the zero value, the server accepts connections only from this machine.
type Config struct {
	// Listen is the HOST:PORT for gRPC. The default is 127.0.0.1:50051. Port 0 selects any free port.
	Listen string
	// HTTP is the HOST:PORT for the web page, Connect and gRPC-Web. If it is empty, they are not served.
	HTTP string
	// PublicURL is the URL at which users open the web page. Set it if the server is behind a proxy.
	PublicURL string
	// AllowOrigins lists other origins, such as "https://example.com", whose pages may call the API (CORS).
	AllowOrigins []string
	// DB is either the path of a SQLite file, which is created if it does not exist, or the postgres:// URL of a
	// database that any number of servers can share. The default is the file tictactoe/tictactoe.db in the user's
	// data directory.
	DB string
	// Retention is how long a game is kept after it ends. Zero means forever.
	Retention time.Duration
	// TLSCert and TLSKey are the paths of the PEM files that enable TLS on both ports. The files are reloaded when
	// they change. If both are empty, TLS is disabled.
	TLSCert, TLSKey string
	// SignupCode, if set, is required to create a player. If it is empty, anyone may sign up.
	SignupCode string
	// TrustedProxies lists the networks whose X-Forwarded-For headers are trusted.
	TrustedProxies []netip.Prefix
	// NoLimits disables rate limits and quotas. It does not disable the limits on sizes, open files or failed
	// attempts to guess AdminSecret.
	NoLimits bool
	// Limits overrides individual limits. A limit that is set here applies even with NoLimits.
	Limits Limits
	// NoComputer makes the server reject analysis, and new games against the computer outside tournaments. Games
	// that are already in progress continue.
	NoComputer bool
	// AdminSecret is required to call the Admin service. If it is empty, that service is disabled.
	AdminSecret string
	// LocalRun is only for 'tictactoe tournament run', which sets it and then uses [Server.LocalHost]. Its type is
	// internal, and it is not part of this package's stable API.
	LocalRun *localrun.Hooks
	// Metrics enables collection of the metrics that MetricsHandler serves.
	Metrics bool
	// Logger receives the server's log. Nil means slog.Default().
	Logger *slog.Logger
}

// Limits are the rate limits and quotas that can be set individually.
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
		if err != nil || !isValidPublicURL(u) {
			return c, fmt.Errorf("the public URL %q must look like https://games.example/", c.PublicURL)
		}
		c.PublicURL = strings.TrimSuffix(u.String(), "/") + "/"
		c.AllowOrigins = append(slices.Clone(c.AllowOrigins), u.Scheme+"://"+u.Host)
	}
	return c, nil
}

// isValidPublicURL reports whether u is an HTTP or HTTPS URL that has a host, and no user, query or fragment.
func isValidPublicURL(u *url.URL) bool {
	isHTTP := u.Scheme == "http" || u.Scheme == "https"
	hasExtraParts := u.User != nil || u.RawQuery != "" || u.Fragment != ""
	return isHTTP && u.Host != "" && !hasExtraParts
}
