package client

import (
	"strings"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/peer"
	"google.golang.org/grpc/status"
)

// An attempt records the peer and the metadata of one attempt at a call. They show whether the answer came from a gRPC
// server, from something else such as a proxy, or from nowhere.
type attempt struct {
	peer            peer.Peer
	header, trailer metadata.MD
}

// options returns the call options that make gRPC fill in the attempt when the call ends.
func (a *attempt) options() []grpc.CallOption {
	return []grpc.CallOption{grpc.Peer(&a.peer), grpc.Header(&a.header), grpc.Trailer(&a.trailer)}
}

// failure returns the error to use for a failed attempt, and records whether the attempt reached a server.
//
// A proxy that cannot reach its backend answers with an HTTP error page, such as a 404. gRPC converts that to a
// status code as if the server had rejected the call, and quotes the page in the message. The two cases can be told
// apart because only a real gRPC response has metadata.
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
		// An unrelated web server at a wrong address causes these codes too, so do not set c.reached.
		return status.Error(codes.Unavailable, summary)
	default:
		c.reached.Store(true)
		return status.Error(s.Code(), summary)
	}
}
