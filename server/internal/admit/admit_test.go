package admit

import (
	"errors"
	"io"
	"log/slog"
	"net"
	"net/netip"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
	"github.com/tictactoe/tictactoe/server/limits"
)

func TestRateLimiter(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRateLimiter[int]("things", 2, 3)
		if err := errors.Join(r.Take(0), r.Take(0), r.Check(0), r.Take(0), r.Take(1)); err != nil {
			t.Fatalf("within the burst: %v", err)
		}
		e, rejected := errors.AsType[*Error](r.Take(0))
		if !rejected || r.Check(0) == nil {
			t.Fatal("after the burst: got no error from Take or Check, want a rate limit error")
		}
		time.Sleep(e.RetryAfter)
		if r.Take(0) != nil || r.Take(0) == nil {
			t.Errorf("after waiting %v: want exactly one more call to be allowed", e.RetryAfter)
		}
		for caller := range 2 * maxTrackedCallers {
			_ = r.Take(caller)
		}
		if r.buckets.Len() != maxTrackedCallers {
			t.Errorf("got %d buckets, want %d", r.buckets.Len(), maxTrackedCallers)
		}
	})
}

// The default limits must allow a whole class to sign up at once, and a bot to sustain 1,000 moves per second in 3×3
// games. With one CreateGame and one Watch for every four moves, the bot makes 1,500 calls per second.
func TestDefaultLimitsAllowHeavyUse(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		limits := NewLimits(limits.Limits{}, false)
		for range 2 * 200 {
			if err := errors.Join(limits.SignUps.Take(Address{}), limits.AnonymousCalls.Take(Address{})); err != nil {
				t.Fatal(err)
			}
		}
		for range 60 {
			for range 1500 {
				if err := limits.PlayerCalls.Take("bot"); err != nil {
					t.Fatal(err)
				}
			}
			time.Sleep(time.Second)
		}
	})
}

func TestQuota(t *testing.T) {
	q := newQuota[string]("things", 2, 3)
	for i, want := range []bool{true, true, false, true, false} {
		if err := q.Take([]string{"a", "a", "a", "b", "c"}[i]); (err == nil) != want {
			t.Errorf("Take %d: got error %v, want success = %v", i, err, want)
		}
	}
	q.Return("b")
	if q.Take("c") != nil || len(q.held) != 2 {
		t.Errorf("after Return and another Take: got holders %v, want a and c", q.held)
	}
}

var proxies = Proxies{netip.MustParsePrefix("127.0.0.0/8")}

func TestOrigin(t *testing.T) {
	for _, tt := range []struct{ peer, header, want string }{
		{"192.0.2.1", "198.51.100.1", "192.0.2.1"},
		{"127.0.0.1", "", "127.0.0.1"},
		{"::ffff:127.0.0.1", "198.51.100.1, 192.0.2.1", "192.0.2.1"},
		{"127.0.0.1", "198.51.100.1,192.0.2.1:80, 127.0.0.2", "192.0.2.1"},
		{"127.0.0.1", "192.0.2.1, unknown", "127.0.0.1"},
		{"127.0.0.1", "2001:db8::1:2", "2001:db8::"},
	} {
		got := netip.Addr(proxies.Origin(netip.MustParseAddr(tt.peer), []string{tt.header}))
		if got.String() != tt.want {
			t.Errorf("Origin(%s, %q): got %v, want %s", tt.peer, tt.header, got, tt.want)
		}
	}
}

func FuzzOrigin(f *testing.F) {
	f.Add("127.0.0.1, [::1]:80,,fe80::1%eth0")
	f.Fuzz(func(t *testing.T, forged string) {
		caller := netip.MustParseAddr("192.0.2.1")
		direct := proxies.Origin(caller, []string{forged})
		proxied := proxies.Origin(netip.MustParseAddr("127.0.0.1"), []string{forged, caller.String()})
		if direct != Address(caller) || proxied != Address(caller) {
			t.Errorf("forged header %q: got %v directly and %v by proxy, want %v", forged, direct, proxied, caller)
		}
	})
}

func TestConnLimiter(t *testing.T) {
	bare, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	limiter := &ConnLimiter{
		Quota:       newQuota[Address]("connections", 1, unlimited),
		LimitLogger: NewLimitLogger(slog.New(slog.DiscardHandler)),
	}
	l, admitted := limiter.Limit(bare), make(chan net.Conn)
	defer l.Close()
	go func() {
		for conn, err := l.Accept(); err == nil; conn, err = l.Accept() {
			admitted <- conn
		}
	}()
	dial := func() net.Conn {
		conn, err := net.Dial("tcp", l.Addr().String())
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = conn.Close() })
		must.NoError(t, conn.SetDeadline(time.Now().Add(wait.Timeout)))
		return conn
	}
	dial()
	first := wait.Receive(t, "the first connection", admitted)
	if _, err := dial().Read(make([]byte, 1)); !errors.Is(err, io.EOF) {
		t.Errorf("reading a connection over the quota: got %v, want EOF", err)
	}
	_ = first.Close()
	time.Sleep(recountInterval)
	dial()
	_ = wait.Receive(t, "a connection within the quota", admitted).Close()
}

func TestFailedLookupsDoNotCountAsAnonymousCalls(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log strings.Builder
		g := NewGate(Config{
			Limits:      NewLimits(limits.Limits{}, false),
			LimitLogger: NewLimitLogger(slog.New(slog.NewTextHandler(&log, nil))),
		})
		call := func(unknownID bool) (*Call, error) {
			c := &Call{}
			err := g.Admit(t.Context(), c, Rule{Token: TokenOptional})
			g.EndCall(c, unknownID && err == nil)
			return c, err
		}
		for i := range 10_000 {
			if c, err := call(true); err != nil || c.SerializeLookups != (i >= 300) {
				t.Fatalf("failed lookup %d: got %+v, %v, want SerializeLookups = %v and no error", i, c, err, i >= 300)
			}
		}
		for i := range 3001 {
			if _, err := call(false); (err == nil) != (i < 3000) {
				t.Fatalf("call %d: got error %v, want success = %v", i, err, i < 3000)
			}
		}
		time.Sleep(limitLogInterval)
		for range 61 {
			_, _ = call(true)
		}
		if lines := strings.Split(log.String(), "\n"); len(lines) != 3 || !strings.Contains(lines[1], "times=9700") {
			t.Errorf("got this log, want two lines with times=9700 in the second:\n%s", &log)
		}
	})
}

func TestConnectionQuotaReservesFileDescriptors(t *testing.T) {
	for descriptors, want := range map[int][2]int{
		1 << 20: {2000, 10_000}, 4096: {2000, 4032}, 256: {168, 192}, 64: {28, 32},
	} {
		if q := connectionQuota(2000, 10_000, descriptors); [2]int{q.perCaller, q.total} != want {
			t.Errorf("with %d descriptors: got %d each and %d in total, want %v",
				descriptors, q.perCaller, q.total, want)
		}
	}
}
