package tournament

import (
	"context"
	"encoding/json"
	"net"
	"os"
	"strings"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/encoding/protojson"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/files"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

// A fixedTournament is a server that always returns the same tournament.
type fixedTournament struct {
	pb.UnimplementedTournamentsServer
	tournament *pb.Tournament
}

func (f fixedTournament) GetTournament(context.Context, *pb.GetTournamentRequest) (*pb.GetTournamentResponse, error) {
	return &pb.GetTournamentResponse{Tournament: f.tournament}, nil
}

// throughSDK returns what the SDK makes of a Tournament message in JSON.
func throughSDK(t *testing.T, message []byte) client.Tournament {
	service := fixedTournament{tournament: &pb.Tournament{}}
	must.NoError(t, protojson.Unmarshal(message, service.tournament))
	listener := must.Do(new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0"))(t)
	server := grpc.NewServer()
	pb.RegisterTournamentsServer(server, service)
	go func() { _ = server.Serve(listener) }()
	defer server.Stop()
	c := must.Do(client.New(listener.Addr().String(), client.Config{}))(t)
	defer c.Close()
	return must.Do(c.Tournament(t.Context(), "any"))(t)
}

// The web page is tested against the same file.
func TestCSVVectors(t *testing.T) {
	var vectors []struct {
		Name, Link       string
		Tournament       json.RawMessage
		Standings, Codes []string
	}
	must.NoError(t, json.Unmarshal(must.Do(os.ReadFile("testdata/csv.json"))(t), &vectors))
	for _, v := range vectors {
		t.Run(v.Name, func(t *testing.T) {
			lines := func(rows [][]string) []string {
				var text strings.Builder
				must.NoError(t, files.WriteCSV(&text, rows))
				return strings.Split(strings.TrimSuffix(text.String(), "\n"), "\n")
			}
			snapshot := throughSDK(t, v.Tournament)
			must.Equal(t, "the standings", lines(standingsCSV(snapshot)), v.Standings)
			must.Equal(t, "the codes", lines(codesCSV(snapshot, v.Link)), v.Codes)
		})
	}
}
