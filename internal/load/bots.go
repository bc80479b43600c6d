package load

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
	"google.golang.org/grpc"

	"github.com/tictactoe/tictactoe/engine"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
)

// BotsConfig configures Bots.
type BotsConfig struct {
	// Bots is the number of bots, which must be even. Each bot has its own connection and Play stream, and always plays
	// the same opponent.
	Bots int
	// Games is the number of concurrent games. Every game fills the board and ends in a draw. Then a new one starts.
	Games int
	Size  int
	// Dial opens the nth connection.
	Dial func(n int) (*grpc.ClientConn, error)
}

// Bots generates load with players that use the Play stream. During Run, they respond to every turn immediately.
type Bots struct {
	config BotsConfig
	// script lists the moves that are played in every game.
	script []engine.Cell
	conns  []*grpc.ClientConn
	// ctx is canceled when any bot fails.
	ctx              context.Context
	stop             context.CancelFunc
	playing          *errgroup.Group
	rateLimitedCalls atomic.Int64
	// paused is locked between runs, which blocks the bots in nextMove.
	paused sync.RWMutex

	mu sync.Mutex
	// sent maps a game ID to the time at which the game's latest move was sent in the current run.
	sent      map[string]time.Time
	latencies []time.Duration
	moves     int
}

// NewBots signs up the bots and starts their games.
func NewBots(ctx context.Context, config BotsConfig) (_ *Bots, err error) {
	b := &Bots{config: config, script: drawnGame(config.Size), sent: map[string]time.Time{}}
	b.paused.Lock()
	ctx, b.stop = context.WithCancel(ctx)
	b.playing, b.ctx = errgroup.WithContext(ctx)
	defer func() {
		if err != nil {
			b.Close(ctx)
		}
	}()
	clients := make([]*client, config.Bots)
	for i := range clients {
		if clients[i], err = b.signUp(i); err != nil {
			return nil, err
		}
	}
	// The first games have openings of different lengths, so that they do not all end at the same time.
	var group errgroup.Group
	group.SetLimit(64)
	for i := range config.Games {
		x := 2 * i % config.Bots
		group.Go(func() error { return b.startGame(clients[x], clients[x+1], b.script[:i%len(b.script)]) })
	}
	for i, c := range clients {
		b.playing.Go(func() error { return b.play(c, clients[i^1]) })
	}
	return b, group.Wait()
}

func (b *Bots) signUp(n int) (*client, error) {
	conn, err := b.config.Dial(n)
	if err != nil {
		return nil, err
	}
	b.conns = append(b.conns, conn)
	c := newClient(conn)
	return c, c.signUp(b.ctx, "")
}

func (b *Bots) startGame(x, o *client, opening []engine.Cell) error {
	req := &pb.CreateGameRequest{Rules: &pb.Rules{Size: new(int32(b.config.Size))}}
	for _, cell := range opening {
		req.Opening = append(req.Opening, &pb.Cell{Row: new(int32(cell.Row)), Col: new(int32(cell.Col))})
	}
	created, err := retryRateLimited(x.authorize(b.ctx), &b.rateLimitedCalls, x.rpc.CreateGame, req)
	if err != nil {
		return err
	}
	join := &pb.JoinGameRequest{GameId: created.GetGame().GetId()}
	_, err = retryRateLimited(o.authorize(b.ctx), &b.rateLimitedCalls, o.rpc.JoinGame, join)
	return err
}

// play runs one bot until an error occurs. When a game ends, the bot that played X starts the next game.
func (b *Bots) play(c, opponent *client) error {
	stream, err := c.rpc.Play(c.authorize(b.ctx))
	for err == nil {
		var resp *pb.PlayResponse
		if resp, err = stream.Recv(); err != nil {
			break
		}
		switch event := resp.GetEvent().(type) {
		case *pb.PlayResponse_Turn:
			if err = b.recordMove(event.Turn.GetGame()); err == nil {
				err = stream.Send(b.nextMove(event.Turn))
			}
		case *pb.PlayResponse_Outcome:
			if event.Outcome.GetMark() == pb.Mark_MARK_X {
				err = b.recordMove(event.Outcome.GetGame())
				b.playing.Go(func() error { return b.startGame(c, opponent, nil) })
			}
		case *pb.PlayResponse_Refusal:
			err = fmt.Errorf("the server rejected a move: %v", event.Refusal)
		}
	}
	return err
}

// recordMove records the latency of the game's latest move, counts the move and verifies the game's state.
func (b *Bots) recordMove(game *pb.Game) error {
	n := int(game.GetMoveCount())
	if n == int(game.GetOpeningMoveCount()) {
		return nil
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.moves++
	if sent, inThisRun := b.sent[game.GetId()]; inThisRun {
		b.latencies = append(b.latencies, time.Since(sent))
	}
	return checkState(game, b.script, n)
}

// nextMove blocks until a run is in progress, and then returns the move to play in the given turn.
func (b *Bots) nextMove(turn *pb.Turn) *pb.PlayRequest {
	b.paused.RLock()
	defer b.paused.RUnlock()
	id, cell := turn.GetGame().GetId(), b.script[turn.GetMoveNumber()-1]
	b.mu.Lock()
	defer b.mu.Unlock()
	b.sent[id] = time.Now()
	move := &pb.MoveRequest{
		GameId: id, Row: new(int32(cell.Row)), Col: new(int32(cell.Col)), MoveNumber: turn.GetMoveNumber(),
	}
	return &pb.PlayRequest{Action: &pb.PlayRequest_Move{Move: move}}
}

// settleTime is long enough for a server to finish processing the moves that are in flight.
const settleTime = 300 * time.Millisecond

// Run plays for the duration d. It then waits for the server to finish the moves in flight, so that they do not affect
// the next run. Games stay open and resume in the next call to Run.
func (b *Bots) Run(_ context.Context, d time.Duration) (Result, error) {
	began := time.Now()
	b.paused.Unlock()
	select {
	case <-time.After(d):
	case <-b.ctx.Done():
	}
	b.paused.Lock()
	took := time.Since(began)
	time.Sleep(settleTime)

	b.mu.Lock()
	defer b.mu.Unlock()
	r := summarize(b.moves, took, b.latencies)
	r.RateLimited = b.rateLimitedCalls.Load()
	b.moves, b.latencies = 0, nil
	clear(b.sent)
	return r, context.Cause(b.ctx)
}

// Close stops the bots. Their games are left to time out.
func (b *Bots) Close(context.Context) {
	b.stop()
	b.paused.Unlock()
	_ = b.playing.Wait() // The cancellation makes every bot return an error.
	for _, conn := range b.conns {
		_ = conn.Close()
	}
}
