package remote

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// remembered is how many of a keyring's tokens are worth trying.
const remembered = 8

// A keyring holds the tokens of one name on one server. There are several if the
// server has been wiped, or runs on different databases by turns. Tokens are
// only ever appended, so two processes need no lock to agree on the oldest that
// works.
type keyring struct{ path string }

// openKeyring returns the keyring of a name on the server at HOST:PORT and a sub-path.
func openKeyring(server, subPath, name string) (keyring, error) {
	dir := os.Getenv("XDG_CONFIG_HOME")
	if dir == "" {
		var err error
		if dir, err = os.UserConfigDir(); err != nil {
			return keyring{}, fmt.Errorf("cannot find a folder for your player's token: %w", err)
		}
	}
	key := sha256.Sum256([]byte(canonical(server) + subPath + "\n" + strings.TrimSpace(name)))
	return keyring{filepath.Join(dir, "tictactoe", "tokens", hex.EncodeToString(key[:16]))}, nil
}

// canonical gives all addresses of this machine one name, so that a player is
// the same whether they follow an invitation or the default.
func canonical(server string) string {
	host, port, err := net.SplitHostPort(strings.ToLower(server))
	if err != nil {
		return server
	}
	ip := net.ParseIP(host)
	if host == "" || ip != nil && (ip.IsUnspecified() || isOwn(ip)) {
		host = "localhost"
	}
	return net.JoinHostPort(host, port)
}

func isOwn(ip net.IP) bool {
	addrs, _ := net.InterfaceAddrs() // Without them, each address is its own server.
	return slices.ContainsFunc(addrs, func(a net.Addr) bool {
		n, ok := a.(*net.IPNet)
		return ok && n.IP.Equal(ip)
	})
}

// tokens returns the latest few tokens, the oldest first.
func (r keyring) tokens() ([]string, error) {
	data, err := os.ReadFile(r.path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("cannot read your player's token: %w", err)
	}
	tokens := strings.FieldsFunc(string(data), func(c rune) bool { return c <= ' ' || c > '~' })
	return tokens[max(0, len(tokens)-remembered):], nil
}

// add keeps a token, durably, where only this account can read it.
func (r keyring) add(token string) (err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("cannot keep your player's token: %w", err)
		}
	}()
	if err := os.MkdirAll(filepath.Dir(r.path), 0o700); err != nil {
		return err
	}
	f, err := os.OpenFile(r.path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = f.WriteString("\n" + token + "\n") // It has a line of its own, even after a torn write.
	return errors.Join(err, f.Sync(), f.Close())
}
