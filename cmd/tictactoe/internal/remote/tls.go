package remote

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"os"
	"strings"
	"time"
)

// TLS says whether to connect with TLS, and whom to trust.
type TLS struct {
	On bool `json:"on,omitempty"`
	// CA, unless empty, is a file of certificates to trust. It implies On.
	CA string `json:"ca,omitempty"`
}

func (t *TLS) enabled() bool { return t.On || t.CA != "" }

// Config returns nil for no TLS.
func (t *TLS) Config() (*tls.Config, error) {
	if !t.enabled() {
		return nil, nil
	}
	config := &tls.Config{MinVersion: tls.VersionTLS12}
	if t.CA != "" {
		pem, err := os.ReadFile(t.CA)
		if err != nil {
			return nil, fmt.Errorf("--ca: %w", err)
		}
		config.RootCAs = x509.NewCertPool()
		if !config.RootCAs.AppendCertsFromPEM(pem) {
			return nil, fmt.Errorf("--ca: %s holds no certificate in PEM form", t.CA)
		}
	}
	return config, nil
}

// args returns the flags again, for a command on this machine or another.
func (t *TLS) args(here bool) []string {
	switch {
	case t.CA != "" && here:
		return []string{"--tls", "--ca", t.CA}
	case t.enabled():
		return []string{"--tls"}
	default:
		return nil
	}
}

// diagnose tries a handshake with a server that could not be reached, and
// returns what is wrong about TLS, if anything is.
func (t *TLS) diagnose(address string) error {
	config, _ := t.Config() // Connecting has shown it to be good.
	conn, err := tls.DialWithDialer(&net.Dialer{Timeout: 2 * time.Second}, "tcp", address, config)
	if err == nil {
		_ = conn.Close()
	}
	_, notTLS := errors.AsType[tls.RecordHeaderError](err)
	_, unknown := errors.AsType[x509.UnknownAuthorityError](err)
	untrusted, distrusted := errors.AsType[*tls.CertificateVerificationError](err)
	switch {
	case !t.enabled() && (err == nil || distrusted):
		return fmt.Errorf("the server at %s uses TLS: connect with --tls, or an https link", address)
	case t.enabled() && notTLS:
		return fmt.Errorf("the server at %s does not use TLS: connect without --tls and --ca", address)
	case unknown:
		return fmt.Errorf("the TLS certificate of %s is signed by an unknown authority: give its certificate with --ca", address)
	case distrusted:
		return fmt.Errorf("the TLS certificate of %s is not valid: %s", address, strings.TrimPrefix(untrusted.Err.Error(), "x509: "))
	default:
		return nil
	}
}
