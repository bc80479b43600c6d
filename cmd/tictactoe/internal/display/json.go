package display

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/tictactoe/tictactoe/client"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/names"
)

// PrintJSON prints a message on one line, with deterministic spacing. It escapes any character that a terminal might
// interpret as a control code.
func PrintJSON(w io.Writer, message proto.Message) error {
	unstable, err := protojson.MarshalOptions{EmitDefaultValues: true}.Marshal(message)
	if err != nil {
		return err
	}
	var compact bytes.Buffer
	if err := json.Compact(&compact, unstable); err != nil {
		return err
	}
	var safe strings.Builder
	for _, c := range compact.String() {
		if names.Unsafe(c) {
			fmt.Fprintf(&safe, `\u%04x`, c)
		} else {
			safe.WriteRune(c)
		}
	}
	_, err = fmt.Fprintln(w, safe.String())
	return err
}

// PlayerProto converts a player to its protobuf message.
func PlayerProto(player client.Player) *pb.Player {
	return &pb.Player{Id: player.ID, Name: player.Name}
}
