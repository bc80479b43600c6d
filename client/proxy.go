package client

import (
	"strings"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/peer"
	"google.golang.org/grpc/status"
)

// An attempt is what one try at a call has shown of who is at the other end.
type attempt struct {
	peer            peer.Peer
	header, trailer metadata.MD
}

// options has gRPC fill the attempt in as the call ends.
func (a *attempt) options() []grpc.CallOption {
	return []grpc.CallOption{grpc.Peer(&a.peer), grpc.Header(&a.header), grpc.Trailer(&a.trailer)}
}

// failure returns what to make of an attempt's error, and notes whether it reached anyone.
//
// A proxy whose server is away answers with a page, such as its 404. gRPC gives that a
// code as if the server had refused, and quotes it. Only gRPC's own answers have metadata.
func (a *attempt) failure(c *Client, err error) error {
	if a.peer.Addr == nil {
		return err
	} else if len(a.header)+len(a.trailer) > 0 {
		c.reached.Store(true)
		return err
	}
	s := status.Convert(err)
	summary, _, _ := strings.Cut(s.Message(), "\n")
	summary, _, _ = strings.Cut(summary, "; ")
	switch s.Code() {
	case codes.Unimplemented, codes.Unknown, codes.PermissionDenied, codes.Unauthenticated:
		return status.Error(codes.Unavailable, summary) // A wrong address looks the same.
	default:
		c.reached.Store(true)
		return status.Error(s.Code(), summary)
	}
}
