package server_test

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protopath"
	"google.golang.org/protobuf/reflect/protorange"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
	"google.golang.org/protobuf/testing/protocmp"
	"google.golang.org/protobuf/types/dynamicpb"

	"github.com/tictactoe/tictactoe/internal/testenv/must"
)

// A recordedCall is a call that changes nothing, together with the answer of the release that wrote a database.
type recordedCall struct {
	// Method is the full name of an RPC, such as "/tictactoe.v1.TicTacToe/GetStatus".
	Method string
	// Player is the label of the caller. It is empty for a call without a token.
	Player  string
	Request json.RawMessage
	// Replies has one message, or the first messages of a stream. It is empty if the call was rejected.
	Replies []json.RawMessage
	// Error is the errorSummary of a rejected call.
	Error string
}

func (f *fixture) methodOf(c recordedCall) protoreflect.MethodDescriptor {
	name := protoreflect.FullName(strings.ReplaceAll(c.Method[1:], "/", "."))
	return must.Do(protoregistry.GlobalFiles.FindDescriptorByName(name))(f).(protoreflect.MethodDescriptor)
}

func (f *fixture) parseMessage(descriptor protoreflect.MessageDescriptor, text json.RawMessage) proto.Message {
	message := dynamicpb.NewMessage(descriptor)
	f.ok(protojson.Unmarshal(text, message))
	return message
}

// eachField calls visit for each field that is set in a message, or in a message that it contains.
func (f *fixture) eachField(message proto.Message, visit func(protoreflect.Message, protoreflect.FieldDescriptor)) {
	f.ok(protorange.Range(message.ProtoReflect(), func(path protopath.Values) error {
		if field := path.Index(-1).Step.FieldDescriptor(); field != nil {
			visit(path.Index(-2).Value.Message(), field)
		}
		return nil
	}))
}

// wantRecordedAnswers repeats the calls in a text that has one recordedCall on each line, and compares the answers.
// It ignores the fields that are not set in any recorded reply, so that later releases can add fields to the API.
func (f *fixture) wantRecordedAnswers(lines string, contextOf func(player string) context.Context) {
	var calls []recordedCall
	recordedFields := map[protoreflect.FullName]bool{}
	for line := range strings.Lines(lines) {
		var c recordedCall
		f.ok(json.Unmarshal([]byte(line), &c))
		calls = append(calls, c)
		for _, text := range c.Replies {
			reply := f.parseMessage(f.methodOf(c).Output(), text)
			f.eachField(reply, func(_ protoreflect.Message, field protoreflect.FieldDescriptor) {
				recordedFields[field.FullName()] = true
			})
		}
	}
	for _, c := range calls {
		f.wantRecordedAnswer(contextOf(c.Player), c, recordedFields)
	}
}

func (f *fixture) wantRecordedAnswer(ctx context.Context, c recordedCall, fields map[protoreflect.FullName]bool) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	method := f.methodOf(c)
	description := fmt.Sprintf("%s %s as %q", c.Method, c.Request, c.Player)
	stream := must.Do(f.conn.NewStream(ctx, &grpc.StreamDesc{ServerStreams: method.IsStreamingServer()}, c.Method))(f)
	f.ok(stream.SendMsg(f.parseMessage(method.Input(), c.Request)))
	got := dynamicpb.NewMessage(method.Output())
	if c.Error != "" {
		must.Equal(f, description, errorSummary(stream.RecvMsg(got)), c.Error)
	}
	for _, text := range c.Replies {
		if err := stream.RecvMsg(got); err != nil {
			f.Fatalf("%s: %v", description, err)
		}
		f.eachField(got, func(message protoreflect.Message, field protoreflect.FieldDescriptor) {
			if !fields[field.FullName()] {
				message.Clear(field)
			}
		})
		// The last digits of an Elo estimate depend on the processor.
		options := cmp.Options{protocmp.Transform(), cmpopts.EquateApprox(1e-9, 1e-9)}
		if diff := cmp.Diff(f.parseMessage(method.Output(), text), got, options); diff != "" {
			f.Fatalf("%s (-want +got):\n%s", description, diff)
		}
	}
}
