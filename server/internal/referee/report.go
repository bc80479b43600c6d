package referee

import (
	"context"
	"encoding/json"
	"strings"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

const reportKind = "tournament report"

// A Report tells a tournament how one of its games has ended. It is a claim, made in
// the write that ends the game, so none is lost. Whoever records it releases its Key.
type Report struct {
	Tournament, Game match.ID
	Outcome          match.Outcome
	// Claim is as it was read.
	Claim store.Claim
}

// Key returns the key that the report claims.
func (r Report) Key() store.Key {
	return store.Key{Kind: reportKind, Name: []byte(r.Tournament + "/" + r.Game)}
}

func (r Report) claim() store.Claim {
	claim := store.ClaimOf(r.Key(), r.Outcome)
	claim.Game = r.Game
	return claim
}

// Reports returns some of the reports that wait for a tournament.
func (r *Referee) Reports(ctx context.Context, tournament match.ID, limit int) (reports []Report, err error) {
	prefix := string(tournament) + "/"
	claims, err := r.config.Reader.ClaimsUnder(ctx, reportKind, prefix, "", limit)
	for _, c := range claims {
		report := Report{Tournament: tournament, Game: match.ID(c.Name[len(prefix):]), Claim: c}
		_ = json.Unmarshal([]byte(c.Value), &report.Outcome) // A damaged report leaves the outcome undecided.
		reports = append(reports, report)
	}
	return reports, err
}

// Reported returns the tournaments for which reports wait.
func (r *Referee) Reported(ctx context.Context) (tournaments []match.ID, err error) {
	for after := ""; ; {
		claims, err := r.config.Reader.ClaimsUnder(ctx, reportKind, "", after, 1)
		if len(claims) == 0 {
			return tournaments, err
		}
		id, _, _ := strings.Cut(string(claims[0].Name), "/")
		tournaments = append(tournaments, match.ID(id))
		after = id + "/\xff" // This comes after all its games.
	}
}
