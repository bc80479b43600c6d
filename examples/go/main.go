// This starter bot joins the game or tournament that you give it, or else plays a random opponent.
// If you stop it and start it again, it resumes its games. To write your own bot, edit choose.go.
//
// In the checkout, "go run ./examples/go -help" lists the bot's flags. README.md explains how to run a copy of this
// directory somewhere else.
//
// TICTACTOE_SERVER replaces the default server. If TICTACTOE_TOKEN is set, the bot plays the games of that player, and
// does not look for an opponent. "tictactoe tournament run" sets both variables.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/signal"
)

func main() {
	log.SetFlags(0)
	o, err := parseOptions()
	if err != nil {
		log.Println(err)
		os.Exit(2)
	}
	if err := run(context.Background(), o); err != nil {
		log.Fatal(printable(err.Error()))
	}
}

func run(ctx context.Context, o options) error {
	c, err := connect(ctx, o)
	if err != nil {
		return err
	}
	defer c.Close()
	info, err := c.ServerInfo(ctx)
	if err != nil {
		return err
	}
	s := &session{client: c, replayPrefix: replayPrefix(info, o.dest), accepting: handleInterrupts(ctx)}
	switch {
	case o.computer != 0:
		return s.playComputer(ctx, o.computer, o.games, o.rules)
	case o.tournament != "":
		err = s.playTournament(ctx, o.dest.id, o.entryCode)
	default:
		err = s.playCasual(ctx, o)
	}
	if err == nil && s.accepting.Err() == nil {
		fmt.Println("done: there are no more games to play")
	}
	return err
}

// handleInterrupts returns a context that the first Ctrl-C cancels. The second Ctrl-C ends the program.
func handleInterrupts(ctx context.Context) context.Context {
	ctx, cancel := context.WithCancel(ctx)
	interrupts := make(chan os.Signal, 2)
	signal.Notify(interrupts, os.Interrupt)
	go func() {
		<-interrupts
		fmt.Println("Taking no new games. Press Ctrl-C again to stop at once.")
		cancel()
		<-interrupts
		os.Exit(130)
	}()
	return ctx
}
