package main

import (
	"context"
	"fmt"
	"math"
	"runtime/debug"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/client"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

const (
	// maxLadderGrowth is the highest acceptable ratio between a cost in the large ladder and in the small one.
	maxLadderGrowth = 1.5

	gamesPerRound = 100
	viewsPerRound = 20
	// gamesPerRestart moves a ladder on between restarts, whose cost depends on the age of the latest snapshot.
	gamesPerRestart = 50
	recentGames     = 20
	// settleTime is long enough for a server to record the results of the moves that are in flight.
	settleTime = 300 * time.Millisecond

	// earlyEntrant stops playing soon after the start, and activeEntrant plays to the end.
	earlyEntrant, activeEntrant = 0, 1
)

// A cost is the server's CPU time and the elapsed time of one operation, in milliseconds.
type cost struct{ cpu, elapsed float64 }

func costPer(operations int, cpu, elapsed time.Duration) cost {
	scale := 1000 / float64(operations)
	return cost{scale * cpu.Seconds(), scale * elapsed.Seconds()}
}

// ladder compares a ladder with one that has a tenth of its games. It uses PostgreSQL if -postgres is set.
func (b *bench) ladder() {
	defer debug.SetGCPercent(debug.SetGCPercent(800)) // The bots share cores with the server, so reduce their GC time.
	var ladders [2]*ladderLoad
	for i, games := range []int{b.games, b.games / 10} {
		db, drop := b.newDatabase()
		defer drop()
		l := b.newLadder(db)
		defer l.stop()
		began := time.Now()
		l.play(b.games / 100)
		l.pause(earlyEntrant)
		// The rounds play the remaining games, so that they do not make the small ladder larger than it should be.
		l.play(games - l.finishedGames() - (b.rounds+1)*(gamesPerRound+gamesPerRestart))
		fmt.Printf("  %d entrants played the first %d of %d games in %v\n",
			b.entrants, l.finishedGames(), games, time.Since(began).Round(time.Second))
		ladders[i] = l
	}

	large, small := ladders[0], ladders[1]
	growth := max(
		b.compareLadders("a game", large, small, (*ladderLoad).gameCost),
		b.compareLadders("a restart", large, small, (*ladderLoad).restartCost),
		b.compareLadders("a page view of an active entrant", large, small,
			func(l *ladderLoad) cost { return l.viewCost(activeEntrant) }),
		b.compareLadders("a page view of an entrant who stopped early", large, small,
			func(l *ladderLoad) cost { return l.viewCost(earlyEntrant) }),
	)
	reportStorage(large, small)
	if growth > maxLadderGrowth {
		panic(fmt.Sprintf("a cost grew by %.2f×, and the limit is %v×", growth, maxLadderGrowth))
	}
}

// compareLadders measures two ladders in alternating rounds, after one round to warm up. It prints the figures, and
// returns the higher of the median ratios of CPU time and of elapsed time.
func (b *bench) compareLadders(name string, large, small *ladderLoad, measure func(*ladderLoad) cost) float64 {
	measure(large)
	measure(small)
	var cpu, elapsed pairedFigures
	for range b.rounds {
		first, second := measure(large), measure(small)
		cpu.add(first.cpu, second.cpu)
		elapsed.add(first.elapsed, second.elapsed)
	}
	fmt.Printf("  %s:\n    server CPU time %v\n    elapsed time    %v\n", name, cpu, elapsed)
	return max(median(cpu.ratios), median(elapsed.ratios))
}

// pairedFigures holds one figure in milliseconds for each round of the large ladder and of the small one.
type pairedFigures struct{ large, small, ratios []float64 }

func (f *pairedFigures) add(large, small float64) {
	f.large = append(f.large, large)
	f.small = append(f.small, small)
	f.ratios = append(f.ratios, large/small)
}

// String gives the medians, and a 95% confidence interval for the median ratio. The interval comes from the ranks of
// the ratios, so it assumes nothing about their distribution.
func (f pairedFigures) String() string {
	sorted, n := slices.Sorted(slices.Values(f.ratios)), float64(len(f.ratios))
	outside := max(0, int((n-1.96*math.Sqrt(n))/2))
	return fmt.Sprintf("%7.2f ms against %7.2f ms, median ratio %.2f× (%.2f to %.2f)",
		median(f.large), median(f.small), median(sorted), sorted[outside], sorted[len(sorted)-1-outside])
}

func (l *ladderLoad) gameCost() cost {
	finished := l.finishedGames()
	began, before := time.Now(), l.server.cpu()
	l.play(gamesPerRound)
	elapsed := time.Since(began)
	time.Sleep(settleTime)
	cpu := l.server.cpu() - before
	return costPer(l.finishedGames()-finished, cpu, elapsed)
}

// restartCost measures from the start of the server's process to its first answer about the ladder.
func (l *ladderLoad) restartCost() cost {
	l.play(gamesPerRestart)
	l.stop()
	began := time.Now()
	l.startServer()
	l.finishedGames()
	restart := costPer(1, l.server.cpu(), time.Since(began))
	l.connect()
	time.Sleep(settleTime)
	return restart
}

// viewCost measures the calls with which the page shows the standings, and one entrant's chart and recent games.
func (l *ladderLoad) viewCost(entrant int) cost {
	conn := must(l.server.dial())
	defer conn.Close()
	page, player := pb.NewTournamentsClient(conn), l.players[entrant]
	view := func() {
		ctx, cancel := context.WithCancel(l.ctx)
		defer cancel()
		first := must(must(page.WatchTournament(ctx, &pb.WatchTournamentRequest{TournamentId: l.id})).Recv())
		history := must(page.GetRatingHistory(ctx, &pb.GetRatingHistoryRequest{TournamentId: l.id, PlayerId: player}))
		recent := must(page.ListTournamentGames(ctx, &pb.ListTournamentGamesRequest{
			TournamentId: l.id, PlayerId: player, NewestFirst: true, PageSize: recentGames,
		}))
		if first.GetTournament() == nil || len(history.GetPoints()) == 0 || len(recent.GetGames()) == 0 {
			panic(fmt.Sprintf("entrant %d has nothing to show; increase -games", entrant))
		}
	}
	view() // The first view opens the connection.
	began, before := time.Now(), l.server.cpu()
	for range viewsPerRound {
		view()
	}
	return costPer(viewsPerRound, l.server.cpu()-before, time.Since(began))
}

// reportStorage prints the bytes that a game adds to the database, before and after retention deletes it. It divides
// the difference between the two databases by the difference in games, which leaves out the fixed costs.
func reportStorage(large, small *ladderLoad) {
	largeGames, smallGames := large.finishedGames(), small.finishedGames()
	bytesPerGame := func() float64 {
		large.stop()
		small.stop()
		bytes := large.database.compactedSize(large.ctx) - small.database.compactedSize(small.ctx)
		return bytes / float64(largeGames-smallGames)
	}
	fmt.Printf("  with %d and %d games, each game takes %.0f bytes\n", largeGames, smallGames, bytesPerGame())
	largeTook, smallTook := large.deleteGames(), small.deleteGames()
	fmt.Printf("  retention deletes the games in %v and %v, and leaves %.0f bytes of each\n",
		largeTook.Round(time.Second), smallTook.Round(time.Second), bytesPerGame())
}

// deleteGames starts the server with the shortest retention period, and waits until only unfinished games are left.
func (l *ladderLoad) deleteGames() time.Duration {
	began := time.Now()
	l.startServer("--retention", "1s")
	for l.hasFinishedGame() {
		time.Sleep(time.Second)
	}
	return time.Since(began)
}

func (l *ladderLoad) hasFinishedGame() bool {
	newest := client.TournamentGameFilter{NewestFirst: true}
	for listed, err := range l.visitor.ListTournamentGames(l.ctx, l.id, newest) {
		if must(listed, err).Game.Over() {
			return true
		}
	}
	return false
}
