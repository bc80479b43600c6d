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

// reloadInterval is the minimum time between reloads of the certificate. Reloads happen during TLS handshakes.
const reloadInterval = time.Second

// A Certificate is a TLS certificate and key whose files can be replaced while the server runs.
type Certificate struct {
	certFile, keyFile string
	log               *slog.Logger

	mu       sync.Mutex
	current  *tls.Certificate
	loadedAt time.Time
	failing  bool
}

// LoadCertificate loads a certificate and its key. It returns nil if certFile is empty.
func LoadCertificate(certFile, keyFile string, log *slog.Logger) (*Certificate, error) {
	if certFile == "" {
		return nil, nil
	}
	c := &Certificate{certFile: certFile, keyFile: keyFile, log: log}
	return c, c.reload()
}

func (c *Certificate) reload() error {
	c.loadedAt = time.Now()
	pair, err := tls.LoadX509KeyPair(c.certFile, c.keyFile)
	if err != nil {
		return fmt.Errorf("cannot use the TLS certificate %s with the key %s: %w", c.certFile, c.keyFile, err)
	}
	c.current = &pair
	return nil
}

// get returns the certificate for a handshake. It keeps the previous certificate while the files are unusable, for
// example when only one of them has been replaced so far.
func (c *Certificate) get(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if time.Since(c.loadedAt) >= reloadInterval {
		err := c.reload()
		if err != nil && !c.failing {
			c.log.Warn("cannot reload the TLS certificate; keeping the previous one", "error", err)
		}
		c.failing = err != nil
	}
	return c.current, nil
}

// Config returns a TLS configuration that uses the certificate, or nil if c is nil.
func (c *Certificate) Config() *tls.Config {
	if c == nil {
		return nil
	}
	return &tls.Config{GetCertificate: c.get, MinVersion: tls.VersionTLS12}
}

// withCertifiedHost returns a HOST:PORT address whose host the certificate is valid for. It returns address unchanged
// if its host is already valid, or if the certificate has no suitable DNS name.
func (c *Certificate) withCertifiedHost(address string) string {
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
