package main

import (
	"cmp"
	"net"
	"net/url"
	"os"
	"strings"
)

// A target is a server and, optionally, the ID of a game or tournament on it.
type target struct {
	host, port, id string
	secure         bool
	isLink         bool   // Whether the user gave the address of a web page.
	entryCode      string // Only a personal link has one.
}

func (t target) address() string { return net.JoinHostPort(t.host, t.port) }

// parseTarget parses HOST:PORT, HOST:PORT/ID, a link, or just an ID.
func parseTarget(text string) (target, error) {
	// The user might have pasted a whole "tictactoe join" command.
	text, _, _ = strings.Cut(strings.TrimPrefix(text, "tictactoe join "), " --")
	text = strings.Trim(text, "<>(). \r\n")
	if !strings.ContainsAny(text, ":/") {
		text = cmp.Or(os.Getenv("TICTACTOE_SERVER"), "localhost:50051") + "/" + text
	}
	isLink := strings.Contains(text, "://")
	if !isLink {
		text = "http://" + text
	}
	link, err := url.Parse(text)
	if err != nil {
		return target{}, err
	}
	path := strings.Split(strings.TrimRight(link.Path, "/"), "/")
	port := cmp.Or(link.Port(), map[string]string{"http": "80", "https": "443"}[link.Scheme])
	_, entryCode, _ := strings.Cut(text, "#code=")
	return target{
		host: link.Hostname(), port: port, id: path[len(path)-1], secure: link.Scheme == "https",
		isLink: isLink, entryCode: entryCode,
	}, nil
}
