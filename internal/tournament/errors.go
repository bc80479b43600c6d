package tournament

import (
	"errors"
	"fmt"
)

// Errors for rejected commands. Use errors.Is to test for them, because most are returned with a more specific message.
var (
	ErrNotOrganizer   = errors.New("only the tournament's organizer can do this")
	ErrEntriesClosed  = errors.New("entries are closed")
	ErrEntryCode      = errors.New("invalid entry code")
	ErrNameTaken      = errors.New("another entrant has this name")
	ErrTooFewEntrants = errors.New("a tournament needs at least 2 entrants")
	ErrRoundNotOver   = errors.New("the previous round is not over")
	ErrNotStarted     = errors.New("the tournament has not started")
	ErrNotEntrant     = errors.New("the player is not an entrant")
	ErrGameNotFound   = errors.New("this tournament has no game with that ID")
	ErrWrongFormat    = errors.New("this does not apply to the tournament's format")
	ErrGameNotOver    = errors.New("cannot change the result: the game is still being played")
)

// ErrOrganizerQuota rejects a late entry whose games would exceed one of the organizer's quotas.
var ErrOrganizerQuota = reject(ErrEntriesClosed,
	"cannot join: the tournament is full (another entrant would exceed its organizer's quota of games)")

// ErrNoPairingList rejects a request for the pairings of a ladder.
var ErrNoPairingList = reject(ErrWrongFormat, "a ladder keeps no list of pairings: list its games instead")

// A rejection wraps one of the errors above and replaces its text with a complete message for the player.
type rejection struct {
	kind    error
	message string
}

// reject returns an error that matches kind in errors.Is and has the formatted message as its entire text.
func reject(kind error, format string, args ...any) error {
	return &rejection{kind: kind, message: fmt.Sprintf(format, args...)}
}

func (r *rejection) Error() string { return r.message }

func (r *rejection) Unwrap() error { return r.kind }
