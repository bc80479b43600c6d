// Package invite reads and writes what one player hands to the other.
package invite

import (
	"cmp"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"path"
	"regexp"
	"strconv"
	"strings"
)

const defaultPort = "50051"

// An Invite names a game and, perhaps, its server.
type Invite struct {
	Server string   // HOST:PORT, or empty
	Page   *url.URL // the server's page, if the invitation was a link
	ID     string
}

// Parse reads ID, HOST:PORT/ID, or the link to a game's page.
func Parse(text string) (Invite, error) {
	text = strings.TrimSuffix(strings.TrimSpace(text), "/")
	if link, err := url.Parse(text); err == nil && (link.Scheme == "http" || link.Scheme == "https") && link.Host != "" {
		dir, id := path.Split(link.Path)
		if id == "" {
			return Invite{}, fmt.Errorf("%q is the address of a page, and names no game", text)
		}
		return Invite{Page: &url.URL{Scheme: link.Scheme, Host: link.Host, Path: dir}, ID: id}, nil
	}
	server, id, found := strings.Cut(text, "/")
	if !found {
		server, id = "", server
	}
	if id == "" || strings.ContainsAny(id, "/:") {
		return Invite{}, fmt.Errorf("%q is not an invitation: give ID, HOST:PORT/ID or a link", text)
	}
	if !found {
		return Invite{ID: id}, nil
	}
	server, err := Address(server)
	return Invite{Server: server, ID: id}, err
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

// IsLocal reports whether HOST or HOST:PORT means this machine wherever it is used.
func IsLocal(address string) bool {
	host, _, err := net.SplitHostPort(address)
	if err != nil {
		host = address
	}
	ip, _ := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || ip.IsLoopback() || ip.IsUnspecified()
}

var harmless = regexp.MustCompile(`^[\pL\pN_./:@+-][\pL\pN_./:@+\\-]*$`)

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
