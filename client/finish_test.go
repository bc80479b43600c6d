package client_test

import (
	"context"
	"testing"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

func firstCell(_ context.Context, game client.Game) (engine.Cell, error) {
	return game.LegalCells()[0], nil
}

func closedChannel() <-chan struct{} {
	closed := make(chan struct{})
	close(closed)
	return closed
}

func TestPlayGameIgnoresOtherGames(t *testing.T) {
	must.NoError(t, withNewPlayer(func(ctx context.Context, c *client.Client) error {
		other := must.Do(c.CreateGame(ctx, client.GameOptions{Computer: bot.Easy}))(t)
		seat := must.Do(c.CreateGame(ctx, client.GameOptions{Computer: bot.Hard}))(t)
		seat = must.Do(c.PlayGame(ctx, seat, firstCell, client.PlayOptions{}))(t)
		must.Equal(t, "the status", seat.Game.Status, client.StatusOWon)
		must.Equal(t, "the other game's moves", must.Do(c.Game(ctx, other.Game.ID))(t).MoveCount, 0)
		return nil
	}))
}

func TestPlayGameDoesNotGetThePlayerPairedInALadder(t *testing.T) {
	must.NoError(t, withNewPlayer(func(ctx context.Context, c *client.Client) error {
		settings := client.TournamentSettings{Format: client.Ladder, Computers: []bot.Level{bot.Easy}}
		id := must.Do(c.CreateTournament(ctx, "ladder", settings, nil))(t).ID
		must.Do(c.StartTournament(ctx, id, 1))(t)
		seat := must.Do(c.CreateGame(ctx, client.GameOptions{Computer: bot.Easy}))(t)
		joinAndMove := func(ctx context.Context, game client.Game) (engine.Cell, error) {
			// Joining pairs the player at once if they count as connected.
			if _, err := c.JoinTournament(ctx, id, ""); err != nil {
				return engine.Cell{}, err
			}
			return firstCell(ctx, game)
		}
		must.Do(c.PlayGame(ctx, seat, joinAndMove, client.PlayOptions{}))(t)
		must.Equal(t, "the ladder's games", must.Do(c.Tournament(ctx, id))(t).GameCount, 0)
		return nil
	}))
}

func TestPlayGameReportsGameThatEndedBeforeItsStreamOpened(t *testing.T) {
	must.NoError(t, withNewPlayer(func(ctx context.Context, c *client.Client) error {
		seat := must.Do(c.CreateGame(ctx, client.GameOptions{Computer: bot.Easy}))(t)
		must.Do(c.Resign(ctx, seat.Game.ID))(t)
		outcomes := 0
		options := client.PlayOptions{OnOutcome: func(client.Seat) { outcomes++ }}
		seat = must.Do(c.PlayGame(ctx, seat, firstCell, options))(t)
		must.Equal(t, "the ending", seat.Game.Ending, client.ByResignation)
		must.Equal(t, "the number of outcomes", outcomes, 1)
		return nil
	}))
}

func TestFinishDoesNotWaitForAnOpponent(t *testing.T) {
	must.NoError(t, withNewPlayer(func(ctx context.Context, c *client.Client) error {
		seat := must.Do(c.CreateGame(ctx, client.GameOptions{}))(t)
		seat = must.Do(c.PlayGame(ctx, seat, firstCell, client.PlayOptions{Finish: closedChannel()}))(t)
		must.Equal(t, "whether the game is waiting", seat.Game.Waiting(), true)
		return nil
	}))
}

// Games end while Play is listing them, so each can be found by the list, by the stream, or by both.
func TestFinishReportsEachGameOnce(t *testing.T) {
	must.NoError(t, withNewPlayer(func(ctx context.Context, c *client.Client) error {
		want, got := map[string]int{}, map[string]int{}
		for range 60 {
			want[must.Do(c.CreateGame(ctx, client.GameOptions{BothSides: true}))(t).Game.ID] = 1
		}
		options := client.PlayOptions{Finish: closedChannel(), OnOutcome: func(s client.Seat) { got[s.Game.ID]++ }}
		must.NoError(t, c.Play(ctx, firstCell, options))
		must.Equal(t, "the outcomes of each game", got, want)
		return nil
	}))
}
