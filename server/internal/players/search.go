package players

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/names"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// scanSize is how many records a search holds at a time.
const scanSize = 2000

// A Member is a player, and when they signed up, in microseconds since 1970.
type Member struct {
	Player  *match.Player
	Created int64
}

func (a account) member() Member { return Member{a.player(), a.record.Created} }

func newestFirst(a, b Member) int {
	return cmp.Or(cmp.Compare(b.Created, a.Created), cmp.Compare(b.Player.ID, a.Player.ID))
}

// Search returns the player whose id is the query, or else those whose names hold
// it, the newest first. It returns up to limit of those that follow after, which may
// be nil. Names have no index, so it reads every player.
func (r *Registry) Search(ctx context.Context, query string, after *Member, limit int) (found []Member, err error) {
	if a, err := r.read(ctx, strings.ToLower(strings.TrimSpace(query))); !errors.Is(err, ErrNoSuchPlayer) {
		return []Member{a.member()}, err
	}
	holdsQuery := func(name string) bool { return strings.Contains(name, query) }
	if folded := names.Fold(query); folded != "" {
		holdsQuery = func(name string) bool { return strings.Contains(names.Fold(name), folded) }
	}
	for last := playerKey(""); ; {
		claims, err := r.reader.ClaimsAfter(ctx, last, scanSize)
		if err != nil || len(claims) == 0 {
			return found, err
		}
		for _, claim := range claims {
			a, err := decode(claim)
			if errors.Is(err, store.ErrDamaged) {
				r.reader.ReportDamage("", err)
			} else if holdsQuery(a.record.Name) && (after == nil || newestFirst(*after, a.member()) < 0) {
				found = append(found, a.member())
			}
		}
		slices.SortFunc(found, newestFirst)
		found = found[:min(len(found), limit)]
		last = claims[len(claims)-1].Key
	}
}
