package transport

import (
	"google.golang.org/protobuf/proto"

	"github.com/tictactoe/tictactoe/server/internal/rpc"
)

// binaryCodec is Connect's codec for protobuf, except that it encodes a shared message only once.
type binaryCodec struct{}

func (binaryCodec) Name() string { return "proto" }

func (c binaryCodec) Marshal(message any) ([]byte, error) { return c.MarshalAppend(nil, message) }

// MarshalAppend lets Connect reuse its buffers. So a shared encoding must be copied.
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

// binarySize is proto.Size, which takes about as long as encoding and so is not repeated for a shared message.
func binarySize(message proto.Message) int {
	if shared, ok := message.(*rpc.SharedMessage); ok {
		encoded, _ := shared.Binary() // Sending it will report any error.
		return len(encoded)
	}
	return proto.Size(message)
}
