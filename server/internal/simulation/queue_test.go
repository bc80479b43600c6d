package simulation

import (
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

// wantRules advances the time by d, and checks the rules that other players than except are waiting for.
func (s *server) wantRules(d time.Duration, except string, want ...match.Rules) {
	s.Helper()
	time.Sleep(d)
	must.Equal(s, "the wanted rules", must.Do(s.Lobby.WantedRules(s.Context(), except))(s), want)
}

func TestWantedRulesCoverLiveServersAndAreReadOncePerSecond(t *testing.T) {
	t.Parallel()
	withTwoServers(t, func(a, b *server) {
		slow, fast := rules(time.Hour), rules(time.Minute)
		a.wantRules(0, "")
		b.findMatch(b.Context(), px, "", slow)
		time.Sleep(time.Millisecond)
		a.findMatch(a.Context(), po, "", fast)
		b.findMatch(b.Context(), px, "", slow)
		a.wantRules(998*time.Millisecond, po.ID)
		a.wantRules(time.Millisecond, "", slow, fast)
		a.wantRules(0, po.ID, slow)
		a.wantRules(0, px.ID, fast)
		b.crash()
		a.wantRules(leaseTimeout, "", fast)
	})
}

func TestWantedRulesAreLimitedToFiftyOfOtherPlayers(t *testing.T) {
	t.Parallel()
	withServer(t, func(s *server) {
		var all []match.Rules
		for i := range 51 {
			all = append(all, rules(time.Duration(i+1)*time.Minute))
			s.findMatch(s.Context(), px, "", all[i])
			time.Sleep(time.Millisecond)
		}
		s.findMatch(s.Context(), po, "", rules(time.Second))
		s.wantRules(0, "", all[:50]...)
		s.wantRules(0, px.ID, rules(time.Second))
	})
}
