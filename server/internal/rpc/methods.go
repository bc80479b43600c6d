package rpc

import (
	"net/http"

	health "google.golang.org/grpc/health/grpc_health_v1"
	reflection "google.golang.org/grpc/reflection/grpc_reflection_v1"
	oldreflection "google.golang.org/grpc/reflection/grpc_reflection_v1alpha"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/server/internal/admit"
)

// A method says how one may be called.
type method struct {
	token admit.TokenRule
	// bridge makes its handler for the HTTP port. It is nil for a method of the gRPC port alone.
	bridge func(s *Service, name string) http.Handler
	// unlimited says that its calls are neither counted nor refused.
	unlimited bool
}

// methodTable returns every method that a server answers. Any other is refused.
func methodTable() map[string]method {
	return map[string]method{
		pb.TicTacToe_CreatePlayer_FullMethodName:  {token: admit.TokenIgnored, bridge: unary((*Service).CreatePlayer)},
		pb.TicTacToe_CreateGame_FullMethodName:    {token: admit.TokenRequired, bridge: unary((*Service).CreateGame)},
		pb.TicTacToe_JoinGame_FullMethodName:      {token: admit.TokenRequired, bridge: unary((*Service).JoinGame)},
		pb.TicTacToe_Move_FullMethodName:          {token: admit.TokenRequired, bridge: unary((*Service).Move)},
		pb.TicTacToe_GetStatus_FullMethodName:     {token: admit.TokenOptional, bridge: unary((*Service).GetStatus)},
		pb.TicTacToe_Watch_FullMethodName:         {token: admit.TokenOptional, bridge: streaming((*Service).Watch)},
		pb.TicTacToe_Resign_FullMethodName:        {token: admit.TokenRequired, bridge: unary((*Service).Resign)},
		pb.TicTacToe_FindMatch_FullMethodName:     {token: admit.TokenRequired, bridge: unary((*Service).FindMatch)},
		pb.TicTacToe_Rematch_FullMethodName:       {token: admit.TokenRequired, bridge: unary((*Service).Rematch)},
		pb.TicTacToe_ListGames_FullMethodName:     {token: admit.TokenOptional, bridge: unary((*Service).ListGames)},
		pb.TicTacToe_GetServerInfo_FullMethodName: {token: admit.TokenIgnored, bridge: unary((*Service).GetServerInfo)},

		// A flood must not make a server seem unhealthy.
		health.Health_Check_FullMethodName: {unlimited: true},
		health.Health_List_FullMethodName:  {token: admit.TokenIgnored},
		health.Health_Watch_FullMethodName: {token: admit.TokenIgnored},

		reflection.ServerReflection_ServerReflectionInfo_FullMethodName:    {token: admit.TokenIgnored},
		oldreflection.ServerReflection_ServerReflectionInfo_FullMethodName: {token: admit.TokenIgnored},
	}
}

// Bridges returns the handlers for the HTTP port, by their paths.
func (s *Service) Bridges() map[string]http.Handler {
	handlers := map[string]http.Handler{}
	for name, m := range s.methods {
		if m.bridge != nil {
			handlers[name] = s.asCall(m.bridge(s, name))
		}
	}
	return handlers
}
