package tournament

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/dial"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/display"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/flags"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/identity"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/remote"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/stdio"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
)

func joinCommand(streams stdio.Streams) *cobra.Command {
	const summary = "Join or return to a tournament, and play your games one after another"
	cmd := &cobra.Command{
		Use:   "join TOURNAMENT",
		Short: summary,
		Long: summary + `.
In a ladder, it ends any pause, asks after each game whether you want another, and pauses you when it exits.
With --json, the command joins the tournament and exits without playing.`,
		Args: flags.ExactArgs(1),
	}
	r := remote.AddPlayerFlags(cmd, streams)
	d := display.AddFlags(cmd, streams, display.BoardFlags|display.PlainFlag|display.BellFlag|display.JSONFlag)
	var code string
	flags.AddEntryCode(cmd, &code)
	cmd.RunE = r.RunE(func(ctx context.Context, args []string) error {
		id, err := r.Locate(ctx, args[0])
		if err != nil {
			return err
		}
		session, err := r.SignInOrSignUp(ctx)
		if err != nil {
			return err
		}
		before, err := session.Client.Tournament(ctx, id)
		if err != nil {
			return err
		}
		t, err := r.JoinTournament(ctx, session, before, cmp.Or(code, dial.EntryCodeIn(args[0])))
		if err != nil {
			return err
		}
		if d.JSON {
			return printJSON(d.Out, t)
		}
		fmt.Fprintln(d.Out, words.Joined(before, t, session.Player.ID))
		e := &entrant{Session: session, remote: r, display: d, scoreboard: newScoreboard(r, d), tournament: t}
		if play.IsLadder(t) {
			return e.playLadder(ctx)
		}
		return e.playAll(ctx)
	})
	return cmd
}

// An entrant is a person who plays in a tournament at this terminal.
type entrant struct {
	*identity.Session
	remote     *remote.Remote
	display    *display.Display
	scoreboard *scoreboard
	// tournament is the latest snapshot.
	tournament client.Tournament
	// lastGame is the final position of the last game that was played to its end.
	lastGame play.Position
}

var errQuit = errors.New("the player quit a game")

// playAll plays the entrant's games and shows the standings between them. It returns when there are no more games or
// the user quits.
func (e *entrant) playAll(ctx context.Context) error {
	e.display.PrepareForSeveralGames(ctx)
	var err error
	for err == nil && !play.HasNoMoreGames(e.tournament, e.Player.ID) {
		var gameID string
		if gameID, err = e.awaitGame(ctx); gameID != "" {
			err = e.playGame(ctx, gameID)
		}
	}
	switch {
	case err == nil:
		fmt.Fprintln(e.display.Out, words.Rank(e.tournament, e.Player.ID))
	case errors.Is(err, errQuit) || ctx.Err() != nil:
		e.printHowToReturn()
	default:
		return err
	}
	return nil
}

func (e *entrant) printHowToReturn() {
	text := "You are still in the tournament, and your time will run in any game that starts."
	if standing, entered := e.tournament.Standing(e.Player.ID); !entered {
		text = "Your entry has moved to another device, but your time is still running in the game on this one."
	} else if standing.Paused && standing.GameID == "" {
		text = "You are still in the tournament, and you are paused."
	}
	fmt.Fprintf(e.display.Out, "%s To return:\n  %s\n", text, e.command("join"))
}

func (e *entrant) command(subcommand string) string {
	return playerCommand(e.remote, e.tournament.ID, subcommand)
}

// awaitGame returns the ID of the entrant's next game, or "" if they have no more.
func (e *entrant) awaitGame(ctx context.Context) (string, error) {
	e.remote.Connection.Listen(e.scoreboard.printConnection)
	defer e.remote.Connection.Listen(e.remote.PrintConnection)
	for t, err := range e.Client.WatchTournament(ctx, e.tournament.ID) {
		if err != nil {
			return "", err
		}
		e.tournament = t
		gameID, err := e.currentGame(ctx)
		if err != nil {
			return "", err
		}
		if gameID != "" && gameID != e.lastGame.ID {
			e.scoreboard.clear()
			return gameID, nil
		}
		e.scoreboard.show(t, e.notes()...)
		if play.HasNoMoreGames(t, e.Player.ID) {
			break
		}
	}
	return "", nil
}

// notes returns the lines that tell the entrant why they have no game.
func (e *entrant) notes() []string {
	notes := e.remote.Situation(e.tournament, e.Player.ID)
	if notes == nil && play.IsLadder(e.tournament) {
		return words.AwaitingOpponent(e.tournament, e.Player.ID)
	}
	return notes
}

// currentGame returns the ID of the oldest unfinished game that this player must play, or "".
func (e *entrant) currentGame(ctx context.Context) (string, error) {
	t, playerID := e.tournament, e.Player.ID
	standing, _ := t.Standing(playerID)
	if id := play.CurrentGame(t, playerID); id != "" || standing.GameID == "" || t.Settings.Concurrency == 1 {
		return id, nil
	}
	// The standing names only the entry's oldest game, which is on another device. A newer one might be for this one.
	filter := client.TournamentGameFilter{PlayerID: playerID, Unfinished: true}
	for listed, err := range e.Client.ListTournamentGames(ctx, t.ID, filter) {
		if game := listed.Game; err != nil || game.X.ID == playerID || game.O.ID == playerID {
			return game.ID, err
		}
	}
	return "", nil
}

func (e *entrant) playGame(ctx context.Context, id string) error {
	options := play.Options{Connection: e.remote.Connection, ExitAfterGame: true}
	if play.EntryHasMoved(e.tournament, e.Player.ID) {
		fmt.Fprintln(e.display.Out, words.Situation(e.tournament, e.Player.ID))
	}
	if e.lastGame.ID != "" {
		options.Notice = "Your last game: " + words.State(e.lastGame, e.display.Notation)
	}
	if err := e.display.Play(ctx, play.Online{Client: e.Client, ID: id, PlayerID: e.Player.ID}, options); err != nil {
		return err
	}
	game, err := e.Client.Game(ctx, id)
	if err != nil {
		return err
	}
	if !game.Over() {
		return errQuit
	}
	e.lastGame = play.PositionFor(game, game.SideOf(e.Player.ID))
	return nil
}
