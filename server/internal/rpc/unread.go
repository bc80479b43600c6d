package rpc

import (
	"context"
	"runtime"
	"sync"

	"google.golang.org/grpc"
	"google.golang.org/grpc/mem"
	"google.golang.org/protobuf/proto"
)

// streamKiB is about what a transport keeps for a call, besides its reply.
const streamKiB = 4

// Owe counts a reply against its caller until paid is called. A handler is done
// long before its reply has gone, so a caller who never reads could otherwise
// fill the server's memory with them.
func (g *Gate) Owe(ctx context.Context, reply proto.Message) (paid func()) {
	from, kib := visitOf(ctx).from, streamKiB+proto.Size(reply)>>10
	g.Limits.Unread.Add(from, kib)
	return sync.OnceFunc(func() { g.Limits.Unread.Add(from, -kib) })
}

// UnaryOwed is Unary for a gRPC server that has a Codec, which does the paying.
func (g *Gate) UnaryOwed(ctx context.Context, req any, info *grpc.UnaryServerInfo, handle grpc.UnaryHandler) (any, error) {
	resp, err := g.Unary(ctx, req, info, handle)
	if err != nil || g.Limits.Unread == nil {
		return resp, err
	}
	return owed{resp, g.Owe(ctx, resp.(proto.Message))}, nil
}

type owed struct {
	reply any
	paid  func()
}

// encode returns the reply in a buffer that pays when gRPC is done with it.
func (o owed) encode(c *Codec) (mem.BufferSlice, error) {
	encoded, err := c.Marshal(o.reply)
	defer encoded.Free()
	if err != nil {
		o.paid()
		return nil, err
	}
	size := encoded.Len()
	data := make([]byte, size, max(size, 1<<10+1)) // gRPC does not track a smaller one.
	encoded.CopyTo(data)
	runtime.AddCleanup(&data[:1][0], func(paid func()) { paid() }, o.paid) // for what a closed connection drops unfreed
	return mem.BufferSlice{mem.NewBuffer(&data, payingPool{paid: o.paid})}, nil
}

type payingPool struct {
	mem.NopBufferPool
	paid func()
}

func (p payingPool) Put(*[]byte) { p.paid() }
