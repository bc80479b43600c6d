package remote

import (
	"cmp"
	"errors"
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

// An invite names a game and, perhaps, its server.
type invite struct {
	// Server is HOST:PORT, or empty. Page is the server's page, if the invitation was a link.
	Server string
	Page   *url.URL
	ID     string
}

// parseInvite reads ID, HOST:PORT/ID, or the link to a game's page.
func parseInvite(text string) (invite, error) {
	if tokenPattern.MatchString(text) { // It is not quoted.
		return invite{}, errors.New("that is a player's key, not an invitation: give it to 'tictactoe me use'")
	}
	text = strings.TrimSuffix(strings.TrimSpace(text), "/")
	if link, err := url.Parse(text); err == nil && (link.Scheme == "http" || link.Scheme == "https") && link.Host != "" {
		_, id := path.Split(link.Path)
		if id == "" {
			return invite{}, fmt.Errorf("%q is the address of a page, and names no game", text)
		}
		return invite{Page: pageAt(link), ID: id}, nil
	}
	server, id, found := strings.Cut(text, "/")
	if !found {
		server, id = "", server
	}
	if id == "" || strings.ContainsAny(id, "/:") {
		return invite{}, fmt.Errorf("%q is not an invitation: give ID, HOST:PORT/ID or a link", text)
	}
	if !found {
		return invite{ID: id}, nil
	}
	server, err := parseAddress(server)
	return invite{Server: server, ID: id}, err
}

// pageAt returns the address of the page that a link is part of.
func pageAt(link *url.URL) *url.URL {
	dir, _ := path.Split(link.Path)
	return &url.URL{Scheme: link.Scheme, Host: link.Host, Path: cmp.Or(dir, "/")}
}

func (i invite) String() string { return i.Server + "/" + i.ID }

var hostName = regexp.MustCompile(`^[\pL\pN_.-]*$`)

// parseAddress reads HOST:PORT, of which either part may be left to its default.
func parseAddress(text string) (string, error) {
	host, port, err := net.SplitHostPort(text)
	if err != nil {
		host, port = strings.Trim(text, "[]"), defaultPort
	}
	name := host
	if ip, err := netip.ParseAddr(host); err == nil {
		name = ip.Zone()
	}
	n, err := strconv.ParseUint(port, 10, 16)
	if err != nil || n == 0 || !hostName.MatchString(name) {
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
