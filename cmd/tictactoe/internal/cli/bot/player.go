package bot

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/identity"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/localbot"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/gomocup"
	"github.com/tictactoe/tictactoe/internal/notation"
)

// A player is a bot that has signed in to a server.
type player struct {
	*identity.Session
	bot         localbot.Bot
	out         io.Writer
	concurrency int
}

// playEveryGame plays any game that the player has or gets, until ctx ends.
func (p *player) playEveryGame(ctx context.Context) error {
	// The games' rules are not known yet, so an engine that rejects these may still be able to play them.
	err := p.bot.WarmUp(ctx, 1, client.Rules{Size: 15, WinLength: gomocup.WinLength})
	if err != nil && !errors.Is(err, gomocup.ErrRefused) {
		return err
	}
	fmt.Fprintf(p.out, "Playing all games of %s. Press Ctrl-C to stop.\n", words.Introduce(p.Player))
	return p.answerTurns(ctx, func(client.Game) bool { return true }, p.printResult)
}

// playInvitation joins a game and plays it. It takes no seat if the engine cannot play by the game's rules.
func (p *player) playInvitation(ctx context.Context, id string) error {
	game, err := p.Client.Game(ctx, id)
	if err != nil {
		return err
	}
	if err := p.bot.WarmUp(ctx, 1, game.Rules); err != nil {
		return err
	}
	seat, err := p.Client.JoinGame(ctx, id)
	if err != nil {
		return err
	}
	return p.playSeat(ctx, seat)
}

// playMatch plays one game against a random opponent.
func (p *player) playMatch(ctx context.Context, rules client.Rules) error {
	if err := p.bot.WarmUp(ctx, 1, rules); err != nil {
		return err
	}
	seat, err := p.resumeOrFindMatch(ctx, rules)
	if err != nil {
		return err
	}
	return p.playSeat(ctx, seat)
}

// resumeOrFindMatch prefers a game with the same rules that an earlier command has left unfinished.
func (p *player) resumeOrFindMatch(ctx context.Context, rules client.Rules) (client.Seat, error) {
	for game, err := range p.Client.ListGames(ctx, client.MyUnfinishedGames) {
		if err != nil {
			return client.Seat{}, err
		}
		game.Rules.MoveTimeout = rules.MoveTimeout // The server has filled in its default.
		if game.Rules == rules && !game.Waiting() {
			fmt.Fprintln(p.out, "Resuming an unfinished game. To run a second bot, use a different --name.")
			return p.Client.JoinGame(ctx, game.ID)
		}
	}
	fmt.Fprintf(p.out, "Looking for an opponent: %s.\n", words.Rules(rules))
	return p.Client.FindMatch(ctx, rules)
}

// playSeat plays one game. It also watches it, because Play does not report an end that came during an outage.
func (p *player) playSeat(ctx context.Context, seat client.Seat) error {
	id := seat.Game.ID
	p.printAbout(id, words.Heading(play.Seen(seat.Game, seat.Mark)))
	isThisGame := func(game client.Game) bool { return game.ID == id }
	awaitEnd := func(ctx context.Context) error {
		for !seat.Game.Over() {
			for game, err := range p.Client.Watch(ctx, id, client.WatchOptions{}) {
				if err == nil {
					seat.Game = game
				} else if !errors.Is(err, client.ErrUnknownVersion) { // After a restore, the game may have gone back.
					return err
				}
			}
		}
		return nil
	}
	if err := p.answerTurnsUntil(ctx, awaitEnd, isThisGame, func(client.Seat) {}); err != nil {
		return err
	}
	p.printResult(seat)
	return nil
}

// playTournament enters a tournament, unless the engine cannot play by its rules, and plays until it is over.
func (p *player) playTournament(ctx context.Context, id, code string) error {
	t, err := p.Client.Tournament(ctx, id)
	if err != nil {
		return err
	}
	// One extra process is for the next game, which may start as soon as another ends.
	if err := p.bot.WarmUp(ctx, min(t.Settings.Concurrency+1, p.concurrency), t.Settings.Rules); err != nil {
		return err
	}
	if t, err = p.Client.JoinTournament(ctx, id, code); err != nil {
		return err
	}
	fmt.Fprintln(p.out, words.Entered(t, p.Player.ID))
	id = t.ID // The invitation may have spelled it differently.
	isInTournament := func(game client.Game) bool { return game.TournamentID == id }
	awaitEnd := func(ctx context.Context) error {
		for latest, err := range p.Client.WatchTournament(ctx, id) {
			if err != nil {
				return err
			}
			if t = latest; play.IsOut(t, p.Player.ID) {
				break
			}
		}
		return nil
	}
	if err := p.answerTurnsUntil(ctx, awaitEnd, isInTournament, p.printResult); err != nil {
		return err
	}
	fmt.Fprintln(p.out, words.Placing(t, p.Player.ID))
	return nil
}

// answerTurnsUntil runs answerTurns until awaitEnd returns. It succeeds if awaitEnd does, and otherwise returns
// the first error of either.
func (p *player) answerTurnsUntil(
	ctx context.Context, awaitEnd func(context.Context) error,
	isWanted func(client.Game) bool, onResult func(client.Seat),
) error {
	ctx, stop := context.WithCancelCause(ctx)
	var answering sync.WaitGroup
	answering.Go(func() { stop(p.answerTurns(ctx, isWanted, onResult)) })
	err := awaitEnd(ctx)
	stop(err)
	answering.Wait()
	if err != nil {
		return context.Cause(ctx)
	}
	return nil
}

// answerTurns plays those of the player's games that are wanted, until ctx ends, and passes on their results.
func (p *player) answerTurns(ctx context.Context, isWanted func(client.Game) bool, onResult func(client.Seat)) error {
	choose, options := p.bot.PlayArguments(ctx, p.Client)
	options.Concurrency = p.concurrency
	releaseEngine := options.OnOutcome
	options.OnOutcome = func(seat client.Seat) {
		releaseEngine(seat)
		if isWanted(seat.Game) {
			onResult(seat)
		}
	}
	return p.Client.Play(ctx, func(ctx context.Context, game client.Game) (engine.Cell, error) {
		if !isWanted(game) {
			return engine.Cell{}, client.ErrNoMove
		}
		return choose(ctx, game)
	}, options)
}

func (p *player) printAbout(gameID, line string) { fmt.Fprintln(p.out, words.Clean(gameID+": "+line)) }

func (p *player) printResult(seat client.Seat) {
	p.printAbout(seat.Game.ID, words.State(play.Seen(seat.Game, seat.Mark), notation.Default))
}
