// Package selfplay plays the games from which the computer's models learn. Its searches are limited by nodes and not
// by time, so the same seed always gives the same games.
package selfplay

import (
	"context"
	"math/rand/v2"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tictactoe/tictactoe/engine"
	"github.com/tictactoe/tictactoe/engine/bot/internal/search"
)

const (
	// maxMoves is the number of moves after which a game is abandoned.
	maxMoves = 140
	// One of every explorationOdds moves is chosen at random from the explorationChoices most likely ones. That adds
	// the kind of position that follows a mistake, which is common inside a search.
	explorationOdds    = 24
	explorationChoices = 8
	// One of every unbalancedOdds openings may favor one side.
	unbalancedOdds = 8
	// openingNodes is the node limit for checking whether an opening is balanced.
	openingNodes = 1000
	// searchesPerGame is the number of searches whose results the transposition table of a game has room for.
	searchesPerGame = 16
)

// A Game is the record of one game.
type Game struct {
	Rules   engine.Rules
	Opening []engine.Cell
	Turns   []Turn
	// Won is true if the last move won the game.
	Won bool
}

// A Turn is one move after the opening.
type Turn struct {
	// Best is the move that the search chose.
	Best, Played engine.Cell
	// Score is the score of the search. If Forced is true, there was only one move, so there was no search.
	Score  int
	Forced bool
}

// InParallel calls play once for each game, on all CPUs. Each call gets a random number generator that depends
// only on seed and the game's number.
func InParallel(games int, seed uint64, play func(n int, random *rand.Rand)) {
	var next atomic.Int64
	var wg sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		wg.Go(func() {
			for n := int(next.Add(1)) - 1; n < games; n = int(next.Add(1)) - 1 {
				play(n, rand.New(rand.NewPCG(seed, uint64(n))))
			}
		})
	}
	wg.Wait()
}

func limitOf(nodes int) search.Limits { return search.Limits{Time: time.Hour, Nodes: nodes} }

// Search searches a position for the given number of nodes.
func Search(p *search.Position, nodes int, random *rand.Rand) search.Result {
	s := search.NewSearcher(context.Background(), p, limitOf(nodes), random)
	defer s.Close()
	return s.Best(false)
}

// randomRules returns rules for five in a row. Half are freestyle and a third are renju, and most are for 15×15.
func randomRules(random *rand.Rand) engine.Rules {
	const maxSize = 20
	variants := []engine.Variant{
		engine.Freestyle, engine.Freestyle, engine.Freestyle, engine.Exact, engine.Renju, engine.Renju,
	}
	rules := engine.Rules{Size: 15, WinLength: search.NeuralWinLength, Variant: variants[random.IntN(len(variants))]}
	if random.IntN(5) == 0 {
		rules.Size = search.MinNeuralSize + random.IntN(maxSize-search.MinNeuralSize+1)
	}
	return rules
}

// BalancedOpening returns a random opening that a short search evaluates as roughly balanced.
func BalancedOpening(rules engine.Rules, minStones int, model search.Model, random *rand.Rand) *engine.Game {
	for {
		g := randomOpening(rules, minStones, random)
		score := Search(search.NewPosition(g, model), openingNodes, random).Score
		if max(score, -score) < search.Scale {
			return g
		}
	}
}

// randomOpening returns a game with a few stones close together, anywhere on the board.
func randomOpening(rules engine.Rules, minStones int, random *rand.Rand) *engine.Game {
	const maxStones = 7
	g, _ := engine.New(rules) // The rules are valid.
	row, col := random.IntN(rules.Size), random.IntN(rules.Size)
	for moves := minStones + random.IntN(maxStones-minStones+1); g.MoveCount() < moves; {
		c := engine.Cell{Row: row - 3 + random.IntN(7), Col: col - 3 + random.IntN(7)}
		_ = g.Play(g.Turn(), c) // If the move is illegal, the loop tries another.
	}
	return g
}

// Play plays a game with random rules and a random opening. It searches the given number of nodes for each move.
func Play(model search.Model, nodes int, random *rand.Rand) Game {
	game := Game{Rules: randomRules(random)}
	g := randomOpening(game.Rules, 1, random)
	if random.IntN(unbalancedOdds) > 0 {
		g = BalancedOpening(game.Rules, 1, model, random)
	}
	for _, m := range g.Moves() {
		game.Opening = append(game.Opening, m.Cell)
	}
	p := search.NewPosition(g, model)
	s := search.NewSearcher(context.Background(), p, limitOf(searchesPerGame*nodes), random)
	defer s.Close()
	for g.Status() == engine.InProgress && g.MoveCount() < maxMoves {
		_, forced := p.ForcedMove()
		s.SetLimits(limitOf(nodes))
		result := s.Best(forced)
		turn := Turn{Best: result.Move, Played: result.Move, Score: result.Score, Forced: forced}
		if !forced && random.IntN(explorationOdds) == 0 {
			turn.Played = p.LikelyMove(explorationChoices, true, random)
		}
		game.Turns = append(game.Turns, turn)
		_ = g.Play(g.Turn(), turn.Played) // Both kinds of move are legal.
		s.Play(turn.Played)
	}
	game.Won = g.Status().Winner() != engine.None
	return game
}
