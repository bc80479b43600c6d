package transport

import (
	"testing"

	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/server/internal/rpc"
)

func TestCodecsCopySharedEncoding(t *testing.T) {
	encoding := []byte("shared")
	encoded := func() ([]byte, error) { return encoding, nil }
	message := &rpc.SharedMessage{Binary: encoded, JSON: encoded} // Encoding its nil Message would panic.
	for _, marshal := range []func(any) ([]byte, error){binaryCodec{}.Marshal, strictJSON{}.Marshal} {
		got := must.Do(marshal(message))(t)
		must.Equal(t, "the encoding", string(got), "shared")
		clear(got) // Connect reuses the buffer.
	}
	must.Equal(t, "its size", binarySize(message), len(encoding))
}
