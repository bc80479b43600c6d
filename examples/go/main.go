// This starter bot joins the game or tournament that you give it, or else plays a random opponent.
// If you stop it and start it again, it resumes its games.
//
// TICTACTOE_SERVER replaces the default server. If TICTACTOE_TOKEN is set, the bot plays the games of that player, and
// does not look for an opponent. "tictactoe tournament run" sets both variables. To list the bot's flags:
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

// choose returns the cell to play. Change this function to write your own bot.
//
// The side to move is game.Turn. If ctx expires while you are searching, return a move immediately, or the move
// might reach the server too late. To search ahead, call game.Position(), which returns a board on which you can
// try moves.
func choose(_ context.Context, game client.Game) (engine.Cell, error) {
	legal := game.LegalCells()
	return legal[rand.IntN(len(legal))], nil
}

// options holds the values of the command-line flags, and of TICTACTOE_TOKEN.
type options struct {
	token                 string
	name, signupCode      string
	tournament, entryCode string
	rules                 client.Rules
}

func main() {
	o := options{token: strings.TrimSpace(os.Getenv("TICTACTOE_TOKEN"))}
	flag.StringVar(&o.name, "name", "Go bot", "the player name")
	flag.StringVar(&o.signupCode, "signup-code", "", "the signup code of a private server")
	flag.StringVar(&o.tournament, "tournament", "", "the link of a tournament to join, or your personal link")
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
	dest, err := parseTarget(cmp.Or(o.tournament, invitation))
	if err != nil {
		return err
	}
	o.entryCode = cmp.Or(o.entryCode, dest.entryCode)
	c, err := connect(ctx, dest, o)
	if err != nil {
		return err
	}
	defer c.Close()
	if err := takeSeat(ctx, c, dest.id, o); err != nil {
		return err
	}
	log.Println("playing until there are no more games")
	logOutcome := func(seat client.Seat) {
		log.Printf("game %s is over: played as %v, result %v", seat.Game.ID, seat.Mark, seat.Game.Proto().GetStatus())
	}
	playOptions := client.PlayOptions{UntilIdle: true, OnOutcome: logOutcome}
	if o.tournament != "" || o.token != "" {
		// Without OnRefusal, a rejected move stops the bot. In a tournament, a bug in choose should lose only one game.
		playOptions.OnRefusal = func(r client.Refusal) {
			log.Printf("a move in game %s was rejected: %v", r.GameID, r.Err)
		}
	}
	if err := c.Play(ctx, choose, playOptions); err != nil {
		return err
	}
	if o.tournament != "" {
		if err := checkEntry(ctx, c, dest.id); err != nil {
			return err
		}
	}
	log.Println("done: there are no more games to play")
	return nil
}

// A target is a server and, optionally, the ID of a game or tournament on it.
type target struct {
	host, port, id string
	secure         bool
	entryCode      string // Only a personal link has one.
}

// parseTarget parses HOST:PORT, HOST:PORT/ID, a link, or just an ID.
func parseTarget(text string) (target, error) {
	// The user might have pasted a whole "tictactoe join" command.
	text, _, _ = strings.Cut(strings.TrimPrefix(text, "tictactoe join "), " --")
	text = strings.Trim(text, "<>(). \r\n")
	if !strings.ContainsAny(text, ":/") {
		text = cmp.Or(os.Getenv("TICTACTOE_SERVER"), "localhost:50051") + "/" + text
	}
	if !strings.Contains(text, "://") {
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
		host: link.Hostname(), port: port, id: path[len(path)-1], secure: link.Scheme == "https", entryCode: entryCode,
	}, nil
}

// connect returns a client for the player whose token is in the environment, or else is saved in a file. If there is
// no token yet, it creates the player and the file.
func connect(ctx context.Context, dest target, o options) (*client.Client, error) {
	config := client.Config{SignupCode: o.signupCode, OnConnection: logConnectionError}
	if dest.secure {
		config.TLS = &tls.Config{}
	}
	address := net.JoinHostPort(dest.host, dest.port)
	if o.token != "" {
		config.Token = o.token
		return client.New(address, config)
	}
	anonymous, err := client.New(address, config)
	if err != nil {
		return nil, err
	}
	defer anonymous.Close()
	info, err := anonymous.ServerInfo(ctx)
	if err != nil {
		return nil, err
	}
	// The file name includes the host, so that a token is sent only to the host that issued it. It includes the
	// installation ID, which identifies the server's database, because a token is valid in only one database. It
	// includes the entry code because each code needs a separate player.
	file := url.QueryEscape(o.name+o.entryCode+"-"+dest.host+"-"+info.InstallationID) + ".token"
	token, err := os.ReadFile(file)
	if errors.Is(err, os.ErrNotExist) {
		if _, err := anonymous.SignUp(ctx, o.name); err != nil {
			return nil, err
		}
		token = []byte(anonymous.Token())
		err = os.WriteFile(file, token, 0o600)
	}
	if err != nil {
		return nil, err
	}
	config.Token = strings.TrimSpace(string(token))
	return client.New(address, config)
}

func logConnectionError(err error) {
	if err != nil {
		log.Println("retrying:", err)
	}
}

// takeSeat joins the given tournament or game. If there is none, it waits for a random opponent, unless an earlier
// run left a game unfinished or the token came from the environment.
func takeSeat(ctx context.Context, c *client.Client, id string, o options) error {
	if o.tournament != "" {
		if _, err := c.JoinTournament(ctx, id, o.entryCode); err != nil {
			return err
		}
		return checkEntry(ctx, c, id)
	}
	if id != "" {
		_, err := c.JoinGame(ctx, id)
		return err
	}
	if o.token != "" {
		return nil
	}
	for _, err := range c.ListGames(ctx, client.MyUnfinishedGames) {
		return err // If err is nil, there is a game to resume, so do not look for an opponent.
	}
	log.Println("waiting for an opponent")
	_, err := c.FindMatch(ctx, o.rules)
	return err
}

// checkEntry returns an error if the player no longer takes part in the tournament.
func checkEntry(ctx context.Context, c *client.Client, id string) error {
	me, err := c.Player(ctx)
	if err != nil {
		return err
	}
	tournament, err := c.Tournament(ctx, id)
	if err != nil {
		return err
	}
	switch standing, entered := tournament.Standing(me.ID); {
	case !entered:
		return errors.New("you are not an entrant: you left or were removed, or your entry code was used elsewhere")
	case standing.Removed:
		return errors.New("the organizer has removed you from this tournament")
	case standing.Withdrawn:
		return errors.New("you have left this tournament, and leaving is permanent")
	default:
		return nil
	}
}
