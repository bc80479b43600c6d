package serve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"time"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/cmdline"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/dial"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/files"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/flags"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/memory"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/stdio"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/usage"
	"github.com/tictactoe/tictactoe/server"
)

// serveOptions holds a server.Config, and the flags that must be converted before they can be stored in it.
type serveOptions struct {
	server.Config
	streams stdio.Streams

	db          files.Database
	proxies     []string
	metricsAddr string
	logFormat   logFormat
	logLevel    slog.Level
}

type logFormat string

func (f logFormat) String() string { return string(f) }

func serveCommand(streams stdio.Streams) *cobra.Command {
	cmd := &cobra.Command{Use: "serve", Short: "Run the game server and its web page", Args: flags.ExactArgs(0)}
	o := &serveOptions{streams: streams}
	o.addFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := o.complete(); err != nil {
			return err
		}
		return o.run(cmd.Context())
	}
	return cmd
}

func (o *serveOptions) addFlags(cmd *cobra.Command) {
	set := cmd.Flags()
	set.SortFlags = false
	set.StringVar(&o.Listen, "listen", dial.DefaultAddress,
		"serve gRPC on `HOST:PORT`; use :PORT to accept connections from other machines")
	set.StringVar(&o.HTTP, "http", "127.0.0.1:8080",
		"serve the web page and the HTTP APIs (Connect and gRPC-Web) on `HOST:PORT`; use --http off to disable them")
	flags.AddDatabase(cmd, &o.db, "db",
		"the `PATH` of a SQLite file, or a postgres:// URL (default: a file in your data directory)")
	flags.AddDuration(cmd, &o.Retention, "retention",
		"delete games this long after they end, such as 90d (default: never)")
	flags.AddPath(cmd, &o.TLSCert, "tls-cert", "serve TLS on both ports with the certificate in this `FILE`")
	flags.AddPath(cmd, &o.TLSKey, "tls-key", "the private key `FILE` for --tls-cert")
	flags.AddText(cmd, &o.SignupCode, "signup-code", "require this `CODE` to sign up")
	set.StringVar(&o.PublicURL, "public-url", "",
		"the public `URL` of the web page behind a proxy, used in invitations")
	set.StringSliceVar(&o.AllowOrigins, "allow-origin", nil,
		"allow cross-origin (CORS) requests from this `ORIGIN`")
	set.StringSliceVar(&o.proxies, "trusted-proxy", nil, "trust X-Forwarded-For from this `ADDRESS` or network")
	set.StringVar(&o.AdminSecret, "admin-secret", "",
		"enable 'tictactoe admin' with this `SECRET`; prefer the environment variable TICTACTOE_ADMIN_SECRET")
	set.BoolVar(&o.NoComputer, "no-computer", false,
		"disable analysis and games against the computer; it can still play in tournaments")
	limitsValue := (*limitsFlag)(&o.Limits)
	set.Var(limitsValue, "limits",
		"set each named limit to a number or off; docs/limits.md explains them: "+limitsValue.names())
	set.BoolVar(&o.NoLimits, "no-limits", false, "turn off all rate limits and quotas, except those set with --limits")
	set.StringVar(&o.metricsAddr, "metrics", "", "serve Prometheus metrics and pprof on this `HOST:PORT`")
	flags.AddChoice(cmd, &o.logFormat, "log-format", "log format (default text)", "text", "json")
	flags.AddChoice(cmd, &o.logLevel, "log-level", "minimum log level (default INFO)",
		slog.LevelDebug, slog.LevelInfo, slog.LevelWarn, slog.LevelError)
}

// complete fills in the parts of the Config that flags cannot set directly.
func (o *serveOptions) complete() (err error) {
	if (o.TLSCert == "") != (o.TLSKey == "") {
		return usage.Errorf("--tls-cert and --tls-key must be used together")
	}
	if o.Retention != 0 && o.Retention < time.Second {
		return usage.Errorf("--retention must be 1s or more")
	}
	if o.TrustedProxies, err = parseNetworks(o.proxies); err != nil {
		return err
	}
	o.Listen, o.HTTP = dial.ExpandPort(o.Listen), dial.PageAddress(o.HTTP)
	o.Metrics = o.metricsAddr != ""
	logOptions := &slog.HandlerOptions{Level: o.logLevel}
	o.Logger = slog.New(slog.NewTextHandler(o.streams.Err, logOptions))
	if o.logFormat == "json" {
		o.Logger = slog.New(slog.NewJSONHandler(o.streams.Err, logOptions))
	}
	o.DB, err = o.db.Resolve(o.Logger)
	return err
}

func parseNetworks(texts []string) (networks []netip.Prefix, _ error) {
	for _, text := range texts {
		network, err := netip.ParsePrefix(text)
		if ip, addrErr := netip.ParseAddr(text); addrErr == nil {
			network = netip.PrefixFrom(ip, ip.BitLen())
		} else if err != nil {
			return nil, usage.Errorf(
				"--trusted-proxy must be an IP address or a network such as 192.0.2.0/24, not %q", text)
		}
		networks = append(networks, network)
	}
	return networks, nil
}

func (o *serveOptions) run(ctx context.Context) error {
	s, err := server.New(ctx, o.Config)
	if e, ok := errors.AsType[*server.ListenError](err); ok && e.HTTP {
		return fmt.Errorf("%w; choose another address with --http, or use --http off", err)
	} else if ok {
		return fmt.Errorf("%w; choose another address with --listen", err)
	} else if err != nil {
		return err
	}
	if o.Metrics {
		stop, err := serveMetrics(dial.ExpandPort(o.metricsAddr), s.MetricsHandler())
		if err != nil {
			return errors.Join(err, s.Close())
		}
		defer stop()
	}
	if o.logFormat == "json" { // The output is for a program, not a person.
		o.Logger.Info("serving", "grpc", s.Addr(), "page", s.PageURL(), "db", s.DB())
	} else {
		o.announce(s)
	}
	go memory.Manage(ctx)
	return s.Serve(ctx)
}

// announce prints the server's addresses and suggests what to do next.
func (o *serveOptions) announce(s *server.Server) {
	out := o.streams.Out
	_, port, _ := net.SplitHostPort(s.Addr())
	publicFlags := "--listen :" + port
	fmt.Fprintln(out, "Serving gRPC on", s.Addr())
	if s.PageURL() != "" {
		_, httpPort, _ := net.SplitHostPort(o.HTTP)
		publicFlags += " --http :" + cmp.Or(httpPort, "8080")
		fmt.Fprintln(out, "Play in a browser at", s.PageURL())
	}
	fmt.Fprintln(out, "Keeping data in", s.DB())
	if s.NetworkAddr() != "" {
		fmt.Fprintln(out, "Other machines connect with --server", s.NetworkAddr())
	} else {
		fmt.Fprintln(out, "To accept connections from other machines, restart with", publicFlags)
	}

	command := []string{"new"}
	if o.TLSCert != "" {
		command = append(command, "--tls", "--server", cmp.Or(s.NetworkAddr(), "localhost:"+port))
	} else if port != dial.DefaultPort || !dial.IsLocal(s.Addr()) {
		command = append(command, "--server", cmp.Or(s.NetworkAddr(), s.Addr()))
	}
	fmt.Fprintln(out, "To start a game, run in another terminal:", cmdline.Self(command...))
}
