package dial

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

// TLS holds the TLS settings of a route.
type TLS struct {
	On bool `json:"on,omitempty"`
	// CA, if not empty, is a file of certificates to trust. It implies On.
	CA string `json:"ca,omitempty"`
}

// Enabled reports whether to connect with TLS.
func (t TLS) Enabled() bool { return t.On || t.CA != "" }

// Config returns the client configuration, or nil if TLS is not enabled.
func (t TLS) Config() (*tls.Config, error) {
	if !t.Enabled() {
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
			return nil, fmt.Errorf("--ca: %s contains no PEM certificate", t.CA)
		}
	}
	return config, nil
}

// DiagnoseTLS tries a TLS handshake with a server that could not be reached. If TLS is the cause, it returns an error
// that explains the problem. Otherwise it returns nil.
func (r Route) DiagnoseTLS() error {
	address, t := r.Address, r.TLS
	config, _ := t.Config() // Dialing has already reported any error.
	conn, err := tls.DialWithDialer(&net.Dialer{Timeout: 2 * time.Second}, "tcp", address, config)
	if err == nil {
		_ = conn.Close()
	}
	_, notTLS := errors.AsType[tls.RecordHeaderError](err)
	_, unknownAuthority := errors.AsType[x509.UnknownAuthorityError](err)
	verifyErr, failedVerification := errors.AsType[*tls.CertificateVerificationError](err)
	switch {
	case !t.Enabled() && (err == nil || failedVerification):
		return fmt.Errorf("the server at %s uses TLS: connect with --tls, or an https link", address)
	case t.Enabled() && notTLS:
		return fmt.Errorf("the server at %s does not use TLS: connect without --tls and --ca", address)
	case unknownAuthority:
		return fmt.Errorf(
			"the TLS certificate of %s is signed by an unknown authority: pass the CA certificate with --ca", address)
	case failedVerification:
		cause := strings.TrimPrefix(verifyErr.Err.Error(), "x509: ")
		return fmt.Errorf("the TLS certificate of %s is not valid: %s", address, cause)
	default:
		return nil
	}
}
