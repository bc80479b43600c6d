// Package invite reads and writes what one player hands to the other.
package invite

import (
	"cmp"
	"fmt"
	"net"
	"net/netip"
	"regexp"
	"strconv"
	"strings"
)

const defaultPort = "50051"

// An Invite names a game and, perhaps, its server.
type Invite struct {
	Server string // HOST:PORT, or empty
	ID     string
}

// Parse reads ID or HOST:PORT/ID.
func Parse(text string) (Invite, error) {
	server, id, found := strings.Cut(strings.TrimSpace(text), "/")
	if !found {
		server, id = "", server
	}
	if id == "" || strings.ContainsAny(id, "/:") {
		return Invite{}, fmt.Errorf("%q is not an invitation: give ID or HOST:PORT/ID", text)
	}
	if !found {
		return Invite{ID: id}, nil
	}
	server, err := Address(server)
	return Invite{server, id}, err
}

func (i Invite) String() string { return i.Server + "/" + i.ID }

var hostName = regexp.MustCompile(`^[\pL\pN_.-]*$`)

// Address reads HOST:PORT, of which either part may be left to its default.
func Address(text string) (string, error) {
	host, port, err := net.SplitHostPort(text)
	if err != nil {
		host, port = strings.Trim(text, "[]"), defaultPort
	}
	name := host
	if ip, err := netip.ParseAddr(host); err == nil {
		name = ip.Zone()
	}
	if n, err := strconv.ParseUint(port, 10, 16); err != nil || n == 0 || !hostName.MatchString(name) {
		return "", fmt.Errorf("%q is not a server's address: give HOST:PORT, such as localhost:%s", text, defaultPort)
	}
	return net.JoinHostPort(cmp.Or(host, "localhost"), port), nil
}

// IsLocal reports whether HOST:PORT means this machine wherever it is used.
func IsLocal(address string) bool {
	host, _, _ := net.SplitHostPort(address)
	ip, _ := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || ip.IsLoopback() || ip.IsUnspecified()
}

var harmless = regexp.MustCompile(`^[\pL\pN_./:@+-][\pL\pN_./:@+#\\-]*$`)

// Command joins words so that a shell reads them back as they are.
func Command(words ...string) string {
	quoted := make([]string, len(words))
	for i, w := range words {
		if quoted[i] = w; !harmless.MatchString(w) || i > 0 && strings.Contains(w, `\`) {
			quoted[i] = "'" + strings.ReplaceAll(w, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
