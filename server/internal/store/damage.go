package store

import (
	"cmp"
	"encoding/json"
	"fmt"
	"log/slog"
	"strings"

	"github.com/tictactoe/tictactoe/internal/match"
)

// ReportDamage logs that something cannot be read, unless it has done so before.
// The game is empty if it is not known, or if the damage is in no game.
func (r *Reader) ReportDamage(game match.ID, err error) {
	if _, again := r.reported.LoadOrStore(cmp.Or(string(game), err.Error()), nil); again {
		return
	}
	log := cmp.Or(r.Log, slog.Default())
	if game == "" {
		log.Error("a part of the store cannot be read; calls that need it get DAMAGED", "error", err)
	} else {
		log.Error("a game or a tournament cannot be read; it is left out of lists, and all others go on", "game", game, "error", err)
	}
}

// DecodeDetail reads the JSON of an event. It fails with ErrNewer if that has fields which v has not.
func DecodeDetail(text string, v any) error {
	strict := json.NewDecoder(strings.NewReader(text))
	strict.DisallowUnknownFields()
	unknown := strict.Decode(v)
	if unknown == nil {
		return nil
	}
	if err := json.Unmarshal([]byte(text), v); err != nil {
		return fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	return fmt.Errorf("%w: %w", ErrNewer, unknown)
}
