//go:build linux

package e2e

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

const (
	ladderBots = 6
	// ladderConcurrency is odd, so that the two games of a pairing sometimes start at different times.
	ladderConcurrency = 3
	// ladderInterval is long enough for the bots to use up their pairings.
	ladderInterval = 3 * time.Second
)

// A faultLadder is a ladder that runs through all of the faults. Its entrants are the group's players and the
// computer. faultladdercheck_test.go and faultladderratings_test.go check it.
type faultLadder struct {
	faultTournament
	// initial is the ladder before its first game.
	initial *pb.Tournament

	mu sync.Mutex
	// seenRatings and seenGames hold what clients were shown while the ladder ran.
	seenRatings map[seenRating]bool
	seenGames   map[seenGame]bool
}

// A seenRating is an entrant's rating after a number of games, from the standings or from a rating history.
type seenRating struct {
	player            string
	games             int32
	rating, deviation float64
}

// A seenGame is a game from the ladder's list, with the ratings after it.
type seenGame struct {
	id      string
	ratings [2]float64
}

func (t *group) startLadder() *faultLadder {
	req := &pb.CreateTournamentRequest{Name: "faults", RequestId: "ladder", Settings: &pb.TournamentSettings{
		Rules:  &pb.Rules{Size: new(int32(boardSize)), MoveTimeout: durationpb.New(time.Hour)},
		Format: pb.TournamentFormat_TOURNAMENT_FORMAT_LADDER, Openings: twoMoveOpenings(),
		GamesPerPairing: 2, Concurrency: ladderConcurrency, PairingInterval: durationpb.New(ladderInterval),
		Computers: []pb.ComputerLevel{pb.ComputerLevel_COMPUTER_LEVEL_EASY},
	}}
	for who := range t.players {
		req.Roster = append(req.Roster, fmt.Sprint(who))
	}
	created := callTournaments(t, 0, pb.TournamentsClient.CreateTournament, req).GetTournament()
	l := &faultLadder{
		faultTournament: faultTournament{t, created.GetId(), created.GetRoster()},
		seenRatings:     map[seenRating]bool{}, seenGames: map[seenGame]bool{},
	}
	l.start()
	for who := range t.players {
		l.join(who)
	}
	l.initial = l.get() // No bot is connected yet.
	return l
}

// twoMoveOpenings returns every opening of two moves. Pairings take turns through them, so a game's opening shows which
// pairing it belongs to.
func twoMoveOpenings() (openings []*pb.Opening) {
	cell := func(i int32) *pb.Cell { return &pb.Cell{Row: new(i / boardSize), Col: new(i % boardSize)} }
	for x := range int32(boardSize * boardSize) {
		for o := range int32(boardSize * boardSize) {
			if x != o {
				openings = append(openings, &pb.Opening{Moves: []*pb.Cell{cell(x), cell(o)}})
			}
		}
	}
	return openings
}

// run returns when the faults have stopped and the ladder has finished.
func (l *faultLadder) run() {
	inParallel(l.T, ladderBots+2, func(who int) {
		r := rand.New(rand.NewPCG(*faultSeed, uint64(groups+1+who)))
		switch who {
		case ladderBots:
			l.organize(r)
		case ladderBots + 1:
			l.watchStandings()
		default:
			l.comeAndGo(who, r)
		}
	})
}

// comeAndGo plays as a bot until the ladder has finished. While the faults last, it disconnects every few seconds, even
// in the middle of a game.
func (l *faultLadder) comeAndGo(who int, r *rand.Rand) {
	for !l.Failed() {
		ctx, disconnect := context.WithCancel(l.players[who].ctx)
		timer := time.AfterFunc(time.Duration(r.IntN(5000))*time.Millisecond, func() {
			if !l.stopping.Load() {
				disconnect()
			}
		})
		err := l.playUntilIdle(ctx, who, nil)
		timer.Stop()
		disconnect()
		if err == nil {
			return
		}
		time.Sleep(time.Duration(r.IntN(500)) * time.Millisecond)
	}
}

// organize pauses, resumes and looks at random entrants while the faults last. It then finishes the ladder.
func (l *faultLadder) organize(r *rand.Rand) {
	for ; !l.stopping.Load() && !l.Failed(); time.Sleep(20 * time.Millisecond) {
		who := r.IntN(ladderBots)
		l.setPaused(who, r.IntN(4) == 0)
		l.lookAt(who)
	}
	l.awaitNewGames()
	callTournaments(l.group, 0, pb.TournamentsClient.FinishTournament, &pb.FinishTournamentRequest{TournamentId: l.id})
}

// awaitNewGames resumes every bot, and waits until each has finished more games than it could have had in progress.
func (l *faultLadder) awaitNewGames() {
	before := l.get()
	hasNewGames := func() bool {
		now, count := l.get(), 0
		for who, bot := range l.players {
			standing := standingOf(now, bot.id)
			if standing.GetPaused() { // A pause that got no reply can take effect at any time.
				l.setPaused(who, false)
			}
			if gamesOf(standing) > gamesOf(standingOf(before, bot.id))+ladderConcurrency {
				count++
			}
		}
		return count == ladderBots || l.Failed()
	}
	if !wait.Poll(wait.Timeout/2, hasNewGames) {
		l.Errorf("the ladder did not pair every bot after the faults: %v", l.get().GetStandings())
	}
}

func standingOf(t *pb.Tournament, player string) *pb.Standing {
	standings := t.GetStandings()
	return standings[slices.IndexFunc(standings, func(s *pb.Standing) bool { return s.GetPlayer().GetId() == player })]
}

func gamesOf(s *pb.Standing) int32 { return s.GetWins() + s.GetDraws() + s.GetLosses() }

func ratingIn(s *pb.Standing) seenRating {
	return seenRating{s.GetPlayer().GetId(), gamesOf(s), s.GetRating(), s.GetRatingDeviation()}
}

// lookAt records a bot's rating history and latest games.
func (l *faultLadder) lookAt(who int) {
	player := l.players[who].id
	history := l.ratingHistory(player)
	latest := callTournaments(l.group, 0, pb.TournamentsClient.ListTournamentGames,
		&pb.ListTournamentGamesRequest{TournamentId: l.id, PlayerId: player, NewestFirst: true, PageSize: 5})
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, point := range history {
		l.seenRatings[seenRating{player, point.GetGameCount(), point.GetRating(), point.GetRatingDeviation()}] = true
	}
	for _, listed := range latest.GetGames() {
		l.seenGames[seenGame{listed.GetGame().GetId(), ratingsAfter(listed)}] = true
	}
}

// ratingsAfter returns the ratings of X and O after a game. They are zero until the ladder has recorded its result.
func ratingsAfter(g *pb.TournamentGame) [2]float64 { return [2]float64{g.GetXRating(), g.GetORating()} }

func (l *faultLadder) ratingHistory(player string) []*pb.RatingPoint {
	return callTournaments(l.group, 0, pb.TournamentsClient.GetRatingHistory,
		&pb.GetRatingHistoryRequest{TournamentId: l.id, PlayerId: player}).GetPoints()
}

// watchStandings records the ratings in the standings until the ladder has finished. It uses no token, so that it does
// not keep an entrant connected.
func (l *faultLadder) watchStandings() {
	for req := (&pb.WatchTournamentRequest{TournamentId: l.id}); !l.Failed(); time.Sleep(50 * time.Millisecond) {
		stream, err := l.anyTournamentServer().WatchTournament(l.Context(), req)
		for err == nil {
			var resp *pb.WatchTournamentResponse
			resp, err = stream.Recv()
			l.mu.Lock()
			for _, s := range resp.GetTournament().GetStandings() {
				if gamesOf(s) > 0 {
					l.seenRatings[ratingIn(s)] = true
				}
			}
			l.mu.Unlock()
		}
		if errors.Is(err, io.EOF) {
			return
		} else if !unanswered(err) && l.Context().Err() == nil {
			l.Errorf("watching the ladder: %v", err)
		}
	}
}
