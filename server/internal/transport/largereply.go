package transport

import (
	"context"

	"google.golang.org/protobuf/proto"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/server/internal/admit"
)

// largeReplyBytes is about the most memory that a unary reply takes, as a message and encoded.
const largeReplyBytes = 1 << 20

// hasLargeReply reports whether the reply to a unary request can be much larger than one snapshot of a game.
func hasLargeReply(req any) bool {
	switch req := req.(type) {
	case *pb.GetStatusRequest:
		return req.GetIncludeMoves()
	case *pb.ListGamesRequest, *pb.FindGamesRequest, *pb.FindPlayersRequest, *pb.ListTournamentsRequest:
		return true
	case *pb.CreateTournamentRequest, interface{ GetTournamentId() string }:
		return true
	default:
		return false
	}
}

// reserveIfLarge waits for room for a large reply before it is built, since many calls could otherwise
// build theirs at once. The room is in the call's visit, until it is taken or the call releases it.
func reserveIfLarge(ctx context.Context, req any) error {
	if !hasLargeReply(req) {
		return nil
	}
	visit := admit.VisitOf(ctx)
	room, err := visit.Outbox.ReserveAhead(ctx, visit.From, largeReplyBytes)
	if err == nil {
		visit.Reservation = room
	}
	return err
}

// shrinkToFit gives back what a reply over HTTP does not need of its reservation. Its handler keeps the
// message as well as its encoding until the client has read it.
func shrinkToFit(ctx context.Context, reply proto.Message) {
	const bytesInMemoryForEachByte = 10
	if room := admit.VisitOf(ctx).Reservation; room != nil {
		room.Shrink(bytesInMemoryForEachByte * proto.Size(reply))
	}
}
