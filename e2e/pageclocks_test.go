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

// The page works out the clocks of earlier moves by itself, so its rule must agree with the server's.
func TestTheClocksInAReviewAreThoseThatTheServerStated(t *testing.T) {
	t.Parallel()
	s, ctx := newServer(t), wait.Context(t)
	ada, bo := s.player("ada"), s.player("bo")
	// Only whole days and hours are shown, and each move that is charged adds a day.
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
		b.sees("resigned")
		for _, game := range slices.Backward(games) {
			want := fmt.Sprintf("%dd 0h,%dd 0h", game.XTimeLeft/(24*time.Hour), game.OTimeLeft/(24*time.Hour))
			b.await(fmt.Sprintf("the clocks %s after %d moves", want, game.MoveCount), func() bool {
				return b.eval(`[...document.querySelectorAll(".clock")].map((c) => c.innerText).join()`) == want
			})
			b.click("Previous move")
		}
	}
}
