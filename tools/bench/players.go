package main

import (
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"
	"google.golang.org/grpc/metadata"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

// players measures the admin search among 100,000 players. It uses PostgreSQL if -postgres is set.
func (b *bench) players() {
	const secret, workers, each = "bench", 100, 1000
	conn := must(b.serverOnChosenStore(noLimits, "--admin-secret", secret).dial())
	var group errgroup.Group
	for worker := range workers {
		group.Go(func() (err error) {
			for i := 0; i < each && err == nil; i++ {
				req := &pb.CreatePlayerRequest{Name: fmt.Sprint("Player ", worker*each+i)}
				_, err = pb.NewTicTacToeClient(conn).CreatePlayer(b.ctx, req)
			}
			return err
		})
	}
	check(group.Wait())

	admin, ctx := pb.NewAdminClient(conn), metadata.AppendToOutgoingContext(b.ctx, "authorization", "Bearer "+secret)
	for _, query := range []string{"", "99", "nobody"} {
		var times []time.Duration
		var found int
		for range 9 {
			began, req := time.Now(), &pb.FindPlayersRequest{Query: query, PageSize: 200}
			for found = 0; found < 1000; {
				page := must(admin.FindPlayers(ctx, req))
				found += len(page.GetAccounts())
				if req.PageToken = page.GetNextPageToken(); req.PageToken == "" {
					break
				}
			}
			times = append(times, time.Since(began))
		}
		fmt.Printf("  searching for %-8q lists %4d players in %v\n",
			query, found, median(times).Round(time.Millisecond))
	}
}
