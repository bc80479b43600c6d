package lobby

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

const (
	seekerKind = "seeker"
	// seekLease is how long a seeker outlives their server.
	seekLease = 3 * time.Second
)

// A seeker waits to be paired. The queue of them is claims in the store, where
// every server sees it.
type seeker struct {
	request request
	Player  *match.Player `json:"player"`
	Rules   match.Rules   `json:"rules"`
	Since   time.Time     `json:"since"`
	// Lease is when the seeker counts as gone, unless their server renews it.
	Lease time.Time `json:"lease"`
}

func (s seeker) key() store.Key { return store.Key{Kind: seekerKind, Name: []byte(s.request)} }

// enqueue adds a seeker or renews their lease. It fails with store.ErrConflict
// if their request has been answered.
func (l *Lobby) enqueue(s seeker) error {
	s.Lease = time.Now().Add(seekLease)
	value, _ := json.Marshal(s) // A seeker holds nothing that JSON cannot.
	return l.writer.Write(store.Write{Unclaimed: []store.Key{s.request.key()}, Claims: []store.Claim{{Key: s.key(), Value: string(value)}}})
}

// readQueue returns the seekers, the longest waiting first. It removes those who
// are gone, and any that cannot be read.
func (l *Lobby) readQueue(ctx context.Context) (queue []seeker, err error) {
	claims, err := l.reader.Claims(ctx, seekerKind)
	var gone []store.Key
	for _, claim := range claims {
		s := seeker{request: request(claim.Name)}
		if json.Unmarshal([]byte(claim.Value), &s) == nil && time.Now().Before(s.Lease) {
			queue = append(queue, s)
		} else {
			gone = append(gone, claim.Key)
		}
	}
	if len(gone) > 0 {
		err = l.writer.Write(store.Write{Releases: gone})
	}
	slices.SortStableFunc(queue, func(a, b seeker) int { return a.Since.Compare(b.Since) })
	return queue, err
}
