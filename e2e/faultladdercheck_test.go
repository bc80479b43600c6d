//go:build linux

package e2e

import (
	"context"
	"database/sql"
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

// pairingBurst is the number of pairings that an entrant may have without waiting.
const pairingBurst = 10

// A ladderGame is one entrant's view of a finished game.
type ladderGame struct {
	id, opponent string
	opening      []string
	played       span
	score        float64
	// rating and opponentRating are the ratings after the game.
	rating, opponentRating float64
}

// check compares the finished ladder with the logs of its games, and with everything that clients were shown.
func (l *faultLadder) check() {
	ended, listed := l.get(), l.listAll("")
	must.Equal(l, "the ladder's status", ended.GetStatus(), pb.TournamentStatus_TOURNAMENT_STATUS_FINISHED)
	must.Equal(l, "the ladder's started games", int(ended.GetGameCount()), len(listed))
	must.Equal(l, "the ladder's finished games", int(ended.GetFinishedGameCount()), len(listed))
	l.checkListedGames(listed)

	games := l.readGames(listed)
	var pairings, lastAllowed int
	for who, bot := range l.players {
		l.checkStoredGames(who, games[bot.id])
		l.checkConcurrency(who, games[bot.id])
		all, atLimit := l.checkAllowance(who, games[bot.id], ended.GetCreateTime().AsTime())
		pairings, lastAllowed = pairings+all, lastAllowed+atLimit
	}
	must.Equal(l, "the number of entrants with games, including the computer", len(games), ladderBots+1)
	must.Equal(l, "the number of standings", len(ended.GetStandings()), ladderBots+1)
	for _, standing := range ended.GetStandings() {
		l.checkScore(standing, games[standing.GetPlayer().GetId()])
		l.checkHistory(standing)
	}
	recomputed := l.checkSeenRatings(games)

	l.Logf("the ladder counted each of its %d games once", len(listed))
	l.Logf("it kept the %d ratings that clients saw, of which %d were recomputed", len(l.seenRatings), recomputed)
	l.Logf("its bots were paired %d times, %d of them with the last pairing of their allowance", pairings, lastAllowed)
	l.Logf("its latest snapshot is of event %d", l.snapshotVersion())
	l.checkReplay(ended)
}

// listAll returns the ladder's games in the order in which they started. If player is set, it returns only theirs.
func (l *faultLadder) listAll(player string) (games []*pb.TournamentGame) {
	for req := (&pb.ListTournamentGamesRequest{TournamentId: l.id, PlayerId: player}); ; {
		page := callTournaments(l.group, 0, pb.TournamentsClient.ListTournamentGames, req)
		games = append(games, page.GetGames()...)
		if req.PageToken = page.GetNextPageToken(); req.PageToken == "" {
			return games
		}
	}
}

// checkListedGames checks that each game is listed once, and that every game that a client saw in the list is still
// there, with the same ratings.
func (l *faultLadder) checkListedGames(listed []*pb.TournamentGame) {
	ratings := map[string][2]float64{}
	for _, game := range listed {
		id := game.GetGame().GetId()
		if _, twice := ratings[id]; twice || game.XRating == nil || game.ORating == nil {
			l.Fatalf("a ladder game is listed twice or without ratings: %v", game)
		}
		ratings[id] = ratingsAfter(game)
	}
	for seen := range l.seenGames {
		if final, found := ratings[seen.id]; !found || seen.ratings != [2]float64{} && seen.ratings != final {
			l.Fatalf("a client saw the ladder game %+v, but the final list has the ratings %v for it", seen, final)
		}
	}
}

// readGames reads the log of each listed game, and returns the games of each entrant by player ID.
func (l *faultLadder) readGames(listed []*pb.TournamentGame) map[string][]ladderGame {
	scoresOfX := map[pb.GameStatus]float64{pb.GameStatus_GAME_STATUS_X_WON: 1, pb.GameStatus_GAME_STATUS_DRAW: 0.5}
	games := map[string][]ladderGame{}
	for _, entry := range listed {
		ctx, cancel := context.WithTimeout(l.Context(), wait.Timeout)
		log := l.watch(ctx, entry.GetGame().GetId())
		cancel()
		if len(log) == 0 || !proto.Equal(log[len(log)-1], entry.GetGame()) {
			l.Fatalf("the listed game %v is not the end of its log: %v", entry.GetGame(), log)
		}
		last := log[len(log)-1]
		if reason := last.GetEndReason(); reason == 0 || reason > pb.EndReason_END_REASON_BOARD_FULL {
			l.Fatalf("got %v, want a game that ended with a line or a full board", last)
		}
		players := [2]string{last.GetX().GetId(), last.GetO().GetId()}
		scores := [2]float64{scoresOfX[last.GetStatus()], 1 - scoresOfX[last.GetStatus()]}
		for side, player := range players {
			games[player] = append(games[player], ladderGame{
				id: last.GetId(), opponent: players[1-side], opening: log[0].GetRows(),
				played: span{last.GetCreateTime().AsTime(), last.GetUpdateTime().AsTime()},
				score:  scores[side], rating: ratingsAfter(entry)[side], opponentRating: ratingsAfter(entry)[1-side],
			})
		}
	}
	return games
}

// checkStoredGames checks that a bot has exactly the given games, both in the ladder's list for that entrant and in the
// player's own list, which does not come from the ladder.
func (l *faultLadder) checkStoredGames(who int, games []ladderGame) {
	var want, filtered []string
	for _, game := range games {
		want = append(want, game.id)
	}
	for _, listed := range l.listAll(l.players[who].id) {
		filtered = append(filtered, listed.GetGame().GetId())
	}
	must.Equal(l, "the ladder's list of one bot's games", filtered, want)
	must.Equal(l, "the stored games of a bot in the ladder",
		slices.Sorted(slices.Values(l.storedGames(who))), slices.Sorted(slices.Values(want)))
}

func (l *faultLadder) checkConcurrency(who int, games []ladderGame) {
	var live []ladderGame
	for _, game := range games {
		live = slices.DeleteFunc(live, func(g ladderGame) bool { return !g.played.to.After(game.played.from) })
		if live = append(live, game); len(live) > ladderConcurrency {
			l.Fatalf("bot %d had %d games at once with %s, want at most %d", who, len(live), game.id, ladderConcurrency)
		}
	}
}

// checkAllowance checks that a bot never had a pairing that it had not earned, and that no pairing has more than two
// games. It returns the number of pairings, and how many of them left the bot with none to spare.
func (l *faultLadder) checkAllowance(who int, games []ladderGame, created time.Time) (pairings, lastAllowed int) {
	intervalAt := func(at time.Time) int { return int(at.Sub(created) / ladderInterval) }
	// refilled is the earliest interval in which the bot can have all of its pairings available again.
	var refilled, previous int
	for len(games) > 0 {
		first := games[0]
		games = games[1:]
		if len(games) > 0 && games[0].opponent == first.opponent && slices.Equal(games[0].opening, first.opening) {
			if games = games[1:]; len(games) > 0 && slices.Equal(games[0].opening, first.opening) {
				l.Fatalf("game %s is the third game of its pairing", games[0].id)
			}
		}
		// A fault can come between choosing a pairing and creating its game, so the choice can be as early as the bot's
		// previous pairing.
		refilled, previous = max(refilled, previous)+1, intervalAt(first.played.from)
		used := refilled - intervalAt(first.played.from)
		if used > pairingBurst {
			l.Fatalf("with game %s, bot %d had used %d pairings, want at most %d", first.id, who, used, pairingBurst)
		} else if used == pairingBurst {
			lastAllowed++
		}
		pairings++
	}
	return pairings, lastAllowed
}

// checkScore compares an entrant's wins, draws and losses with their games.
func (l *faultLadder) checkScore(s *pb.Standing, games []ladderGame) {
	scores := map[float64]int32{}
	for _, game := range games {
		scores[game.score]++
	}
	must.Equal(l, "the wins, draws and losses of entrant "+s.GetPlayer().GetName(),
		[]int32{s.GetWins(), s.GetDraws(), s.GetLosses()}, []int32{scores[1], scores[0.5], scores[0]})
}

// checkReplay deletes the ladder's snapshot, and checks that its whole log gives the state that the snapshot gave.
func (l *faultLadder) checkReplay(restored *pb.Tournament) {
	l.withDatabase(func(db *sql.DB) {
		must.Do(db.ExecContext(l.Context(), `UPDATE ladders SET version = 0, tag = 0, snapshot = ''`))(l)
	})
	for _, s := range l.servers {
		s.crashAndRestart()
	}
	replayed := l.get()
	for _, standing := range slices.Concat(restored.GetStandings(), replayed.GetStandings()) {
		standing.Present = false // Presence is not part of the log.
	}
	must.Equal(l, "the ladder, replayed without its snapshot", replayed, restored)
}

func (l *faultLadder) awaitSnapshot() {
	wait.Until(l, "the ladder's first snapshot", func() bool { return l.Failed() || l.snapshotVersion() > 0 })
}

// snapshotVersion returns the number of events that the ladder's stored snapshot covers. The API does not show it.
func (l *faultLadder) snapshotVersion() (version int) {
	l.withDatabase(func(db *sql.DB) {
		must.NoError(l, db.QueryRowContext(l.Context(), `SELECT version FROM ladders`).Scan(&version))
	})
	return version
}

// withDatabase does not keep its connection open, because that would change how SQLite recovers from a crash.
func (c *cluster) withDatabase(use func(*sql.DB)) {
	db := testenv.OpenDB(c, c.store())
	defer db.Close()
	use(db)
}
