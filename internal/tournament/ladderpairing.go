package tournament

import (
	"math"
	"slices"
	"time"
)

const (
	// pairingBurst is the number of pairings that an entrant may have without waiting.
	pairingBurst = 10
	// rememberedOpponents is the number of an entrant's latest pairings that count against meeting the same opponent.
	rememberedOpponents = 8
	// The cost of an opponent is the difference in rating, plus these penalties. repeatPenalty is for the latest
	// pairing, and decreases for each earlier one. busyPenalty is for an opponent who is still playing. The
	// computer has a penalty because it is always free, and would otherwise get more than its share of the games.
	repeatPenalty   = 400
	busyPenalty     = 200
	computerPenalty = 100
	// maxWait limits how long an entrant waits for a better opponent who is still playing.
	maxWait = 30 * time.Second
)

// intervalAt returns the number of the pairing interval that includes now. All entrants earn their next pairing at the
// same moment. Otherwise each of them would be alone when they earned it, and could play only the computer.
func (t *Tournament) intervalAt(now time.Time) int64 {
	return int64(max(0, now.Sub(t.Setup.Created)) / t.Setup.Settings.PairingInterval)
}

// NextInterval returns the time after now at which the entrants of a ladder earn their next pairing.
func (t *Tournament) NextInterval(now time.Time) time.Time {
	return t.Setup.Created.Add(time.Duration(t.intervalAt(now)+1) * t.Setup.Settings.PairingInterval)
}

// A ladderPlan collects the games of one GamesStarted event. The event gives an entrant at most one new pairing, so
// that each pairing is chosen with knowledge of the previous one.
type ladderPlan struct {
	t   *Tournament
	c   Conditions
	now time.Time
	// games is the plan so far. It has room for limit games, of which computerRoom more can include the computer.
	games               []Game
	limit, computerRoom int
	// candidates is ordered like t.entrants.
	candidates []candidate
	pairings   int
}

// A candidate is an entrant's part in a ladderPlan.
type candidate struct {
	// ready is true if the entrant is connected, and is neither paused nor withdrawn.
	ready bool
	// room is the number of games that the entrant can still start.
	room int
	// taken is true if the entrant has a game in the plan, or a pairing that has more games to start.
	taken bool
}

func (ladder) planGames(t *Tournament, c Conditions, limit int) *Event {
	_, computerGames := t.LiveGamesAfter(Event{})
	p := &ladderPlan{
		t: t, c: c, now: storedTime(c.Now), limit: limit, computerRoom: c.ComputerLimit - computerGames,
		candidates: make([]candidate, len(t.entrants)),
	}
	var players []int
	for i, e := range t.entrants {
		p.candidates[i].ready = !e.paused && !e.withdrawn && (e.isComputer() || c.Connected[e.player.ID])
		p.candidates[i].room = t.Setup.Settings.Concurrency - len(e.live)
		if p.candidates[i].ready && !e.isComputer() {
			players = append(players, i)
		}
	}
	// The entrant who has gone longest without a new pairing chooses first.
	slices.SortStableFunc(players, func(a, b int) int {
		return t.entrants[a].ladder.PairedAt.Compare(t.entrants[b].ladder.PairedAt)
	})
	for _, i := range players {
		p.continuePairing(i)
	}
	for _, i := range players {
		p.pair(i)
	}
	if p.games == nil {
		return nil
	}
	return &Event{GamesStarted: p.games, At: p.now}
}

// continuePairing plans the remaining games of an entrant's latest pairing. If the opponent is not ready, or has been
// paired with someone else in the meantime, the entrant is free for a new pairing instead.
func (p *ladderPlan) continuePairing(i int) {
	next := p.t.entrants[i].ladder.NextGame
	if next == nil || p.candidates[i].taken {
		return
	}
	j := next.Entrants[1-slices.Index(next.Entrants[:], i)]
	opponent := p.t.entrants[j]
	canContinue := opponent.ladder.NextGame != nil && *opponent.ladder.NextGame == *next
	if opponent.isComputer() {
		canContinue = p.computerRoom > 0
	}
	if p.candidates[j].ready && canContinue {
		p.addPairing(next)
	}
}

// pair plans a new pairing for an entrant, unless there is no opponent or a better one will be free soon.
func (p *ladderPlan) pair(i int) {
	if len(p.games) >= p.limit || !p.isFree(i) || !p.hasPairingLeft(i) {
		return
	}
	mayWait := p.mayWait(i)
	best, lowest := -1, math.Inf(1)
	for j := range p.candidates {
		if j == i || !p.candidates[j].ready || !p.hasPairingLeft(j) {
			continue
		}
		cost := p.cost(i, j)
		if !p.isFree(j) {
			if !mayWait {
				continue
			}
			cost += busyPenalty
		}
		if cost < lowest {
			best, lowest = j, cost
		}
	}
	if best < 0 || !p.isFree(best) {
		return
	}
	first := &LadderGame{Entrants: [2]int{i, best}, Opening: p.t.ladderPairings + p.pairings}
	if p.playsOFirst(i, best) {
		first.Entrants = [2]int{best, i}
	}
	p.pairings++
	p.addPairing(first)
}

// playsOFirst reports whether an entrant has played X more often than their opponent. The computer takes whichever side
// balances the entrant's games.
func (p *ladderPlan) playsOFirst(i, j int) bool {
	own, opponent := p.t.entrants[i], p.t.entrants[j]
	if opponent.isComputer() {
		return own.ladder.ExtraXGames > 0
	}
	return own.ladder.ExtraXGames > opponent.ladder.ExtraXGames
}

// addPairing plans next and the games that follow it in its pairing, as far as there is room.
func (p *ladderPlan) addPairing(next *LadderGame) {
	pair := next.Entrants
	for _, i := range pair {
		p.candidates[i].taken = true
	}
	for next != nil && len(p.games) < p.limit && p.hasRoom(pair[0]) && p.hasRoom(pair[1]) {
		p.games = append(p.games, Game{ID: p.c.NewID(), Ladder: next})
		p.candidates[pair[0]].room--
		p.candidates[pair[1]].room--
		if p.t.hasComputer(pair) {
			p.computerRoom--
		}
		next = next.next(p.t.Setup.Settings)
	}
}

// hasRoom reports whether an entrant can start another game. Only the organizer's quota limits the computer.
func (p *ladderPlan) hasRoom(i int) bool {
	if p.t.entrants[i].isComputer() {
		return p.computerRoom > 0
	}
	return p.candidates[i].room > 0
}

// isFree reports whether a new pairing of the entrant could start now.
func (p *ladderPlan) isFree(i int) bool {
	return p.hasRoom(i) && (!p.candidates[i].taken || p.t.entrants[i].isComputer())
}

// hasPairingLeft reports whether the pairing interval allows an entrant another pairing. It does not limit the
// computer.
func (p *ladderPlan) hasPairingLeft(i int) bool {
	e := p.t.entrants[i]
	return e.isComputer() || e.ladder.RefilledAt-p.t.intervalAt(p.now) < pairingBurst
}

// mayWait reports whether an entrant can still wait for an opponent who is playing. Without waiting, two entrants who
// have just finished their games would have only each other and the computer to choose from. An entrant waits at most
// as long as their previous pairing took.
func (p *ladderPlan) mayWait(i int) bool {
	e := &p.t.entrants[i].ladder
	return p.now.Sub(e.RatedAt) < min(e.RatedAt.Sub(e.PairedAt), maxWait)
}

// cost tells how unsuitable entrant j is as the next opponent of entrant i.
func (p *ladderPlan) cost(i, j int) float64 {
	own, other := p.t.entrants[i], p.t.entrants[j]
	cost := math.Abs(own.currentRating().Rating - other.currentRating().Rating)
	if other.isComputer() {
		cost += computerPenalty
	}
	for age, opponent := range own.ladder.Opponents {
		if opponent == j {
			cost += repeatPenalty * float64(rememberedOpponents-age) / rememberedOpponents
		}
	}
	return cost
}
