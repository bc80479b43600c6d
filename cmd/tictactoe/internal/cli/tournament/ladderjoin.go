package tournament

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
)

// exitPauseTimeout limits how long a command that the user has stopped tries to pause them.
const exitPauseTimeout = 3 * time.Second

var errStopped = errors.New("the player does not want another game")

// playLadder plays games until the user stops, or the ladder has no more for them.
//
// A ladder starts the next game as soon as one ends, which is too late to ask a person whether they want it. So the
// entrant is paused when a game starts, and is resumed only when they ask for another.
func (e *entrant) playLadder(ctx context.Context) error {
	e.display.PrepareForSeveralGames(ctx)
	e.printLadderAdvice()
	var err error
	for err == nil && !play.HasNoMoreGames(e.tournament, e.Player.ID) {
		err = e.playLadderGame(ctx)
	}
	switch {
	case err == nil:
		fmt.Fprintln(e.display.Out, words.Rank(e.tournament, e.Player.ID))
	case errors.Is(err, errQuit), errors.Is(err, errStopped), ctx.Err() != nil:
		e.pauseOnExit(ctx)
	default:
		return err
	}
	return nil
}

func (e *entrant) printLadderAdvice() {
	if e.standing().PausedForTimeouts {
		fmt.Fprintln(e.display.Out, "You were paused, because you lost 3 games in a row on time. That pause ends now.")
	}
	if s := e.tournament.Settings; s.Concurrency > 1 && !e.tournament.Over() {
		fmt.Fprintf(e.display.Out, "This ladder can give you up to %d games at once. "+
			"They are shown one after another, but your time runs in all of them.\n", s.Concurrency)
	}
}

func (e *entrant) standing() client.Standing {
	s, _ := e.tournament.Standing(e.Player.ID)
	return s
}

// playLadderGame waits for one game, plays it, and prints the new rating.
func (e *entrant) playLadderGame(ctx context.Context) error {
	if err := e.getReady(ctx); err != nil {
		return err
	}
	gameID, err := e.awaitGame(ctx)
	if gameID == "" {
		return err
	}
	earlier := e.standing().Rating
	if err := e.setPaused(ctx, true); err != nil {
		return err
	}
	if err := e.playGame(ctx, gameID); err != nil {
		return err
	}
	if err := e.awaitResult(ctx, gameID); err != nil {
		return err
	}
	if s, entered := e.tournament.Standing(e.Player.ID); entered {
		fmt.Fprintln(e.display.Out, words.NewRating(e.tournament, s, earlier))
	}
	return nil
}

// getReady resumes the entrant, unless they already have a game or no more can start. After a game, it asks first.
func (e *entrant) getReady(ctx context.Context) error {
	gameID, err := e.currentGame(ctx)
	if err != nil || gameID != "" || e.tournament.EarlyFinish != 0 {
		return err
	}
	if e.lastGame.ID != "" && !e.display.ConfirmBetweenGames(ctx, "Play another game?") {
		return errStopped
	}
	return e.setPaused(ctx, false)
}

// setPaused pauses or resumes the entrant. It does nothing if they have left, or if their entry has moved.
func (e *entrant) setPaused(ctx context.Context, paused bool) error {
	t, err := e.Client.PauseEntrant(ctx, e.tournament.ID, e.Player.ID, paused)
	if errors.Is(err, client.ErrNotAnEntrant) {
		return nil
	} else if err == nil {
		e.tournament = t
	}
	return err
}

// awaitResult waits until the ladder has recorded the result of a game that is over.
func (e *entrant) awaitResult(ctx context.Context, gameID string) error {
	e.remote.Connection.Listen(e.remote.PrintConnection)
	for t, err := range e.Client.WatchTournament(ctx, e.tournament.ID) {
		if err != nil {
			return err
		}
		if e.tournament = t; play.CurrentGame(t, e.Player.ID) != gameID {
			break
		}
	}
	return nil
}

// pauseOnExit pauses the entrant, because the server can take a moment to notice that they have gone. The reply also
// shows whether a game has just started.
func (e *entrant) pauseOnExit(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), exitPauseTimeout)
	defer cancel()
	e.remote.Connection.Listen(func(error) {})
	err := e.setPaused(ctx, true)
	var text string
	switch {
	case play.HasNoMoreGames(e.tournament, e.Player.ID):
		fmt.Fprintln(e.display.Out, words.Rank(e.tournament, e.Player.ID))
		return
	case play.CurrentGame(e.tournament, e.Player.ID) != "":
		text = "You have a game in progress, and your time is still running. To return:"
	case err != nil:
		text = "You will not be paired while you are offline. To play again:"
	default:
		text = "You are paused, so no game will start. To play again:"
	}
	fmt.Fprintf(e.display.Out, "%s\n  %s\n", text, e.command("join"))
}
