package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
)

// An arrival is how a player comes to a seat.
type arrival struct {
	// returning says that an unfilled game is one that the player had made before.
	returning bool
	// notice is as in play.Options.
	notice string
}

// takeSeat gets a seat by a call, and plays from it.
func (r *serverFlags) takeSeat(ctx context.Context, d *display, how arrival, call func(*client.Client) (client.Seat, error)) error {
	var seat client.Seat
	err := r.AsPlayer(ctx, func(c *client.Client) (err error) {
		r.connection.Client = c
		seat, err = call(c)
		return err
	})
	if err != nil {
		return err
	}
	options := play.Options{Connection: &r.connection, Notice: how.notice, Resume: r.ResumeCommand, NoComputer: r.Info.ComputerDisabled}
	if seat.Game.Waiting() && !seat.Game.SeatReserved {
		if how.returning {
			options.Invitation = []string{fmt.Sprintf("You already hold %v in this game, as %s.", seat.Mark, words.Player(seat.Game.Player(seat.Mark)))}
		}
		for _, line := range r.Invitation(seat.Game.ID) {
			options.Invitation = append(options.Invitation, words.Clean(line))
		}
	}
	err = d.play(ctx, play.Online{Client: r.connection.Client, ID: seat.Game.ID, Side: seat.Mark}, options)
	if errors.Is(err, client.ErrInvalidToken) {
		return errors.New("the server no longer knows your key: it was replaced on another device, deleted, or lost with the server's data")
	}
	return err
}
