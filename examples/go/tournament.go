package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/tictactoe/tictactoe/client"
)

// playTournament joins a tournament, and plays until it is over.
func (s *session) playTournament(ctx context.Context, id, entryCode string) error {
	me, err := s.client.Player(ctx)
	if err != nil {
		return err
	}
	tournament, err := s.client.JoinTournament(ctx, id, entryCode)
	if err != nil {
		return err
	}
	if err := checkEntry(tournament, me); err != nil {
		return err
	}
	if tournament.Status == client.TournamentOpen {
		fmt.Println("The tournament has not started. Games begin when the organizer starts it.")
	}
	if tournament.Settings.Format == client.Ladder && !tournament.Over() {
		err = s.playLadder(ctx, id, me)
	} else {
		err = s.playAll(ctx, s.playOptions())
	}
	if err != nil {
		return err
	}
	if tournament, err = s.client.Tournament(ctx, id); err != nil {
		return err
	}
	if err := checkEntry(tournament, me); err != nil {
		return err
	}
	if !tournament.Over() && tournament.Settings.Format != client.Ladder {
		fmt.Println("The tournament continues. Start the bot again soon, or it will lose its next games on time.")
	}
	return nil
}

// playLadder plays in a ladder that the player has joined.
func (s *session) playLadder(ctx context.Context, id string, me client.Player) error {
	// Ctrl-C pauses the entrant, so an earlier run might have left it paused.
	if _, err := s.client.PauseEntrant(ctx, id, "", false); err != nil {
		return err
	}
	timeouts := make(chan struct{}, 1)
	go s.reportPauses(id, me, timeouts)
	options := s.playOptions()
	options.LadderID = id
	options.OnOutcome = func(seat client.Seat) {
		s.printResult(seat)
		if seat.Game.Ending == client.ByTimeout && seat.Game.Winner != seat.Mark {
			select {
			case timeouts <- struct{}{}:
			default: // A check is already due.
			}
		}
	}
	return s.playAll(ctx, options)
}

// reportPauses tells the user when a ladder has paused the bot for losing on time. A result takes a moment to reach the
// standings, so it checks them for several seconds after each such loss.
func (s *session) reportPauses(id string, me client.Player, timeouts <-chan struct{}) {
	wasPaused := false
	for range timeouts {
		for range 10 {
			tournament, err := s.client.Tournament(s.accepting, id)
			if err != nil {
				return
			}
			standing, _ := tournament.Standing(me.ID)
			if standing.PausedForTimeouts && !wasPaused {
				fmt.Println("The ladder has paused this bot after three timeouts in a row. Restart the bot to resume.")
			}
			wasPaused = standing.PausedForTimeouts
			time.Sleep(time.Second)
		}
	}
}

// checkEntry returns an error if the player no longer takes part in the tournament.
func checkEntry(tournament client.Tournament, me client.Player) error {
	switch standing, entered := tournament.Standing(me.ID); {
	case !entered:
		return errors.New("you are not an entrant: you left or were removed, or your entry code was used elsewhere")
	case standing.Removed:
		return errors.New("the organizer has removed you from this tournament")
	case standing.Withdrawn && tournament.Settings.Format == client.Ladder:
		return errors.New("you have left this ladder; start the bot again to return")
	case standing.Withdrawn:
		return errors.New("you have left this tournament, and leaving is permanent")
	default:
		return nil
	}
}
