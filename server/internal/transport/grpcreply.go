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

// These estimate what gRPC keeps for a queued reply besides its bytes. A unary reply keeps its whole stream.
const messageOverhead, unaryOverhead = 256, 3 << 10

// A queuedReply is an encoded reply, and the room that it holds until it is sent.
//
// gRPC queues a reply and returns, however long the client takes to read it. The only sign that a reply
// has left the queue is that its buffers are freed. So a queuedReply is also an empty buffer, which goes
// behind its data. The tests of unread replies fail if gRPC stops behaving this way.
type queuedReply struct {
	mem.SliceBuffer
	data []byte
	// call is the context of the reply's call.
	call   context.Context
	room   *admit.Reservation
	ticket admit.Ticket

	// refs and frees count the calls of Ref and Free.
	refs, frees atomic.Int32
	released    atomic.Bool
}

// Ref implements mem.Buffer. gRPC takes one reference to queue the reply, and another to begin writing it.
func (r *queuedReply) Ref() { r.refs.Add(1) }

// Free implements mem.Buffer.
func (r *queuedReply) Free() {
	frees, refs := r.frees.Add(1), r.refs.Load()
	// If a call is canceled just as its reply is queued, gRPC drops the reply and never frees it.
	dropped := refs == 1 && r.call.Err() != nil
	if (frees > refs || dropped) && !r.released.Swap(true) {
		admit.VisitOf(r.call).Outbox.Sent(r.ticket)
		r.room.Release()
	}
}

// replyCodec is gRPC's codec for protobuf, except that each reply that it encodes is a queuedReply.
type replyCodec struct{ encoding.CodecV2 }

func (replyCodec) Marshal(message any) (mem.BufferSlice, error) {
	reply := message.(*queuedReply)
	visit := admit.VisitOf(reply.call)
	reply.ticket = visit.Outbox.Queued(visit.From)
	return mem.BufferSlice{mem.SliceBuffer(reply.data), reply}, nil
}

// queueReply encodes a reply, and waits until there is room for it, unless the call has reserved that already.
func queueReply(ctx context.Context, message any, overhead int, room *admit.Reservation) (*queuedReply, error) {
	data, err := encode(message.(proto.Message))
	if err != nil {
		return nil, err
	}
	visit := admit.VisitOf(ctx)
	if room != nil {
		room.Shrink(len(data) + overhead)
	} else if room, err = visit.Outbox.Reserve(ctx, visit.From, len(data)+overhead); err != nil {
		return nil, err
	}
	return &queuedReply{data: data, call: ctx, room: room}, nil
}

// encode does not use gRPC's buffer pool, which would round a long game's reply up to 1 MiB.
func encode(message proto.Message) ([]byte, error) {
	if shared, ok := message.(*rpc.SharedMessage); ok {
		return shared.Binary()
	}
	return proto.Marshal(message)
}

// outboxes gives each gRPC connection an outbox. A handshake is where a server meets a connection, and
// its AuthInfo is what the connection's calls can see.
type outboxes struct {
	credentials.TransportCredentials
	backlog *admit.Backlog
}

type outboxInfo struct {
	credentials.AuthInfo
	outbox *admit.Outbox
}

func (o outboxes) ServerHandshake(raw net.Conn) (net.Conn, credentials.AuthInfo, error) {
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

// An outboxConn closes its outbox with itself, because gRPC drops a closed connection's replies without freeing them.
type outboxConn struct {
	net.Conn
	outbox *admit.Outbox
}

func (c outboxConn) Close() error {
	c.outbox.Close()
	return c.Conn.Close()
}

// reset closes a connection, and discards what the system has yet to send on it.
func reset(conn net.Conn) {
	if tcp, ok := conn.(*net.TCPConn); ok {
		_ = tcp.SetLinger(0) // This and Close fail only if it is closed already.
	}
	_ = conn.Close()
}
