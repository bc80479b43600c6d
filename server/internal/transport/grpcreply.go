package transport

import (
	"context"
	"net"
	"sync/atomic"

	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/encoding"
	"google.golang.org/grpc/mem"
	"google.golang.org/grpc/peer"
	"google.golang.org/protobuf/proto"

	"github.com/tictactoe/tictactoe/server/internal/admit"
	"github.com/tictactoe/tictactoe/server/internal/rpc"
)

// Estimates of the memory that gRPC holds for a queued reply, in addition to the encoded bytes. A unary reply keeps its
// whole stream in memory.
const messageOverhead, unaryOverhead = 256, 3 << 10

// A queuedReply is an encoded reply, together with the buffer space that it holds until it is sent.
//
// gRPC queues a reply and returns without waiting for the client to read it. The only sign that a reply has left the
// queue is that gRPC frees its buffers. A queuedReply therefore also acts as an empty mem.Buffer, which is placed after
// the reply's data. The tests of unread replies fail if gRPC stops behaving this way.
type queuedReply struct {
	mem.SliceBuffer
	data []byte
	// ctx is the context of the reply's call.
	ctx         context.Context
	reservation *admit.Reservation
	ticket      admit.Ticket

	// refs and frees count the calls to Ref and Free. A buffer starts with one reference, so gRPC has finished with it
	// when frees exceeds refs.
	refs, frees atomic.Int32
	released    atomic.Bool
}

// Ref implements mem.Buffer. gRPC takes one reference to queue the reply, and another to begin writing it.
func (r *queuedReply) Ref() { r.refs.Add(1) }

// Free implements mem.Buffer.
func (r *queuedReply) Free() {
	frees, refs := r.frees.Add(1), r.refs.Load()
	// If a call is canceled just as its reply is queued, gRPC drops the reply and never frees it.
	dropped := refs == 1 && r.ctx.Err() != nil
	if (frees > refs || dropped) && !r.released.Swap(true) {
		admit.CallOf(r.ctx).Outbox.MarkSent(r.ticket)
		r.reservation.Release()
	}
}

// replyCodec wraps gRPC's protobuf codec. Its Marshal takes a *queuedReply, which is already encoded.
type replyCodec struct{ encoding.CodecV2 }

func (replyCodec) Marshal(message any) (mem.BufferSlice, error) {
	reply := message.(*queuedReply)
	call := admit.CallOf(reply.ctx)
	reply.ticket = call.Outbox.MarkQueued(call.From)
	return mem.BufferSlice{mem.SliceBuffer(reply.data), reply}, nil
}

// queueReply encodes a reply and reserves buffer space for it, waiting if necessary. If the call already has a
// reservation, queueReply shrinks that one to fit instead.
func queueReply(
	ctx context.Context, message any, overhead int, reservation *admit.Reservation,
) (*queuedReply, error) {
	data, err := encode(message.(proto.Message))
	if err != nil {
		return nil, err
	}
	call := admit.CallOf(ctx)
	if reservation != nil {
		reservation.Shrink(len(data) + overhead)
	} else if reservation, err = call.Outbox.Reserve(ctx, call.From, len(data)+overhead); err != nil {
		return nil, err
	}
	return &queuedReply{data: data, ctx: ctx, reservation: reservation}, nil
}

// encode marshals a message. It avoids gRPC's buffer pool, which would round a long game's reply up to 1 MiB.
func encode(message proto.Message) ([]byte, error) {
	if shared, ok := message.(*rpc.SharedMessage); ok {
		return shared.Binary()
	}
	return proto.Marshal(message)
}

// outboxCredentials creates an outbox for each gRPC connection. It wraps the transport credentials because the
// handshake is where a server has access to the connection, and the resulting AuthInfo is visible to its calls.
type outboxCredentials struct {
	credentials.TransportCredentials
	backlog *admit.Backlog
}

type outboxInfo struct {
	credentials.AuthInfo
	outbox *admit.Outbox
}

func (o outboxCredentials) ServerHandshake(raw net.Conn) (net.Conn, credentials.AuthInfo, error) {
	conn, info, err := o.TransportCredentials.ServerHandshake(raw)
	if err != nil {
		return nil, nil, err
	}
	outbox := o.backlog.Open(func() { reset(raw) })
	return outboxConn{conn, outbox}, outboxInfo{info, outbox}, nil
}

func grpcOutbox(ctx context.Context) *admit.Outbox {
	p, _ := peer.FromContext(ctx)
	return p.AuthInfo.(outboxInfo).outbox
}

// An outboxConn closes its outbox when it is closed. This is necessary because gRPC drops the replies of a closed
// connection without freeing them.
type outboxConn struct {
	net.Conn
	outbox *admit.Outbox
}

func (c outboxConn) Close() error {
	c.outbox.Close()
	return c.Conn.Close()
}

// reset closes a connection with a TCP reset, which discards any data that the kernel has not sent yet.
func reset(conn net.Conn) {
	if tcp, ok := conn.(*net.TCPConn); ok {
		_ = tcp.SetLinger(0) // SetLinger and Close fail only if the connection is already closed.
	}
	_ = conn.Close()
}
