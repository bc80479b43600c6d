package rpc

import (
	"context"
	"math"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/server/internal/store"
)

// maxPairingsListed is the default and maximum page size. It keeps a page within admit.MaxPageBytes.
const maxPairingsListed = 500

// ListTournamentPairings implements pb.TournamentsServer.
func (s *Service) ListTournamentPairings(
	ctx context.Context, req *pb.ListTournamentPairingsRequest,
) (*pb.ListTournamentPairingsResponse, error) {
	id, err := s.TournamentID(ctx, req.GetTournamentId())
	if err != nil {
		return nil, err
	}
	page, err := readPaging(req)
	if err != nil {
		return nil, err
	}
	size := maxPairingsListed
	if req.GetPageSize() > 0 {
		size = min(size, int(req.GetPageSize()))
	}
	listed, err := s.config.Director.Pairings(ctx, id, tournament.PairingFilter{
		Player: req.GetPlayerId(), After: int(min(page.Before, math.MaxInt32)),
		Limit: size + 1, // Read one extra pairing to find out whether there is a next page.
	})
	if err != nil {
		return nil, err
	}
	resp := &pb.ListTournamentPairingsResponse{}
	if len(listed) > size {
		listed = listed[:size]
		resp.NextPageToken = pageAfter(store.Seq(listed[size-1].Number))
	}
	for _, pairing := range listed {
		resp.Pairings = append(resp.Pairings, toPairing(pairing))
	}
	return resp, nil
}

func toPairing(p tournament.ListedPairing) *pb.Pairing {
	pairing := &pb.Pairing{
		Round: int32(p.Round), Kind: pb.PairingKind(p.Kind),
		ScoredGameCount: int32(p.Scored), UnscoredGameCount: int32(p.Unscored), LiveGameCount: int32(p.Live),
		ForfeitedGameCount: int32(p.Forfeited), RulingCount: int32(p.Rulings), FirstGameId: string(p.FirstGame),
	}
	for _, e := range p.Entrants {
		pairing.Entrants = append(pairing.Entrants,
			&pb.PairingEntrant{PlayerId: e.Player, Points: &e.Points, Forfeited: e.Forfeited})
	}
	return pairing
}
