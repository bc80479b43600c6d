package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/notation"
)

func addCodeFlag(cmd *cobra.Command, code *string) {
	cmd.Flags().StringVar(code, "code", "", "your entry `CODE`, if the tournament has a roster")
}

// enter joins a tournament, and says which flag a refusal calls for.
func enter(ctx context.Context, c *client.Client, id, code string) (client.Tournament, error) {
	t, err := c.JoinTournament(ctx, id, code)
	if errors.Is(err, client.ErrInvalidEntryCode) {
		err = fmt.Errorf("%w\nGive your code with --code. Each code needs a player of its own, which --name makes", err)
	}
	return t, err
}

// isOut reports whether a tournament has no more games for a player.
func isOut(t client.Tournament, playerID string) bool {
	s, entered := t.Standing(playerID)
	return t.Over() || !entered || s.Withdrawn
}

func tournamentJoinCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "join TOURNAMENT",
		Short: "Enter a tournament, or come back to it, and play your games in turn",
		Long:  "Enter a tournament, or come back to it, and play your games in turn.\nWith --json it only enters you.",
		Args:  takes(1),
	}
	r := addPlayerFlags(cmd)
	d := addDisplayFlags(cmd).withScreen(cmd).withBell(cmd).withJSON(cmd)
	var code string
	addCodeFlag(cmd, &code)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx := cmd.Context()
		id, err := r.Locate(ctx, args[0])
		if err != nil {
			return err
		}
		e := &entry{server: r, display: d, board: d.scoreboard()}
		err = r.AsPlayer(ctx, func(c *client.Client) (err error) {
			r.connection.Client = c
			if e.me, err = c.Player(ctx); err == nil {
				e.tournament, err = enter(ctx, c, id, code)
			}
			return err
		})
		if err != nil {
			return err
		} else if d.json {
			return printTournamentJSON(e.tournament)
		}
		return e.attend(ctx)
	}
	return cmd
}

// An entry is a person's part in a tournament.
type entry struct {
	server  *serverFlags
	display *display
	board   *scoreboard
	me      client.Player
	// tournament is the latest that has been seen, and last the game that was last played to its end.
	tournament client.Tournament
	last       play.Position
}

var errQuit = errors.New("the player has quit a game")

// attend shows the standings between the player's games, until there are no more or they quit.
func (e *entry) attend(ctx context.Context) error {
	fmt.Println(words.Entered(e.tournament, e.me.ID))
	if _, usable := e.display.terminal(); !usable {
		e.display.lines = new(e.display.console().ForSeveralGames(ctx))
	}
	var err error
	for err == nil && !isOut(e.tournament, e.me.ID) {
		var next string
		if next, err = e.awaitGame(ctx); next != "" {
			err = e.play(ctx, next)
		}
	}
	switch {
	case err == nil:
		fmt.Println(words.Placing(e.tournament, e.me.ID))
	case errors.Is(err, errQuit) || ctx.Err() != nil:
		fmt.Printf("You are still entered, and your time runs in each game that starts. To come back:\n  %s\n",
			words.Clean(e.server.OwnCommand(e.tournament.ID, "tournament", "join")))
	default:
		return err
	}
	return nil
}

// awaitGame returns the player's next game, or "" once there is none to come.
func (e *entry) awaitGame(ctx context.Context) (string, error) {
	e.server.connection.Listen(e.board.tellOfConnection)
	defer e.server.connection.Listen(tellOfConnection)
	for t, err := range e.server.connection.Client.WatchTournament(ctx, e.tournament.ID) {
		if err != nil {
			return "", err
		}
		e.tournament = t
		if s, _ := t.Standing(e.me.ID); s.GameID != "" && s.GameID != e.last.ID {
			e.board.clear()
			return s.GameID, nil
		}
		e.board.show(t)
		if isOut(t, e.me.ID) {
			break
		}
	}
	return "", nil
}

func (e *entry) play(ctx context.Context, id string) error {
	c := e.server.connection.Client
	game, err := c.Game(ctx, id)
	if err != nil {
		return err
	}
	side := map[string]engine.Mark{game.X.ID: engine.X, game.O.ID: engine.O}[e.me.ID] // It is neither if the place has just changed hands.
	options := play.Options{Connection: &e.server.connection, Once: true}
	if e.last.ID != "" {
		options.Notice = "Your last game: " + words.State(e.last, notation.Default)
	}
	playErr := e.display.play(ctx, play.Online{Client: c, ID: id, Side: side}, options)
	game, err = c.Game(ctx, id)
	if err := cmp.Or(playErr, err); err != nil {
		return err
	} else if !game.Over() {
		return errQuit
	}
	e.last = play.Seen(game, side)
	return nil
}
