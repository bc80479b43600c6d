package server_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"testing"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
	"google.golang.org/protobuf/types/dynamicpb"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
	"github.com/tictactoe/tictactoe/server"
)

// apiMethods returns every method of every service in the API.
func apiMethods() (methods []protoreflect.MethodDescriptor) {
	protoregistry.GlobalFiles.RangeFilesByPackage("tictactoe.v1", func(file protoreflect.FileDescriptor) bool {
		for i := range file.Services().Len() {
			service := file.Services().Get(i)
			for j := range service.Methods().Len() {
				methods = append(methods, service.Methods().Get(j))
			}
		}
		return true
	})
	// The order of the files is random, and a saved input must name the same method in every run.
	slices.SortFunc(methods, func(a, b protoreflect.MethodDescriptor) int {
		return cmp.Compare(a.FullName(), b.FullName())
	})
	return methods
}

// FuzzRequests checks that any request to any method gets a reply, or an error with details.
// If useRealIDs is set, the ids in the request are replaced with those of an existing game, player or tournament.
func FuzzRequests(fz *testing.F) {
	shared := newFixture(fz, server.Config{NoLimits: true, AdminSecret: "sesame"})
	methods := apiMethods()
	seeds := []proto.Message{
		move("0000-0000-0000-0000", "b2", 2),
		&pb.CreateGameRequest{Rules: &pb.Rules{Size: new(int32(64))}, RequestId: "\x00"},
		tournamentRequest(fz, `name: "t" roster: ["a", "b"]
			settings {format: 2 rounds: 1 openings {moves {row: 1 col: 1}}}`),
	}
	for i := range uint8(len(methods)) {
		fz.Add(i, []byte{}, true)
		fz.Add(i, []byte{0x10, 0xff, 0xff, 0xff, 0xff, 0x0f}, true) // Field 2 is -1.
		for _, seed := range seeds {
			data := must.Do(proto.Marshal(seed))(fz)
			fz.Add(i, data, false)
			fz.Add(i, data, true)
		}
	}
	fz.Fuzz(func(t *testing.T, i uint8, data []byte, useRealIDs bool) {
		method := methods[int(i)%len(methods)]
		req := dynamicpb.NewMessage(method.Input())
		if proto.Unmarshal(data, req) != nil || len(data) > 60<<10 {
			return
		}
		// Each input gets new players, because an earlier input might have deleted its player or ended its game.
		f := *shared
		f.TB, f.ctx = t, wait.Context(t)
		f.x, f.o = f.signUp("first"), f.signUp("second")
		if useRealIDs {
			f.setRealIDs(req)
		}
		caller := f.o
		if method.Parent().Name() == "Admin" {
			caller = f.withToken(f.config.AdminSecret)
		}
		err := f.callOnce(caller, method, req)
		if err != nil && len(status.Convert(err).Details()) == 0 {
			t.Errorf("%s(%v) failed with no details: %v", method.Name(), req, err)
		}
		if errorSummary(err) == invalidToken {
			t.Errorf("%s was not reached: %v", method.Name(), err)
		}
	})
}

// setRealIDs points a request at a game in which o is to move, a tournament that o organizes, or the player x.
func (f *fixture) setRealIDs(req *dynamicpb.Message) {
	for name, newID := range map[protoreflect.Name]func() string{
		"game_id":   func() string { return f.newGame(&pb.CreateGameRequest{}, "a1")[0].GetId() },
		"player_id": func() string { return f.playerOf(f.x).GetId() },
		"tournament_id": func() string {
			c := &testTournament{fixture: f, client: pb.NewTournamentsClient(f.conn), organizer: f.o}
			c.id = must.Do(c.create(`settings {computers: COMPUTER_LEVEL_EASY}`))(f).GetId()
			f.ok(c.join(f.x, ""))
			return c.id
		},
	} {
		if field := req.Descriptor().Fields().ByName(name); field != nil {
			req.Set(field, protoreflect.ValueOfString(newID()))
		}
	}
}

// callOnce sends a request, waits for the first reply, and returns the call's error if there is no reply.
// A call that is allowed to wait forever is canceled after a short time, which does not count as an error.
func (f *fixture) callOnce(ctx context.Context, method protoreflect.MethodDescriptor, req proto.Message) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	if method.Name() == "FindMatch" || method.IsStreamingServer() {
		defer time.AfterFunc(20*time.Millisecond, cancel).Stop()
	}
	name := fmt.Sprintf("/%s/%s", method.Parent().FullName(), method.Name())
	stream, err := f.conn.NewStream(ctx, &grpc.StreamDesc{ServerStreams: true}, name)
	if err == nil && stream.SendMsg(req) == nil {
		err = stream.RecvMsg(dynamicpb.NewMessage(method.Output()))
	}
	if errors.Is(err, io.EOF) || errors.Is(ctx.Err(), context.Canceled) {
		return nil
	}
	return err
}
