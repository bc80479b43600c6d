package main

import (
	"context"
	"database/sql"
	"fmt"
	"path/filepath"
	"time"

	"golang.org/x/sync/errgroup"
	"google.golang.org/grpc/metadata"
	_ "modernc.org/sqlite" // Registers the driver.

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

// signUp creates a player, and returns a client and a context that carries the player's token.
func (b *bench) signUp(p *process) (pb.TicTacToeClient, context.Context) {
	c := pb.NewTicTacToeClient(must(p.dial()))
	token := must(c.CreatePlayer(b.ctx, &pb.CreatePlayerRequest{Name: "bench"})).GetToken()
	return c, metadata.AppendToOutgoingContext(b.ctx, "authorization", "Bearer "+token)
}

// createGames creates n open games, each with a watcher, over 100 connections.
func (b *bench) createGames(p *process, n int) {
	var group errgroup.Group
	for range 100 {
		c, ctx := b.signUp(p)
		group.Go(func() (err error) {
			for i := 0; i < n/100 && err == nil; i++ {
				var created *pb.CreateGameResponse
				if created, err = c.CreateGame(ctx, &pb.CreateGameRequest{Listed: true}); err == nil {
					_, err = c.Watch(ctx, &pb.WatchRequest{GameId: created.GetGame().GetId()})
				}
			}
			return err
		})
	}
	check(group.Wait())
}

// multiply is the SQL that fills a database to one million finished games. It copies one real game under new IDs,
// and spreads the copies over 10,000 pairs of players.
const multiply = `
	PRAGMA synchronous = OFF; PRAGMA cache_size = -1000000;
	CREATE TEMP TABLE model AS SELECT * FROM events WHERE game = (SELECT min(seq) FROM games WHERE phase = 3);
	CREATE TEMP TABLE copies AS WITH RECURSIVE n (seq) AS (
		SELECT max(seq) + 1 FROM games UNION ALL SELECT seq + 1 FROM n WHERE seq < 1000000
	) SELECT seq, lower(hex(randomblob(8))) AS id FROM n;
	INSERT INTO games (seq, public_id, listed, x, o, phase, due_us)
		SELECT seq, substr(id, 1, 4) || '-' || substr(id, 5, 4) || '-' || substr(id, 9, 4) || '-' || substr(id, 13),
			seq % 2, printf('x%015d', seq % 10000), printf('o%015d', seq % 10000), 3, seq FROM copies;
	INSERT INTO events SELECT seq, version, kind, at_us, mark, cell_row, cell_col, detail, tag, charged_us
		FROM copies CROSS JOIN model`

func (b *bench) million() {
	full, empty := filepath.Join(b.dir, "full.db"), filepath.Join(b.dir, "empty.db")
	b.sample(b.standard("", b.server("--db", full)), time.Second)
	b.clear()
	db := must(sql.Open("sqlite", full))
	must(db.ExecContext(b.ctx, multiply))
	check(db.Close())

	for _, file := range []string{full, empty} {
		var starts, lists []time.Duration
		for range 9 {
			p := b.server("--db", file)
			c, ctx := b.signUp(p)
			began := time.Now()
			for filter := range pb.ListGamesRequest_Filter(4) {
				must(c.ListGames(ctx, &pb.ListGamesRequest{Filter: filter + 1}))
			}
			lists = append(lists, time.Since(began))
			starts = append(starts, p.startUp)
			b.clear()
		}
		fmt.Printf("  %-24s starts in %v, and answers the four lists in %v\n",
			filepath.Base(file), median(starts).Round(100*time.Microsecond), median(lists).Round(10*time.Microsecond))
	}
	b.againstStandard(b.standard("a million stored", b.server("--db", full)))
}
