package tournament

import (
	"slices"

	"github.com/tictactoe/tictactoe/internal/match"
)

// A startedGame is a game that is in progress or has ended.
type startedGame struct {
	Game
	// nth is the game's zero-based index in its pairing. The pairing's first entrant plays X if nth is even.
	nth int
	// result is the zero value until the game has ended.
	result match.Result
	// ruling is match.Undecided unless the organizer has replaced the outcome.
	ruling match.Outcome
}

// A liveGame is a game that has started and has no result yet.
type liveGame struct {
	// index is the game's index in Tournament.games.
	index int
	// players holds the IDs of the players who held the pairing's two entries when the game started.
	// Another player might have taken over an entry since then.
	players [2]string
}

// planGames returns up to limit games that can start now, beginning with the earliest pairing. A game can start only if
// both entrants are below the concurrency limit. A pairing with a busy entrant is skipped, so that a slow entrant does
// not delay the others.
func (t *Tournament) planGames(limit int, newID func() match.ID) (games []Game) {
	s := t.Setup.Settings
	freeSlots := make([]int, len(t.entrants))
	for i, e := range t.entrants {
		freeSlots[i] = s.Concurrency - len(e.live)
	}
	planned := map[int]int{}
	// skipped counts, for each entrant, the pending pairings that are known to have no game that can start now.
	skipped := make([]int, len(t.entrants))
	for len(games) < limit {
		earliest := len(t.pairings)
		for i, e := range t.entrants {
			for ; freeSlots[i] > 0 && skipped[i] < len(e.pending) && e.pending[skipped[i]] < earliest; skipped[i]++ {
				next := e.pending[skipped[i]]
				p := &t.pairings[next]
				bothFree := freeSlots[p.entrants[0]] > 0 && freeSlots[p.entrants[1]] > 0
				if t.canStart(p) && bothFree && p.started+planned[next] < s.GamesPerPairing {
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
			freeSlots[i]--
		}
	}
	return games
}

// Setups returns the setup of each of the given games. It must be called before their GamesStarted event is applied.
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

// A GamePlayers is a game's ID and the names of its players.
type GamePlayers struct {
	ID   match.ID
	X, O string
}

// InProgressWith returns the games that are in progress, plus the given games that are about to start.
func (t *Tournament) InProgressWith(starting []Game) (games []GamePlayers) {
	for id, live := range t.live {
		game := t.games[live.index]
		entrants := t.pairings[game.Pairing].entrants
		x, o := t.entrants[entrants[game.nth%2]], t.entrants[entrants[1-game.nth%2]]
		games = append(games, GamePlayers{id, x.player.Name, o.player.Name})
	}
	for i, setup := range t.Setups(starting) {
		games = append(games, GamePlayers{starting[i].ID, setup.X.Name, setup.O.Name})
	}
	return games
}

func (t *Tournament) startGames(games []Game) error {
	t.advanceTest(len(t.games))
	perPairing := t.Setup.Settings.GamesPerPairing
	for _, game := range games {
		if game.Pairing < 0 || game.Pairing >= len(t.pairings) {
			return errInvalidEvent
		}
		p := &t.pairings[game.Pairing]
		if p.started+p.forfeited == perPairing {
			return errInvalidEvent
		}
		live := &liveGame{index: len(t.games)}
		if p.started == 0 {
			p.firstGame = live.index
		}
		for side, i := range p.entrants {
			e := t.entrants[i]
			live.players[side] = e.player.ID
			e.live = append(e.live, live)
			e.games = append(e.games, live.index)
		}
		t.live[game.ID] = live
		t.games = append(t.games, startedGame{Game: game, nth: p.started})
		t.lastPlayedRound = max(t.lastPlayedRound, p.round)
		p.started++
		t.mostStarted = max(t.mostStarted, p.started)
		if p.started == perPairing {
			t.removePending(game.Pairing)
		}
	}
	return nil
}

// AwaitsResult reports whether the game has started in this tournament and its result has not been recorded yet.
func (t *Tournament) AwaitsResult(game match.ID) bool { return t.live[game] != nil }

// GamesToEnd returns the commands that end the games which must stop now, because a player has withdrawn or the
// tournament is being canceled. It returns at most limit commands, keyed by game ID.
func (t *Tournament) GamesToEnd(limit int) map[match.ID]match.Command {
	commands := map[match.ID]match.Command{}
	for i, e := range t.entrants {
		if !e.withdrawn && !t.canceling {
			continue
		}
		for _, live := range e.live {
			if len(commands) == limit {
				return commands
			}
			game := t.games[live.index]
			if e.withdrawn {
				side := slices.Index(t.pairings[game.Pairing].entrants[:], i)
				commands[game.ID] = match.Withdraw{By: &match.Player{ID: live.players[side]}}
			} else if commands[game.ID] == nil {
				commands[game.ID] = match.Cancel{}
			}
		}
	}
	return commands
}
