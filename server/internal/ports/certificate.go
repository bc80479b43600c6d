package ports

import (
	"crypto/tls"
	"fmt"
	"log/slog"
	"net"
	"strings"
	"sync"
	"time"
)

// rereadInterval is how often, at most, a handshake looks for a renewal.
const rereadInterval = time.Second

// A Certificate is a pair of files that may be replaced while the server runs.
type Certificate struct {
	certFile, keyFile string
	log               *slog.Logger

	mu      sync.Mutex
	current *tls.Certificate
	read    time.Time
	failing bool
}

// LoadCertificate returns nil if no file is named.
func LoadCertificate(certFile, keyFile string, log *slog.Logger) (*Certificate, error) {
	if certFile == "" {
		return nil, nil
	}
	c := &Certificate{certFile: certFile, keyFile: keyFile, log: log}
	return c, c.reread()
}

func (c *Certificate) reread() error {
	c.read = time.Now()
	pair, err := tls.LoadX509KeyPair(c.certFile, c.keyFile)
	if err != nil {
		return fmt.Errorf("cannot use the TLS certificate %s with the key %s: %w", c.certFile, c.keyFile, err)
	}
	c.current = &pair
	return nil
}

// get keeps to the old pair while the new one is unusable, as when only one of
// its files has been written yet.
func (c *Certificate) get(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if time.Since(c.read) >= rereadInterval {
		err := c.reread()
		if err != nil && !c.failing {
			c.log.Warn("cannot reload the TLS certificate; keeping the previous one", "error", err)
		}
		c.failing = err != nil
	}
	return c.current, nil
}

// Config returns nil for a nil certificate.
func (c *Certificate) Config() *tls.Config {
	if c == nil {
		return nil
	}
	return &tls.Config{GetCertificate: c.get, MinVersion: tls.VersionTLS12}
}

// rename returns a HOST:PORT with a host that the certificate is good for, if it
// has one.
func (c *Certificate) rename(address string) string {
	host, port, err := net.SplitHostPort(address)
	if c == nil || err != nil || c.current.Leaf.VerifyHostname(host) == nil {
		return address
	}
	for _, name := range c.current.Leaf.DNSNames {
		if name != "localhost" && !strings.HasPrefix(name, "*") {
			return net.JoinHostPort(name, port)
		}
	}
	return address
}
