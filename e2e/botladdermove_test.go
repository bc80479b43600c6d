//go:build linux

package e2e

import (
	"iter"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

// A movedEntry is a bot whose ladder entry has moved to another player during two games against ada.
type movedEntry struct {
	bot   *process
	ada   *client.Client
	seats []client.Seat
}

func moveEntryDuringGames(b *starter) movedEntry {
	organizer, ada, ctx := b.server.player("organizer"), b.server.player("ada"), wait.Context(b.T)
	settings := client.TournamentSettings{
		Format: client.Ladder, Concurrency: 2, Rules: client.Rules{Size: 9, WinLength: 5, MoveTimeout: time.Hour},
	}
	ladder := must.Do(organizer.CreateTournament(ctx, "practice", settings, []string{"ada", "bot"}))(b)
	must.Do(ada.JoinTournament(ctx, ladder.ID, ladder.Roster[0].EntryCode))(b)
	must.Do(organizer.StartTournament(ctx, ladder.ID, 1))(b)
	b.signUp()
	m := movedEntry{ada: ada}
	m.bot = b.startInGroup("--tournament", b.server.addr+"/"+ladder.ID, "--code", ladder.Roster[1].EntryCode)

	next, stopWatching := iter.Pull2(ada.WatchTournament(ctx, ladder.ID)) // Ada is paired only while she watches.
	defer stopWatching()
	_, err, _ := next()
	must.NoError(b, err)
	wait.Until(b.T, "both games to start", func() bool {
		m.seats = nil
		for game, err := range ada.ListGames(ctx, client.MyUnfinishedGames) {
			m.seats = append(m.seats, must.Do(ada.JoinGame(ctx, must.Do(game, err)(b).ID))(b))
		}
		return len(m.seats) == 2
	})
	for _, seat := range m.seats {
		awaitTurn(b.T, ada, seat)
	}
	must.Do(b.server.player("elsewhere").JoinTournament(ctx, ladder.ID, ladder.Roster[1].EntryCode))(b)
	return m
}

// finishGame checks that the bot still answers a move in one of the games, and then ends that game.
func (m movedEntry) finishGame(t *testing.T, index int) {
	seat, ctx := m.seats[index], wait.Context(t)
	game := awaitTurn(t, m.ada, seat)
	must.Do(m.ada.Move(ctx, game, game.EmptyCells()[0]))(t)
	must.Equal(t, "the side to move after the bot's answer", awaitTurn(t, m.ada, seat).Turn, seat.Mark)
	must.Do(m.ada.Resign(ctx, game.ID))(t)
}

func TestBotsFinishTheirGamesAfterEntryHasMoved(t *testing.T) {
	forEachBot(t, func(t *testing.T, b *starter) {
		m := moveEntryDuringGames(b)
		m.finishGame(t, 0)
		if b.language == "Python" { // It reads the standings after a result.
			m.bot.expect(`Finishing \d current game`)
		}
		m.finishGame(t, 1)
		wantIn(t, m.bot.wait(1), "your entry code was used")
	})
}

func TestBotsFinishTheirGamesOnCtrlCAfterEntryHasMoved(t *testing.T) {
	forEachBot(t, func(t *testing.T, b *starter) {
		m := moveEntryDuringGames(b)
		m.bot.pressCtrlC()
		m.bot.expect(`(?i)finishing (?:its )?2 current games`)
		m.finishGame(t, 0)
		m.finishGame(t, 1)
		wait.Receive(t, "the bot to exit", m.bot.ended)
	})
}
