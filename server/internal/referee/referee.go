// Package referee runs games. It has the one path by which they change, and it
// keeps their watchers, their deadlines, the lobby and the computer's turns.
//
// The log in the store is the truth. Memory is a cache of it that is advanced
// only after a commit, so nobody sees what a crash could undo.
package referee

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// The refusals that packages match and engine have no word for.
var (
	ErrGameNotFound   = errors.New("no game has this id")
	ErrUnknownVersion = errors.New("the game has not reached that version")
	ErrStopping       = errors.New("the server is stopping")
)

// Config is what a Referee needs.
type Config struct {
	Store  store.Reader
	Writer *store.Batcher
	Log    *slog.Logger
	// Retention, unless zero, is how long finished games are kept.
	Retention time.Duration
	// OnHealth is told when the store goes away and when it is back.
	OnHealth func(healthy bool)
}

// A Referee runs all the games of a server.
type Referee struct {
	store     store.Reader
	shared    store.Shared // nil unless other servers write to the store
	writer    *store.Batcher
	log       *slog.Logger
	retention time.Duration
	rooms     *rooms
	uptime    *uptime
	lobby     *lobby
	computer  *computer
	stopping  chan struct{}
}

// New returns a referee, which takes calls at once. Clocks, the lobby and the
// computer wait for Run.
func New(c Config) *Referee {
	r := &Referee{
		store:     c.Store,
		writer:    c.Writer,
		log:       c.Log,
		retention: c.Retention,
		rooms:     newRooms(),
		uptime:    &uptime{since: time.Now(), log: c.Log, onHealth: c.OnHealth},
		stopping:  make(chan struct{}),
	}
	r.shared, _ = c.Store.(store.Shared)
	r.lobby, r.computer = newLobby(r), newComputer(r)
	return r
}

// Run does the work that no call asks for, until ctx ends. From then on
// whoever waits in a Watcher or in FindMatch gets ErrStopping.
func (r *Referee) Run(ctx context.Context) {
	var wg sync.WaitGroup
	wg.Go(func() { r.keepTime(ctx) })
	wg.Go(func() { r.lobby.run(ctx) })
	wg.Go(func() { r.computer.run(ctx) })
	if r.retention > 0 {
		wg.Go(func() { r.purge(ctx) })
	}
	if r.shared != nil {
		wg.Go(func() { r.overhear(ctx) })
	}
	<-ctx.Done()
	close(r.stopping)
	wg.Wait()
}

// Get returns a game with every change acknowledged so far.
func (r *Referee) Get(ctx context.Context, id match.ID) (*match.Match, error) {
	rm := r.rooms.enter(id)
	defer r.rooms.leave(rm)
	return r.latest(ctx, rm, r.horizon())
}

// List returns a page of games, and the cursor of the next page or zero.
func (r *Referee) List(ctx context.Context, q store.Query) (page []store.Entry, next int64, err error) {
	size := q.Limit
	q.Limit++ // to learn whether more follow
	if page, err = r.store.List(ctx, q); len(page) > size {
		page, next = page[:size], page[size-1].Cursor
	}
	return page, next, r.uptime.observe(err)
}

// CountUnfinished counts the games of a player that have not ended.
func (r *Referee) CountUnfinished(ctx context.Context, p *match.Player) (int, error) {
	n, err := r.store.CountUnfinished(ctx, p.ID)
	return n, r.uptime.observe(err)
}

// every calls f at each interval until ctx ends.
func every(ctx context.Context, interval time.Duration, f func()) {
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			f()
		case <-ctx.Done():
			return
		}
	}
}
