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
	"unicode"

	"github.com/tictactoe/tictactoe/internal/names"
)

const defaultPort = "50051"

// An invite names a game and, perhaps, its server.
type invite struct {
	// Server is HOST:PORT, or empty. Page is the server's page, if the invitation was a link.
	Server string
	Page   *url.URL
	ID     string
}

var (
	linkInText = regexp.MustCompile(`(?i)https?://[^\s<>"')]+`)
	filePath   = regexp.MustCompile(`^(\.*|~)/|\\|\.\pL\w*$`)
)

// unwrap returns an invitation without what a chat or a sentence has put around it.
func unwrap(text string) string {
	text = strings.Map(func(c rune) rune {
		switch {
		case unicode.Is(unicode.Dash, c):
			return '-'
		case unicode.IsSpace(c):
			return ' '
		case !names.Visible(c):
			return -1
		default:
			return c
		}
	}, cmp.Or(linkInText.FindString(text), text))
	text = strings.TrimPrefix(strings.TrimLeft(text, " (<\"'`*“‘«"), "tictactoe join ")
	text, _, _ = strings.Cut(text, " --") // The flags of a pasted command are for 'join'.
	return strings.TrimRight(text, " )>]\"'`*”’».,;!?/。")
}

// parseInvite reads ID, HOST:PORT/ID, or the link to a game's page.
func parseInvite(text string) (invite, error) {
	if tokenPattern.MatchString(text) { // It is not quoted.
		return invite{}, errors.New("that is a player's key, not an invitation: give it to 'tictactoe me use'")
	}
	text = unwrap(text)
	if link := parseLink(text); link != nil {
		link.Path = unwrap(link.Path)
		_, id := path.Split(link.Path)
		id = strings.TrimSuffix(id, path.Ext(id)) // It may be the link to a download.
		if id == "" {
			return invite{}, fmt.Errorf("%q is the address of a page, and names no game", text)
		}
		return invite{Page: pageAt(link), ID: id}, nil
	}
	if LooksLikeFile(text) {
		return invite{}, fmt.Errorf("%q looks like a file, not an invitation: give ID, HOST:PORT/ID or a link", text)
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

// LooksLikeFile reports whether some text is rather a file's name than an invitation.
func LooksLikeFile(text string) bool {
	text = unwrap(text)
	return parseLink(text) == nil && filePath.MatchString(text)
}

// parseLink returns nil for what is not a link.
func parseLink(text string) *url.URL {
	link, err := url.Parse(text)
	if err != nil || link.Scheme != "http" && link.Scheme != "https" || link.Host == "" {
		return nil
	}
	return link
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
	host, port, err := net.SplitHostPort(ExpandPort(strings.TrimSuffix(text, "/")))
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

// ExpandPort makes a bare port an address on this machine, and leaves all else as it is.
func ExpandPort(address string) string {
	if _, err := strconv.ParseUint(address, 10, 16); err == nil {
		return "127.0.0.1:" + address
	}
	return address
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
