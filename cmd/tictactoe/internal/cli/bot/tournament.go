package bot

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
)

const tournamentContinues = "The tournament continues. " +
	"Start the bot again soon, or it will lose its next games on time."

// errNoMoreGames is the cause with which the bot stops playing when a tournament has no more games for it.
var errNoMoreGames = errors.New("no more games")

// playTournament joins a tournament, and plays until it is over or the bot is interrupted.
func (p *player) playTournament(ctx context.Context, id, code string) error {
	t, err := p.join(ctx, id, code)
	if err != nil {
		return err
	}
	id = t.ID // Games carry the server's spelling of the ID, which can differ from the invitation's.
	playing, stop := context.WithCancelCause(ctx)
	choose, options := p.playArguments(playing)
	options.Filter = func(game client.Game) bool { return game.TournamentID == id }
	if t.Settings.Format == client.Ladder {
		options.LadderID = id
	}
	var following sync.WaitGroup
	following.Go(func() { stop(p.follow(playing, &t)) })
	err = p.Client.Play(playing, choose, options)
	stop(err)
	following.Wait()
	if err == nil && !play.HasNoMoreGames(t, p.Player.ID) { // The bot has finished its games after Ctrl-C.
		if options.LadderID == "" {
			fmt.Fprintln(p.out, tournamentContinues)
		}
		return nil
	}
	if err := context.Cause(playing); !errors.Is(err, errNoMoreGames) {
		return err
	}
	if err := checkEntry(t, p.Player.ID); err != nil {
		return err
	}
	fmt.Fprintln(p.out, words.Rank(t, p.Player.ID))
	return nil
}

// join enters a tournament. It does not join if the engine does not support the tournament's rules.
func (p *player) join(ctx context.Context, id, code string) (client.Tournament, error) {
	before, err := p.Client.Tournament(p.accepting, id)
	if err != nil {
		return before, err
	}
	// Start one extra process for the next game, which can start as soon as another game ends.
	processes := min(before.Settings.Concurrency+1, p.concurrency)
	if err := p.bot.WarmUp(p.accepting, processes, before.Settings.Rules); err != nil {
		return before, err
	}
	t, err := p.remote.JoinTournament(ctx, p.Session, before, code)
	if err != nil {
		return t, err
	}
	// Ctrl-C leaves the bot paused in a ladder. In other formats, only a person ends a pause.
	if standing, _ := t.Standing(p.Player.ID); standing.Paused && t.Settings.Format == client.Ladder && !t.Over() {
		if t, err = p.Client.PauseEntrant(ctx, t.ID, "", false); err != nil {
			return t, err
		}
	}
	fmt.Fprintln(p.out, words.Joined(before, t, p.Player.ID))
	return t, nil
}

// follow keeps t up to date, and prints why the bot has no game whenever that changes. It returns errNoMoreGames when
// the tournament has no more games for the bot.
func (p *player) follow(ctx context.Context, t *client.Tournament) error {
	var lastSituation string
	for latest, err := range p.Client.WatchTournament(ctx, t.ID) {
		if err != nil {
			return err
		}
		if *t = latest; play.HasNoMoreGames(latest, p.Player.ID) {
			break
		}
		situation := strings.Join(p.remote.Situation(latest, p.Player.ID), "\n")
		if situation != "" && situation != lastSituation && p.accepting.Err() == nil {
			fmt.Fprintln(p.out, situation)
		}
		lastSituation = situation
	}
	return errNoMoreGames
}

// checkEntry returns an error if the player no longer takes part in the tournament.
func checkEntry(t client.Tournament, playerID string) error {
	switch standing, entered := t.Standing(playerID); {
	case play.EntryHasMoved(t, playerID):
		return errors.New("your entry has moved to another device, because your entry code was used there")
	case !entered: // A player who leaves or is removed before the start is not in the standings.
		return errors.New("you are no longer in this tournament: you left, or the organizer removed you")
	case standing.Removed:
		return errors.New("the organizer has removed you from this tournament")
	case standing.Withdrawn:
		return errors.New("you have left this tournament")
	default:
		return nil
	}
}
