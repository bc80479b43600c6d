package e2e

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

// The web page computes the clocks at earlier moves itself, so its calculation must agree with the server's.
func TestPageReplayClocksMatchServer(t *testing.T) {
	t.Parallel()
	s, ctx := newServer(t), wait.Context(t)
	ada, bo := s.player("ada"), s.player("bo")
	// The page shows only whole days and hours. Each move that is charged to a player's clock adds a day to it.
	rules := client.Rules{Clock: client.Clock{Initial: 48*time.Hour + 30*time.Minute, Increment: 24 * time.Hour}}
	opening := []engine.Cell{{Row: 2, Col: 2}}

	casual := must.Do(ada.CreateGame(ctx, client.GameOptions{Rules: rules, Opening: opening}))(t).Game.ID
	must.Do(bo.JoinGame(ctx, casual))(t)
	settings := client.TournamentSettings{Rules: rules, GamesPerPairing: 1, Openings: [][]engine.Cell{opening}}
	tournament := must.Do(ada.CreateTournament(ctx, "test", settings, nil))(t).ID
	me := must.Do(ada.Player(ctx))(t)
	must.Do(ada.JoinTournament(ctx, tournament, ""))(t)
	must.Do(bo.JoinTournament(ctx, tournament, ""))(t)
	must.Do(ada.StartTournament(ctx, tournament, 1))(t)
	var rated string
	wait.Until(t, "the tournament's game", func() bool {
		rated = must.Do(ada.Tournament(ctx, tournament))(t).Standings[0].GameID
		return rated != ""
	})

	for _, id := range []string{casual, rated} {
		games := []client.Game{must.Do(ada.Game(ctx, id))(t)}
		for range 4 {
			game, mover := games[len(games)-1], bo
			if game.Player(game.Turn) == me {
				mover = ada
			}
			games = append(games, must.Do(mover.Move(ctx, game, game.EmptyCells()[0]))(t))
		}
		must.Do(ada.Resign(ctx, id))(t)

		b := newBrowser(t, s.page()+id)
		b.expectText("resigned")
		for _, game := range slices.Backward(games) {
			want := fmt.Sprintf("%dd 0h,%dd 0h", game.XTimeLeft/(24*time.Hour), game.OTimeLeft/(24*time.Hour))
			b.await(fmt.Sprintf("the clocks %s after %d moves", want, game.MoveCount), func() bool {
				return b.eval(`[...document.querySelectorAll(".clock")].map((c) => c.innerText).join()`) == want
			})
			b.click("Previous move")
		}
	}
}
