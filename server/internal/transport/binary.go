package transport

import (
	"google.golang.org/protobuf/proto"

	"github.com/tictactoe/tictactoe/server/internal/rpc"
)

// binaryCodec is like Connect's protobuf codec, except that it encodes an rpc.SharedMessage only once.
type binaryCodec struct{}

func (binaryCodec) Name() string { return "proto" }

func (c binaryCodec) Marshal(message any) ([]byte, error) { return c.MarshalAppend(nil, message) }

// MarshalAppend appends the encoded message to buffer. Connect reuses its buffers, so a shared encoding is copied.
func (binaryCodec) MarshalAppend(buffer []byte, message any) ([]byte, error) {
	if shared, ok := message.(*rpc.SharedMessage); ok {
		encoded, err := shared.Binary()
		return append(buffer, encoded...), err
	}
	return proto.MarshalOptions{}.MarshalAppend(buffer, message.(proto.Message))
}

func (binaryCodec) Unmarshal(data []byte, into any) error {
	return proto.Unmarshal(data, into.(proto.Message))
}

// binarySize is like proto.Size, but uses the cached encoding of a shared message, because proto.Size takes about as
// long as encoding.
func binarySize(message proto.Message) int {
	if shared, ok := message.(*rpc.SharedMessage); ok {
		encoded, _ := shared.Binary() // Any error is reported when the message is sent.
		return len(encoded)
	}
	return proto.Size(message)
}
