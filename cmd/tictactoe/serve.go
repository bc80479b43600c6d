package main

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/remote"
	"github.com/tictactoe/tictactoe/server"
)

// serveFlags are a server.Config, and what becomes part of one.
type serveFlags struct {
	server.Config
	proxies     []string
	metricsAddr string
	logFormat   logFormat
	logLevel    slog.Level
}

type logFormat string

func (f logFormat) String() string { return string(f) }

func serveCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "serve", Short: "Run the server", Args: takes(0)}
	var f serveFlags
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&f.Listen, "listen", defaultServer, "the `HOST:PORT` for gRPC; :PORT lets other machines in")
	flags.StringVar(&f.HTTP, "http", "127.0.0.1:8080", "the `HOST:PORT` for the web page, Connect and gRPC-Web, or off")
	db := addDatabaseFlag(cmd, "db",
		"the `PATH` of a SQLite file, or a postgres:// URL (default: a file in your data folder)")
	flags.Var((*duration)(&f.Retention), "retention", "delete games that ended longer ago than this, such as 90d (default: never)")
	addPathFlag(cmd, &f.TLSCert, "tls-cert", "serve TLS on both ports with the certificate in this `FILE`")
	addPathFlag(cmd, &f.TLSKey, "tls-key", "the `FILE` of the certificate's key")
	flags.Var((*freeText)(&f.SignupCode), "signup-code", "let only those who know this `CODE` sign up")
	flags.StringVar(&f.PublicURL, "public-url", "", "the page's `URL` behind a proxy, for invitations")
	flags.StringSliceVar(&f.AllowOrigins, "allow-origin", nil, "let pages at this `ORIGIN` call the server")
	flags.StringSliceVar(&f.proxies, "trusted-proxy", nil, "believe X-Forwarded-For from this `ADDRESS` or network")
	flags.StringVar(&f.AdminSecret, "admin-secret", "", "serve 'tictactoe admin' to those who know this `SECRET`; best set as a variable")
	flags.BoolVar(&f.NoComputer, "no-computer", false, "refuse analysis, and games against the computer outside tournaments")
	limits := (*limitsFlag)(&f.Limits)
	flags.Var(limits, "limits", "set single limits, each to a number or off: "+limits.names())
	flags.BoolVar(&f.NoLimits, "no-limits", false, "lift the rates and quotas that --limits does not set")
	flags.StringVar(&f.metricsAddr, "metrics", "", "serve Prometheus metrics and pprof on this `HOST:PORT`")
	addChoice(cmd, &f.logFormat, "log-format", "how to write the log (default text)", "text", "json")
	addChoice(cmd, &f.logLevel, "log-level", "the least to log (default INFO)", slog.LevelDebug, slog.LevelInfo, slog.LevelWarn, slog.LevelError)

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		err := f.complete()
		if err != nil {
			return err
		}
		if f.DB, err = db.resolve(f.Logger); err != nil {
			return err
		}
		s, err := server.New(cmd.Context(), f.Config)
		if e, ok := errors.AsType[*server.ListenError](err); ok && e.HTTP {
			return fmt.Errorf("%w; give another address with --http, or --http off", err)
		} else if ok {
			return fmt.Errorf("%w; give another address with --listen", err)
		} else if err != nil {
			return err
		}
		if f.Metrics {
			stop, err := serveMetrics(f.metricsAddr, s.MetricsHandler())
			if err != nil {
				return errors.Join(err, s.Close())
			}
			defer stop()
		}
		f.announce(s)
		go manageMemory(cmd.Context())
		return s.Serve(cmd.Context())
	}
	return cmd
}

// complete fills in the parts of the Config that flags cannot set directly.
func (f *serveFlags) complete() error {
	for _, address := range []*string{&f.Listen, &f.HTTP, &f.metricsAddr} {
		*address = remote.ExpandPort(*address)
	}
	f.Metrics = f.metricsAddr != ""
	if strings.EqualFold(f.HTTP, "off") {
		f.HTTP = ""
	}
	if (f.TLSCert == "") != (f.TLSKey == "") {
		return misuse("--tls-cert and --tls-key go together")
	}
	if f.Retention != 0 && f.Retention < time.Second {
		return misuse("--retention must be 1s or more")
	}
	for _, text := range f.proxies {
		network, err := netip.ParsePrefix(text)
		if ip, addrErr := netip.ParseAddr(text); addrErr == nil {
			network = netip.PrefixFrom(ip, ip.BitLen())
		} else if err != nil {
			return misuse("--trusted-proxy must be an IP address or a network such as 192.0.2.0/24, not %q", text)
		}
		f.TrustedProxies = append(f.TrustedProxies, network)
	}
	options := &slog.HandlerOptions{Level: f.logLevel}
	f.Logger = slog.New(slog.NewTextHandler(os.Stderr, options))
	if f.logFormat == "json" {
		f.Logger = slog.New(slog.NewJSONHandler(os.Stderr, options))
	}
	return nil
}

func (f *serveFlags) announce(s *server.Server) {
	if f.logFormat == "json" { // A program is reading.
		f.Logger.Info("serving", "grpc", s.Addr(), "page", s.PageURL(), "db", s.DB())
		return
	}
	_, port, _ := net.SplitHostPort(s.Addr())
	opening := "--listen :" + port
	fmt.Println("Serving gRPC on", s.Addr())
	if s.PageURL() != "" {
		_, httpPort, _ := net.SplitHostPort(f.HTTP)
		opening += " --http :" + cmp.Or(httpPort, "8080")
		fmt.Println("Play in a browser at", s.PageURL())
	}
	fmt.Println("Keeping data in", s.DB())
	if s.NetworkAddr() != "" {
		fmt.Println("Other machines connect with --server", s.NetworkAddr())
	} else {
		fmt.Println("To let other machines in, serve with", opening)
	}

	command := []string{"new"}
	if f.TLSCert != "" {
		command = append(command, "--tls", "--server", cmp.Or(s.NetworkAddr(), "localhost:"+port))
	} else if port != "50051" || !remote.IsLocal(s.Addr()) {
		command = append(command, "--server", cmp.Or(s.NetworkAddr(), s.Addr()))
	}
	fmt.Println("To start a game, run in another terminal:", remote.Command(command...))
}
