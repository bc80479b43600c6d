package bot

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/bridge"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/identity"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/localbot"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/play"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/remote"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/words"
	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/internal/gomocup"
	"github.com/tictactoe/tictactoe/internal/notation"
)

// A player is a bot that has signed in to a server.
type player struct {
	*identity.Session
	remote      *remote.Remote
	bot         localbot.Bot
	out         io.Writer
	concurrency int
}

// playEveryGame plays all of the player's current and future games until ctx is done.
func (p *player) playEveryGame(ctx context.Context) error {
	// The games' rules are not known yet. An engine that rejects these default rules might still support the actual
	// ones, so a rejection is not an error.
	err := p.bot.WarmUp(ctx, 1, client.Rules{Size: 15, WinLength: gomocup.WinLength})
	if err != nil && !errors.Is(err, gomocup.ErrRejected) {
		return err
	}
	fmt.Fprintf(p.out, "Playing all games of %s. Press Ctrl-C to stop.\n", words.NameAndID(p.Player))
	return p.answerTurns(ctx, func(client.Game) bool { return true }, p.printResult)
}

// playInvitation joins a game and plays it. It does not join if the engine does not support the game's rules.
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

// resumeOrFindMatch resumes an unfinished game with the same rules, if an earlier command left one. Otherwise it looks
// for a random opponent.
func (p *player) resumeOrFindMatch(ctx context.Context, rules client.Rules) (client.Seat, error) {
	for game, err := range p.Client.ListGames(ctx, client.MyUnfinishedGames) {
		if err != nil {
			return client.Seat{}, err
		}
		// Do not compare the move timeouts, because the server replaces a zero with its default.
		game.Rules.MoveTimeout = rules.MoveTimeout
		if game.Rules == rules && !game.Waiting() {
			fmt.Fprintln(p.out, "Resuming an unfinished game. To run a second bot, use a different --name.")
			return p.Client.JoinGame(ctx, game.ID)
		}
	}
	fmt.Fprintf(p.out, "Looking for an opponent: %s.\n", words.Rules(rules))
	return p.Client.FindMatch(ctx, rules)
}

// playSeat plays one game. It also watches the game, because Play does not report a game that ended while the client
// was disconnected.
func (p *player) playSeat(ctx context.Context, seat client.Seat) error {
	id := seat.Game.ID
	p.printForGame(id, words.Heading(play.PositionFor(seat.Game, seat.Mark)))
	isThisGame := func(game client.Game) bool { return game.ID == id }
	awaitEnd := func(ctx context.Context) error {
		for !seat.Game.Over() {
			for game, err := range p.Client.Watch(ctx, id, client.WatchOptions{}) {
				if err == nil {
					seat.Game = game
				} else if !errors.Is(err, client.ErrUnknownVersion) { // Watch again if a backup was restored.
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

// playTournament joins a tournament and plays until it is over. It does not join if the engine does not support the
// tournament's rules.
func (p *player) playTournament(ctx context.Context, id, code string) error {
	before, err := p.Client.Tournament(ctx, id)
	if err != nil {
		return err
	}
	// Start one extra process for the next game, which can start as soon as another game ends.
	if err := p.bot.WarmUp(ctx, min(before.Settings.Concurrency+1, p.concurrency), before.Settings.Rules); err != nil {
		return err
	}
	t, err := p.remote.JoinTournament(ctx, p.Session, before, code)
	if err != nil {
		return err
	}
	fmt.Fprintln(p.out, words.Joined(before, t, p.Player.ID))
	id = t.ID // Games carry the server's spelling of the id, which can differ from the invitation's.
	isInTournament := func(game client.Game) bool { return game.TournamentID == id }
	awaitEnd := func(ctx context.Context) error {
		var lastSituation string
		for latest, err := range p.Client.WatchTournament(ctx, id) {
			if err != nil {
				return err
			}
			if t = latest; play.HasNoMoreGames(t, p.Player.ID) {
				break
			}
			situation := strings.Join(p.remote.Situation(t, p.Player.ID), "\n")
			if situation != "" && situation != lastSituation {
				fmt.Fprintln(p.out, situation)
			}
			lastSituation = situation
		}
		return nil
	}
	if err := p.answerTurnsUntil(ctx, awaitEnd, isInTournament, p.printResult); err != nil {
		return err
	}
	fmt.Fprintln(p.out, words.Rank(t, p.Player.ID))
	return nil
}

// answerTurnsUntil runs answerTurns until awaitEnd returns. If awaitEnd succeeds, the result is nil. Otherwise it is
// the first error from either function.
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

// answerTurns plays the player's games for which isWanted is true, until ctx is done. It calls onResult when one of
// those games ends.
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

func (p *player) printForGame(gameID, line string) {
	if gameID != bridge.NoGame {
		line = gameID + ": " + line
	}
	fmt.Fprintln(p.out, words.Sanitize(line))
}

func (p *player) printResult(seat client.Seat) {
	p.printForGame(seat.Game.ID, words.State(play.PositionFor(seat.Game, seat.Mark), notation.Default))
}
