package tournament

import (
	"maps"
	"slices"

	"github.com/tictactoe/tictactoe/internal/match"
)

// A liveGame is one that has started and has no result yet.
type liveGame struct {
	// number is its place in Tournament.games.
	number int
	// nth counts its pairing's games from 0. The pairing's first entrant is X if it is even.
	nth int
	// players are the ids of those seated for the pairing's entrants, whose places may since have changed hands.
	players [2]string
}

// planGames returns up to so many games whose players both have room, the earliest pairing first.
// A pairing whose other player is busy is passed over, so that a slow entrant holds up nobody else.
func (t *Tournament) planGames(limit int, newID func() match.ID) (games []Game) {
	s := t.Setup.Settings
	room := make([]int, len(t.entrants))
	for i, e := range t.entrants {
		room[i] = s.Concurrency - len(e.live)
	}
	planned := map[int]int{}
	// looked counts each entrant's pairings to come that are known to have no game to start now.
	looked := make([]int, len(t.entrants))
	for len(games) < limit {
		earliest := len(t.pairings)
		for i, e := range t.entrants {
			for ; room[i] > 0 && looked[i] < len(e.toCome) && e.toCome[looked[i]] < earliest; looked[i]++ {
				next := e.toCome[looked[i]]
				p := &t.pairings[next]
				if t.mayStart(p) && room[p.entrants[0]] > 0 && room[p.entrants[1]] > 0 && p.started+planned[next] < s.GamesPerPairing {
					earliest = next
					break
				}
			}
		}
		if earliest == len(t.pairings) {
			break
		}
		games = append(games, Game{ID: newID(), Pairing: earliest})
		planned[earliest]++
		for _, i := range t.pairings[earliest].entrants {
			room[i]--
		}
	}
	return games
}

// Setups returns how some games that are about to start begin.
func (t *Tournament) Setups(games []Game) []match.Setup {
	s := t.Setup.Settings
	setups := make([]match.Setup, len(games))
	earlier := map[int]int{}
	for i, game := range games {
		p := &t.pairings[game.Pairing]
		nth := p.started + earlier[game.Pairing]
		earlier[game.Pairing]++
		x, o := t.entrants[p.entrants[nth%2]].player, t.entrants[p.entrants[1-nth%2]].player
		setups[i] = match.Setup{Rules: s.Rules, Listed: s.Listed, Seats: match.Seats{X: &x, O: &o}, Tournament: t.ID}
		if len(s.Openings) > 0 {
			setups[i].Opening = s.Openings[nth/2%len(s.Openings)]
		}
	}
	return setups
}

// A SeatedGame is a game and the names of its players.
type SeatedGame struct {
	ID   match.ID
	X, O string
}

// InProgressWith returns the games that will be in progress once some more have started.
func (t *Tournament) InProgressWith(starting []Game) (games []SeatedGame) {
	for id, live := range t.live {
		entrants := t.pairings[t.games[live.number].Pairing].entrants
		x, o := t.entrants[entrants[live.nth%2]], t.entrants[entrants[1-live.nth%2]]
		games = append(games, SeatedGame{id, x.player.Name, o.player.Name})
	}
	for i, setup := range t.Setups(starting) {
		games = append(games, SeatedGame{starting[i].ID, setup.X.Name, setup.O.Name})
	}
	return games
}

func (t *Tournament) startGames(games []Game) error {
	perPairing := t.Setup.Settings.GamesPerPairing
	for _, game := range games {
		if game.Pairing < 0 || game.Pairing >= len(t.pairings) {
			return errOutOfPlace
		}
		p := &t.pairings[game.Pairing]
		if p.started+p.forfeited == perPairing {
			return errOutOfPlace
		}
		live := &liveGame{number: len(t.games), nth: p.started}
		for side, i := range p.entrants {
			e := t.entrants[i]
			live.players[side] = e.player.ID
			e.live = append(e.live, live)
			e.games = append(e.games, live.number)
		}
		t.live[game.ID] = live
		t.games = append(t.games, game)
		t.reached = max(t.reached, p.round)
		p.started++
		if p.started == perPairing {
			t.strikeOff(game.Pairing)
		}
	}
	return nil
}

func (t *Tournament) record(results []Result) error {
	for _, result := range results {
		live := t.live[result.Game]
		if live == nil {
			return errOutOfPlace
		}
		p := &t.pairings[t.games[live.number].Pairing]
		switch result.Outcome {
		case match.XWon:
			p.wins[live.nth%2]++
		case match.OWon:
			p.wins[1-live.nth%2]++
		case match.Drawn:
			p.draws++
		case match.Cancelled:
			p.unscored++
			t.unscored++
		default:
			return errOutOfPlace
		}
		t.finished++
		if p.pairs != nil {
			p.pairs.add(live.nth, result.Outcome)
		}
		delete(t.live, result.Game)
		for _, i := range p.entrants {
			e := t.entrants[i]
			e.live = slices.DeleteFunc(e.live, func(other *liveGame) bool { return other == live })
		}
	}
	return nil
}

// Awaits reports whether a game is one whose result is still to be recorded.
func (t *Tournament) Awaits(game match.ID) bool { return t.live[game] != nil }

// GamesToEnd returns the commands for up to so many games that must end now, since a
// player has withdrawn or the tournament is cancelled.
func (t *Tournament) GamesToEnd(limit int) map[match.ID]match.Command {
	orders := map[match.ID]match.Command{}
	for i, e := range t.entrants {
		if !e.withdrawn && !t.cancelling {
			continue
		}
		for _, live := range e.live {
			if len(orders) == limit {
				return orders
			}
			game := t.games[live.number]
			if e.withdrawn {
				side := slices.Index(t.pairings[game.Pairing].entrants[:], i)
				orders[game.ID] = match.Withdraw{By: &match.Player{ID: live.players[side]}}
			} else if orders[game.ID] == nil {
				orders[game.ID] = match.CallOff{}
			}
		}
	}
	return orders
}

// A GameFilter chooses games that have started.
type GameFilter struct {
	// Player, unless empty, is the id of the entrant whose games are wanted.
	Player     string
	Unfinished bool
	// After is the Number of the last game on the page before, or zero.
	After, Limit int
}

// A ListedGame is a game and where it stands in the tournament.
type ListedGame struct {
	ID match.ID
	// Number counts games in the order of their starts, from 1.
	Number, Round int
}

// Games returns the games that pass a filter, in the order of their starts.
func (t *Tournament) Games(f GameFilter) (games []ListedGame) {
	for _, i := range t.numbers(f) {
		game := t.games[i]
		games = append(games, ListedGame{ID: game.ID, Number: i + 1, Round: t.pairings[game.Pairing].round})
	}
	return games
}

// numbers returns the places in t.games of the games that pass a filter.
func (t *Tournament) numbers(f GameFilter) (numbers []int) {
	e := t.entrant(f.Player)
	switch {
	case f.Player != "" && e == nil:
	case e != nil && f.Unfinished:
		numbers = numbersOf(e.live)
	case e != nil:
		numbers = e.games
	case f.Unfinished:
		numbers = numbersOf(slices.Collect(maps.Values(t.live)))
	default:
		for i := f.After; i < len(t.games) && len(numbers) < f.Limit; i++ {
			numbers = append(numbers, i)
		}
	}
	first, _ := slices.BinarySearch(numbers, f.After)
	numbers = numbers[first:]
	return numbers[:min(len(numbers), f.Limit)]
}

func numbersOf(games []*liveGame) (numbers []int) {
	for _, live := range games {
		numbers = append(numbers, live.number)
	}
	slices.Sort(numbers)
	return numbers
}
