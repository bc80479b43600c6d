package tournament

import "github.com/tictactoe/tictactoe/internal/match"

// Progress describes how much of a tournament has been played.
type Progress struct {
	Status Status
	// Round is the latest round that has started. Rounds is the total number of rounds in a Swiss tournament. It is
	// zero in other formats, and before the start if it depends on the number of entrants.
	Round, Rounds int
	// FinishedGames includes ForfeitedGames.
	FinishedGames, ForfeitedGames, GameCount int
	EarlyFinish                              EarlyFinish
}

// A Summary is an immutable view of a tournament at one version. It omits the entrants and the games.
type Summary struct {
	ID match.ID
	// Setup has no roster.
	Setup     Setup
	HasRoster bool
	Progress
}

// EntriesOpen reports whether a new entrant may join, provided that the tournament is not full.
func (s Summary) EntriesOpen() bool {
	allowsLateEntry := s.HasRoster || s.Setup.Settings.LateEntry
	if s.Setup.Settings.SPRT != nil { // It starts with both of its entrants.
		allowsLateEntry = false
	}
	return s.Status == Open || s.Status == Running && allowsLateEntry && s.EarlyFinish == 0
}

// Summary returns a summary of the current version.
func (t *Tournament) Summary() Summary {
	s := Summary{ID: t.ID, Setup: t.Setup, HasRoster: len(t.Setup.Roster) > 0, Progress: t.Progress()}
	s.Setup.Roster = nil
	return s
}

// Progress returns the tournament's current progress.
func (t *Tournament) Progress() Progress { return t.counts().progress() }

// ProgressAfter returns the value that Progress will return after e is applied, without applying e. An event is applied
// only after it has been stored, so this method is needed to store the event and the new progress in the same write.
func (t *Tournament) ProgressAfter(e Event) Progress {
	c := t.counts()
	switch {
	case e.Created != nil:
		c = counts{settings: e.Created.Settings, status: Open, entrants: len(e.Created.Settings.Computers)}
	case e.Joined != nil && t.existingEntrant(*e.Joined) == nil:
		if t.Status == Running {
			c.settings.scheduler().countLateEntrant(&c)
		}
		c.entrants++
	case e.Left != nil:
		t.countExit(&c, e.Left.Player)
	case e.Erased != "" && !t.Status.Over():
		t.countExit(&c, e.Erased)
	case e.RoundOpened != nil:
		c.status, c.lastOpenedRound = Running, e.RoundOpened.Number
		c.pairings += len(e.RoundOpened.Pairs)
		if c.lastOpenedRound == 1 {
			c.settings.fixRounds(c.entrants)
			for _, pairs := range c.settings.scheduler().fixedPairs(c.entrants, 0) {
				c.pairings += len(pairs)
			}
		}
	case e.Finishing:
		c.finishing, c.dropped = ByOrganizer, t.unstartedGames()
	case e.Decided != nil && !t.isEnding():
		c.finishing, c.dropped = BySPRT, t.unstartedGames()
	case e.Extended != 0:
		c.settings.GamesPerPairing = e.Extended
		if c.status == Finished {
			c.status = Running
		}
	case e.Canceling:
		c.canceling = true
	case e.Closed != 0:
		c.status = e.Closed
	}
	for _, game := range e.GamesStarted {
		c.started++
		if game.Ladder == nil {
			c.lastPlayedRound = max(c.lastPlayedRound, t.pairings[game.Pairing].round)
		}
	}
	for _, result := range e.GamesEnded {
		c.finished++
		if result.Outcome == match.Canceled {
			c.canceled++
		}
	}
	return c.progress()
}

// countExit updates c for a player who leaves the tournament, in the same way as applyLeft updates t.
func (t *Tournament) countExit(c *counts, player string) {
	switch e := t.entrant(player); {
	case e == nil:
	case t.Status == Open:
		c.entrants--
	case !t.canceling && !e.withdrawn:
		c.withdrawn++
		for _, i := range e.pending {
			c.addForfeits(c.settings.GamesPerPairing - t.pairings[i].started)
		}
	}
}

// counts holds all the values that Progress depends on. Fields have the same meaning as in Tournament, but entrants,
// withdrawn and pairings are numbers instead of lists or flags.
type counts struct {
	settings                               Settings
	status                                 Status
	canceling, firstWithdrawn              bool
	finishing                              EarlyFinish
	entrants, withdrawn                    int
	lastOpenedRound, lastPlayedRound       int
	pairings, started                      int
	finished, forfeited, canceled, dropped int
}

func (c *counts) addForfeits(games int) {
	c.finished += games
	c.forfeited += games
}

func (t *Tournament) counts() counts {
	c := counts{
		settings: t.Setup.Settings, status: t.Status, canceling: t.canceling, finishing: t.finishing,
		entrants: len(t.entrants), lastOpenedRound: t.lastOpenedRound, lastPlayedRound: t.lastPlayedRound,
		pairings: len(t.pairings), finished: t.finished, forfeited: t.forfeited, canceled: t.canceled,
		started: t.started, dropped: t.dropped,
	}
	for i, e := range t.entrants {
		if e.withdrawn {
			c.withdrawn++
			c.firstWithdrawn = c.firstWithdrawn || i == t.first
		}
	}
	return c
}

func (c counts) progress() Progress {
	s := c.settings
	p := Progress{
		Status: c.status, Round: max(c.lastOpenedRound, c.lastPlayedRound),
		Rounds:        s.Rounds,
		FinishedGames: c.finished, ForfeitedGames: c.forfeited, GameCount: s.scheduler().pairedGames(c),
		EarlyFinish: c.earlyFinish(),
	}
	if c.canceling { // Games that were canceled with the tournament do not count as finished.
		p.FinishedGames -= c.canceled
	}
	if c.lastOpenedRound == 0 {
		p.GameCount = s.GameCount(c.entrants)
	} else if c.status != Finished && c.finishing == 0 {
		p.GameCount = s.scheduler().expectedGames(c)
	}
	return p
}

func (c counts) earlyFinish() EarlyFinish {
	cutShort := c.dropped > 0 || c.settings.scheduler().remainingRounds(c) > 0
	switch {
	case c.status == Running && !c.canceling:
		return c.finishing
	case c.status != Finished || !cutShort:
		return 0
	case c.finishing != 0:
		return c.finishing
	case c.entrants-c.withdrawn < 2:
		return TooFewEntrants
	default:
		return NoValidPairing
	}
}
