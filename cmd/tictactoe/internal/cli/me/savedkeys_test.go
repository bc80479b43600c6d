package me_test

import (
	"context"
	"crypto/sha256"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/grpc/metadata"

	"github.com/tictactoe/tictactoe/client"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/cli/clitest"
	"github.com/tictactoe/tictactoe/cmd/tictactoe/internal/cmdline"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

// These are one name in Unicode's composed and decomposed forms.
const composed, decomposed = "Ren\u00e9", "Rene\u0301"

func createGame(t *testing.T, c *client.Client) (id string) {
	return must.Do(c.CreateGame(wait.Context(t), client.GameOptions{}))(t).Game.ID
}

func TestSavedKeyWorksOnBothPortsAndByLink(t *testing.T) {
	sh := clitest.NewShell(t)
	server := sh.Serve()
	prefixes := []string{server.Addr + "/", strings.TrimPrefix(server.Page, "http://"), server.Page}
	for _, first := range prefixes {
		sh.SwitchTo(sh.NewDevice())
		id := createGame(t, server.SignUp("bo"))
		sh.Run("join %s --name %s", first+id, decomposed)
		for _, prefix := range prefixes {
			sh.Run("join %s --name %s", prefix+id, composed).Stdout.Contains("against " + composed + " (O)")
		}
	}
}

func TestKeysSavedInFormat1StillWork(t *testing.T) {
	sh := clitest.NewShell(t)
	server, device := sh.Serve(), sh.NewDevice()
	sh.SwitchTo(device)
	c := server.SignUp(composed)
	id := createGame(t, c)
	hash := sha256.Sum256([]byte(strings.Replace(server.Addr, "127.0.0.1", "localhost", 1) + "\n" + decomposed))
	oldFile := filepath.Join(string(device), "tictactoe", "tokens", fmt.Sprintf("%x", hash[:16]))
	must.NoError(t, os.MkdirAll(filepath.Dir(oldFile), 0o700))
	sh.WriteFile(oldFile, "\nttt_WIPED\n\n"+c.Token()+"\n")

	invitation := strings.TrimPrefix(server.Page, "http://") + id
	for _, spelling := range []string{composed, decomposed} {
		sh.Run("join %s --name %s", invitation, spelling).Stdout.Contains("You are already playing X")
	}
	if _, err := os.Stat(oldFile); err == nil {
		t.Error("the token file for the decomposed name still exists, want it removed")
	}
}

// An impostor claims another server's installation id, and counts the tokens that it is sent.
type impostor struct {
	pb.UnimplementedTicTacToeServer
	id     string
	tokens atomic.Int32
}

func (i *impostor) GetServerInfo(context.Context, *pb.GetServerInfoRequest) (*pb.GetServerInfoResponse, error) {
	return &pb.GetServerInfoResponse{InstallationId: i.id}, nil
}

func (i *impostor) countTokens(
	ctx context.Context, request any, _ *grpc.UnaryServerInfo, handle grpc.UnaryHandler,
) (any, error) {
	i.tokens.Add(int32(len(metadata.ValueFromIncomingContext(ctx, "authorization"))))
	return handle(ctx, request)
}

func TestPlayerKeyIsNotSentToImpostor(t *testing.T) {
	sh := clitest.NewShell(t)
	server := sh.Serve()
	sh.Run("new")
	fake := &impostor{id: must.Do(server.SignUp("bo").ServerInfo(wait.Context(t)))(t).InstallationID}
	fakeServer := grpc.NewServer(grpc.UnaryInterceptor(fake.countTokens))
	defer fakeServer.Stop()
	pb.RegisterTicTacToeServer(fakeServer, fake)
	listenOn := func(host string) string {
		listener, err := net.Listen("tcp", host+":0")
		if err != nil {
			t.Skip(err) // Some systems have only one loopback address.
		}
		go func() { _ = fakeServer.Serve(listener) }()
		return listener.Addr().String()
	}

	sh.Run("me --server %s", listenOn("127.0.0.1")).Stdout.Contains("on the server at " + server.Addr)
	must.Equal(t, "the tokens sent to another port", fake.tokens.Load(), 0)
	sh.Fail("me --server %s", listenOn("127.0.0.2")).
		Contains("claims to be the same server as " + server.Addr)
	must.Equal(t, "the tokens sent to another host", fake.tokens.Load(), 0)
}

func TestPlayerKeyIsNotSentToServerWithCopiedDatabase(t *testing.T) {
	sh := clitest.NewShell(t)
	original := sh.Serve()
	sh.Run("new")
	sh.Run("backup copy.db --db %s", cmdline.Join(original.DB))
	clone := sh.Serve("--db copy.db")
	sh.Fail("me delete --yes --server %s", clone.Addr).Contains("Your player key was not sent")
	sh.Run("me").Stdout.Contains("You are ada")
}
