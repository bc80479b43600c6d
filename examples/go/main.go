// This bot joins the game or tournament that it is invited to, or else plays the next
// comer. Stop it at any moment and start it again, and it goes on. For its flags:
//
//	go run ./examples/go -help
package main

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"net"
	"net/url"
	"os"
	"strings"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/engine"
)

// choose returns the cell to play. This is the function to change. The side to move
// is game.Turn, and ctx ends when it is time to answer. For a search, game.Position()
// gives a board on which to try moves.
func choose(_ context.Context, game client.Game) (engine.Cell, error) {
	legal := game.LegalCells()
	return legal[rand.IntN(len(legal))], nil
}

// options are what the flags say.
type options struct {
	name, signupCode      string
	tournament, entryCode string
	rules                 client.Rules
}

func main() {
	var o options
	flag.StringVar(&o.name, "name", "Go bot", "the player name")
	flag.StringVar(&o.signupCode, "signup-code", "", "the signup code of a private server")
	flag.StringVar(&o.tournament, "tournament", "", "the link of a tournament to join")
	flag.StringVar(&o.entryCode, "code", "", "your entry code, if the tournament has a roster")
	flag.IntVar(&o.rules.Size, "size", 0, "the board size (default 3)")
	flag.IntVar(&o.rules.WinLength, "win", 0, "marks in a row needed to win (default: the board size)")
	flag.DurationVar(&o.rules.MoveTimeout, "move-timeout", 0, "the time limit for each move, such as 30s")
	flag.DurationVar(&o.rules.Clock.Initial, "clock", 0, "each side's total time, such as 5m")
	flag.DurationVar(&o.rules.Clock.Increment, "increment", 0, "the time added to the clock after each move")
	flag.BoolVar(&o.rules.Strict, "strict", false, "an illegal move loses the game")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "Usage: go run ./examples/go [flags] [HOST:PORT, or an invitation or link]")
		flag.PrintDefaults()
	}
	flag.Parse()
	if flag.NArg() > 1 && strings.HasPrefix(flag.Arg(1), "-") {
		log.Fatal("flags must come before the server address")
	} else if o.tournament != "" && flag.NArg() > 0 {
		log.Fatal("--tournament takes a link or HOST:PORT/ID; do not also give a server address")
	}
	if err := play(context.Background(), o, strings.Join(flag.Args(), "/")); err != nil {
		log.Fatal(err)
	}
}

func play(ctx context.Context, o options, invitation string) error {
	at, err := locate(cmp.Or(o.tournament, invitation))
	if err != nil {
		return err
	}
	c, err := connect(ctx, at, o)
	if err != nil {
		return err
	}
	defer c.Close()
	if err := takeSeat(ctx, c, at.id, o); err != nil {
		return err
	}
	log.Println("playing until there are no more games")
	tell := func(seat client.Seat) {
		log.Printf("game %s is over: played as %v, result %v", seat.Game.ID, seat.Mark, seat.Game.Proto().GetStatus())
	}
	how := client.PlayOptions{UntilIdle: true, OnOutcome: tell}
	if o.tournament != "" { // A mistake in choose should cost only that game.
		how.OnRefusal = func(r client.Refusal) { log.Printf("a move in game %s was rejected: %v", r.GameID, r.Err) }
	}
	if err := c.Play(ctx, choose, how); err != nil {
		return err
	}
	log.Println("done: all games are over, or another player is using your entry code")
	return nil
}

// A place is a server and, perhaps, one of its games or tournaments.
type place struct {
	host, port, id string
	secure         bool
}

// locate reads HOST:PORT, HOST:PORT/ID, a link, or an ID alone.
func locate(text string) (place, error) {
	text, _, _ = strings.Cut(strings.TrimPrefix(text, "tictactoe join "), " --") // A whole command may have been pasted.
	text = strings.Trim(text, "<>(). \r\n")
	if !strings.ContainsAny(text, ":/") {
		text = "localhost:50051/" + text
	}
	if !strings.Contains(text, "://") {
		text = "http://" + text
	}
	link, err := url.Parse(text)
	if err != nil {
		return place{}, err
	}
	path := strings.Split(strings.TrimRight(link.Path, "/"), "/")
	port := cmp.Or(link.Port(), map[string]string{"http": "80", "https": "443"}[link.Scheme])
	return place{host: link.Hostname(), port: port, id: path[len(path)-1], secure: link.Scheme == "https"}, nil
}

// connect returns a client that acts as the player whose token is in a file, which it makes the first time.
func connect(ctx context.Context, at place, o options) (*client.Client, error) {
	config := client.Config{SignupCode: o.signupCode, OnConnection: tellOfConnection}
	if at.secure {
		config.TLS = &tls.Config{}
	}
	address := net.JoinHostPort(at.host, at.port)
	newcomer, err := client.New(address, config)
	if err != nil {
		return nil, err
	}
	defer newcomer.Close()
	info, err := newcomer.ServerInfo(ctx)
	if err != nil {
		return nil, err
	}
	// A token goes only to the host that gave it, and is good only for that host's data.
	// Each entry code needs a player of its own.
	file := url.QueryEscape(o.name+o.entryCode+"-"+at.host+"-"+info.InstallationID) + ".token"
	token, err := os.ReadFile(file)
	if errors.Is(err, os.ErrNotExist) {
		if _, err := newcomer.SignUp(ctx, o.name); err != nil {
			return nil, err
		}
		token = []byte(newcomer.Token())
		err = os.WriteFile(file, token, 0o600)
	}
	if err != nil {
		return nil, err
	}
	config.Token = strings.TrimSpace(string(token))
	return client.New(address, config)
}

func tellOfConnection(err error) {
	if err != nil {
		log.Println("retrying:", err)
	}
}

// takeSeat joins a tournament or a game, or else finds an opponent unless an earlier run has left a game unfinished.
func takeSeat(ctx context.Context, c *client.Client, id string, o options) error {
	if o.tournament != "" {
		_, err := c.JoinTournament(ctx, id, o.entryCode)
		return err
	}
	if id != "" {
		_, err := c.JoinGame(ctx, id)
		return err
	}
	for _, err := range c.ListGames(ctx, client.MyUnfinishedGames) {
		return err // A first item is a game to go on with, or an error. Either way no match is needed.
	}
	log.Println("waiting for an opponent")
	_, err := c.FindMatch(ctx, o.rules)
	return err
}
