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
	rule admit.Rule
	// bridge makes its handler for the HTTP port. It is nil for a method of the gRPC port alone.
	bridge func(s *Service, name string) http.Handler
	// unlimited says that its calls are neither counted nor refused.
	unlimited bool
}

// methodTable returns every method that a server answers. Any other is refused.
func methodTable(withAdmin bool) map[string]method {
	var (
		player   = admit.Rule{Token: admit.TokenRequired}
		busy     = admit.Rule{Token: admit.TokenRequired, MayLag: true}
		reader   = admit.Rule{Token: admit.TokenOptional}
		watcher  = admit.Rule{Token: admit.TokenOptional, MayLag: true}
		anyone   = admit.Rule{Token: admit.TokenIgnored}
		operator = admit.Rule{Token: admit.SecretRequired}
	)
	table := map[string]method{
		pb.TicTacToe_CreatePlayer_FullMethodName:  {rule: anyone, bridge: unary((*Service).CreatePlayer)},
		pb.TicTacToe_CreateGame_FullMethodName:    {rule: player, bridge: unary((*Service).CreateGame)},
		pb.TicTacToe_JoinGame_FullMethodName:      {rule: player, bridge: unary((*Service).JoinGame)},
		pb.TicTacToe_Move_FullMethodName:          {rule: busy, bridge: unary((*Service).Move)},
		pb.TicTacToe_GetStatus_FullMethodName:     {rule: watcher, bridge: unary((*Service).GetStatus)},
		pb.TicTacToe_Watch_FullMethodName:         {rule: watcher, bridge: streaming((*Service).Watch)},
		pb.TicTacToe_Play_FullMethodName:          {rule: busy, bridge: bothWays((*Service).Play)},
		pb.TicTacToe_Resign_FullMethodName:        {rule: player, bridge: unary((*Service).Resign)},
		pb.TicTacToe_AcceptDraw_FullMethodName:    {rule: player, bridge: unary((*Service).AcceptDraw)},
		pb.TicTacToe_FindMatch_FullMethodName:     {rule: player, bridge: unary((*Service).FindMatch)},
		pb.TicTacToe_Rematch_FullMethodName:       {rule: player, bridge: unary((*Service).Rematch)},
		pb.TicTacToe_Analyze_FullMethodName:       {rule: player, bridge: unary((*Service).Analyze)},
		pb.TicTacToe_ListGames_FullMethodName:     {rule: reader, bridge: unary((*Service).ListGames)},
		pb.TicTacToe_GetServerInfo_FullMethodName: {rule: anyone, bridge: unary((*Service).GetServerInfo)},
		pb.TicTacToe_GetPlayer_FullMethodName:     {rule: player, bridge: unary((*Service).GetPlayer)},
		pb.TicTacToe_RenamePlayer_FullMethodName:  {rule: player, bridge: unary((*Service).RenamePlayer)},
		pb.TicTacToe_ReplaceToken_FullMethodName:  {rule: player, bridge: unary((*Service).ReplaceToken)},
		pb.TicTacToe_DeletePlayer_FullMethodName:  {rule: player, bridge: unary((*Service).DeletePlayer)},

		pb.Tournaments_CreateTournament_FullMethodName:    {rule: player, bridge: unary((*Service).CreateTournament)},
		pb.Tournaments_JoinTournament_FullMethodName:      {rule: player, bridge: unary((*Service).JoinTournament)},
		pb.Tournaments_LeaveTournament_FullMethodName:     {rule: player, bridge: unary((*Service).LeaveTournament)},
		pb.Tournaments_StartTournament_FullMethodName:     {rule: player, bridge: unary((*Service).StartTournament)},
		pb.Tournaments_CancelTournament_FullMethodName:    {rule: player, bridge: unary((*Service).CancelTournament)},
		pb.Tournaments_GetTournament_FullMethodName:       {rule: reader, bridge: unary((*Service).GetTournament)},
		pb.Tournaments_WatchTournament_FullMethodName:     {rule: reader, bridge: streaming((*Service).WatchTournament)},
		pb.Tournaments_ListTournaments_FullMethodName:     {rule: reader, bridge: unary((*Service).ListTournaments)},
		pb.Tournaments_ListTournamentGames_FullMethodName: {rule: reader, bridge: unary((*Service).ListTournamentGames)},

		// A flood must not make a server seem unhealthy.
		health.Health_Check_FullMethodName: {unlimited: true},
		health.Health_List_FullMethodName:  {rule: anyone},
		health.Health_Watch_FullMethodName: {rule: anyone},

		reflection.ServerReflection_ServerReflectionInfo_FullMethodName:    {rule: anyone},
		oldreflection.ServerReflection_ServerReflectionInfo_FullMethodName: {rule: anyone},
	}
	if withAdmin {
		table[pb.Admin_FindPlayers_FullMethodName] = method{rule: operator, bridge: unary((*Service).FindPlayers)}
		table[pb.Admin_FindGames_FullMethodName] = method{rule: operator, bridge: unary((*Service).FindGames)}
		table[pb.Admin_RemovePlayer_FullMethodName] = method{rule: operator, bridge: unary((*Service).RemovePlayer)}
	}
	return table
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
