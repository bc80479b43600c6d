package server_test

import (
	"crypto/rand"
	"regexp"
	"strings"
	"testing"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/server"
)

func TestSignUpsWithOneRetrySecretCreateOnePlayer(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		req := &pb.CreatePlayerRequest{Name: "Ada", RetrySecret: rand.Text()}
		replies := make([]*pb.CreatePlayerResponse, 16)
		results := f.concurrently(len(replies), func(i int) (err error) {
			replies[i], err = f.CreatePlayer(f.Context(), req)
			return err
		})
		must.Equal(f, "the results", results, map[string]int{"OK": len(replies)})
		f.restart()
		created := replies[0]
		for _, reply := range append(replies, must.Do(f.CreatePlayer(f.Context(), req))(f)) {
			must.Equal(f, "the reply to a retry", reply, created)
		}
		if token := created.GetToken(); !regexp.MustCompile(`^ttt_[A-Z2-7]{26}$`).MatchString(token) {
			f.Errorf("got token %q, want ttt_ and 26 Base32 characters", token)
		}
		must.Equal(f, "the token's owner", f.playerOf(f.withToken(created.GetToken())), created.GetPlayer())
		must.Equal(f, "the signups in the log", f.log.count("signed up", created.GetPlayer().GetId()), 1)
		for _, secret := range []string{req.GetRetrySecret(), created.GetToken()} {
			must.Equal(f, "the log lines with a secret", f.log.count(secret), 0)
			must.Equal(f, "the tables with a secret", testenv.TablesContaining(f, f.openDB(), secret), nil)
		}
	})
}

func TestRetrySecretCannotRestoreRevokedToken(t *testing.T) {
	onEachStore(t, func(f *fixture) {
		for _, deleted := range []bool{false, true} {
			req := &pb.CreatePlayerRequest{Name: "Ada", RetrySecret: rand.Text()}
			first := f.withToken(must.Do(f.CreatePlayer(f.Context(), req))(f).GetToken())
			if deleted {
				must.Do(f.DeletePlayer(first, &pb.DeletePlayerRequest{}))(f)
			} else {
				f.wantToken(f.replacementToken(first), "OK")
			}
			f.want(errOf(f.CreatePlayer(f.Context(), req)), invalidField+"retry_secret")
			f.wantToken(first, invalidToken)
		}
	})
}

func TestRetrySecretGivesDifferentTokenOnEachInstallation(t *testing.T) {
	t.Parallel()
	a, b := newFixture(t, server.Config{}), newFixture(t, server.Config{})
	req := &pb.CreatePlayerRequest{Name: "Ada", RetrySecret: rand.Text()}
	must.Do(b.CreatePlayer(b.Context(), req))(t)
	b.wantToken(b.withToken(must.Do(a.CreatePlayer(a.Context(), req))(t).GetToken()), invalidToken)
}

func TestRetrySecretLength(t *testing.T) {
	t.Parallel()
	f := newFixture(t, server.Config{})
	const invalid = invalidField + "retry_secret"
	for length, want := range map[int]string{21: invalid, 22: "OK", 64: "OK", 65: invalid} {
		req := &pb.CreatePlayerRequest{Name: "Ada", RetrySecret: strings.Repeat("é", length)}
		f.want(errOf(f.CreatePlayer(f.Context(), req)), want)
	}
}

func TestSignUpRetryIsNotLimitedLikeSignUp(t *testing.T) {
	t.Parallel()
	// The fixture uses two of the three signups. At this limit, the next one is allowed only after minutes.
	f := newFixture(t, server.Config{SignupCode: "open sesame", Limits: server.Limits{SignUps: 3}})
	req := &pb.CreatePlayerRequest{Name: "Ada", RetrySecret: rand.Text()}
	f.want(errOf(f.CreatePlayer(f.Context(), req)), "PermissionDenied INVALID_SIGNUP_CODE")
	req.SignupCode = f.config.SignupCode
	for range 2 {
		f.want(errOf(f.CreatePlayer(f.Context(), req)), "OK")
	}
	req.RetrySecret = rand.Text()
	f.want(errOf(f.CreatePlayer(f.Context(), req)), rateLimited)
}
