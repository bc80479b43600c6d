package tournament

import "github.com/tictactoe/tictactoe/internal/match"

// Pause is the command to pause or resume an entrant.
type Pause struct {
	By *match.Player
	// Player is the ID of the entrant. Only the organizer can name another player than By.
	Player string
	Paused bool
}

// Decide implements Command.
func (c Pause) Decide(t *Tournament) (*Event, error) {
	byOrganizer := c.By.ID == t.Setup.Organizer.ID
	subject := "you have"
	if c.Player != c.By.ID {
		subject = "that player has"
	}
	switch e := t.entrant(c.Player); {
	case c.Player != c.By.ID && !byOrganizer:
		return nil, ErrNotOrganizer
	case e == nil:
		return nil, reject(ErrNotEntrant, "%s no entry in this tournament", subject)
	case e.removed:
		return nil, reject(ErrNotEntrant, "%s been removed from this tournament", subject)
	case e.withdrawn:
		return nil, reject(ErrNotEntrant, "%s left this tournament", subject)
	case t.isEnding(), e.paused == c.Paused && !e.ladder.PausedForTimeouts:
		return nil, nil
	case t.Setup.Organizer.Deleted:
		return nil, reject(ErrNotOrganizer, "cannot pause: the tournament no longer has an organizer")
	case c.Paused && !byOrganizer && t.Setup.Settings.scheduler().pauseDelaysGames():
		return nil, reject(ErrNotOrganizer,
			"only the organizer can pause an entrant in a round robin or a gauntlet, because that holds up other games")
	default:
		return &Event{Paused: &PauseChange{Player: c.Player, Paused: c.Paused}}, nil
	}
}

// Reconnect is the command that a player's new connection causes. It ends a pause that their timeouts have caused.
type Reconnect struct{ Player string }

// Decide implements Command.
func (c Reconnect) Decide(t *Tournament) (*Event, error) {
	if e := t.entrant(c.Player); e == nil || !e.ladder.PausedForTimeouts || t.isEnding() {
		return nil, nil
	}
	return &Event{Paused: &PauseChange{Player: c.Player}}, nil
}

// setPaused pauses or resumes an entrant. Either way, their earlier timeouts no longer count.
func (e *entrant) setPaused(paused bool) {
	e.paused = paused
	e.ladder.PausedForTimeouts, e.ladder.TimeoutsInARow = false, 0
}

func (t *Tournament) applyPause(change PauseChange) error {
	e := t.entrant(change.Player)
	if e == nil {
		return errInvalidEvent
	}
	e.setPaused(change.Paused)
	if !e.paused && t.Setup.Settings.scheduler().pauseDelaysGames() {
		for _, i := range e.pending {
			t.pairings[i].delayed = t.pairings[i].round <= t.lastOpenedRound
		}
	}
	return nil
}

func (t *Tournament) hasPausedEntrant(p *pairing) bool {
	return t.entrants[p.entrants[0]].paused || t.entrants[p.entrants[1]].paused
}
