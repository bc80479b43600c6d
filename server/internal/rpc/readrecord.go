package rpc

import (
	"bytes"
	"context"
	"fmt"
	"strings"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/tictactoe/tictactoe/engine"
	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/notation"
	"github.com/tictactoe/tictactoe/internal/record"
	"github.com/tictactoe/tictactoe/server/internal/admit"
)

const (
	// defaultRecordBoardSize is the board size for a list of moves, which does not state one.
	defaultRecordBoardSize = 15
	sendFewerGames         = "send fewer games, or open the file with 'tictactoe replay'"
)

// withoutFlags rewrites the messages of package record, which name the CLI's flags, for callers of the API.
var withoutFlags = strings.NewReplacer(
	"--gomoku or --size", "the size option",
	"--encoding utf-16le", "the encoding utf-16le",
	"--encoding", "the encoding option",
	"--notation", "the notation option",
	"--size", "the size option",
	"--variant", "the variant option",
	"--win", "the win length option",
)

// ReadRecord implements pb.TicTacToeServer.
func (s *Service) ReadRecord(ctx context.Context, req *pb.ReadRecordRequest) (*pb.ReadRecordResponse, error) {
	if req.GetContent() == nil {
		return nil, BadField("file", "or text is required")
	}
	if len(req.GetFile())+len(req.GetText()) > admit.MaxRecordSize {
		return nil, BadField(contentField(req), "is larger than %d KiB: %s", admit.MaxRecordSize>>10, sendFewerGames)
	}
	options, err := readRecordOptions(req)
	if err != nil {
		return nil, err
	}
	if err := s.config.Gate.Limits.Records.Take(admit.CallOf(ctx).From); err != nil {
		return nil, err
	}
	var resp *pb.ReadRecordResponse
	var readErr error
	if err := s.queueInput(ctx, func() { resp, readErr = readRecord(req, options) }); err != nil {
		return nil, err
	}
	return resp, readErr
}

// contentField returns the name of the field that holds the record.
func contentField(req *pb.ReadRecordRequest) string {
	if _, isText := req.GetContent().(*pb.ReadRecordRequest_Text); isText {
		return "text"
	}
	return "file"
}

func readRecordOptions(req *pb.ReadRecordRequest) (o record.ReadOptions, err error) {
	o.Size = int(valueOr(req.Size, defaultRecordBoardSize))
	if o.Size < 1 || o.Size > match.MaxServerSize {
		return o, BadField("size", "must be between 1 and %d, not %d", match.MaxServerSize, o.Size)
	}
	o.WinLength = int(req.GetWinLength())
	if req.WinLength != nil && (o.WinLength < 1 || o.WinLength > match.MaxServerSize) {
		return o, BadField("win_length", "must be between 1 and %d, not %d", match.MaxServerSize, o.WinLength)
	}
	if req.Variant != nil {
		if err := checkEnum("variant", req.GetVariant()); err != nil {
			return o, err
		}
		o.Variant = new(engine.Variant(req.GetVariant()))
	}
	switch req.GetNotation() {
	case "", notation.Default.String():
	case notation.Gomoku.String():
		o.Style = notation.Gomoku
	default:
		return o, BadField("notation", "must be default or gomoku, not %.20q", req.GetNotation())
	}
	if name := req.GetEncoding(); name != "" {
		if o.Encoding, err = htmlindex.Get(name); err != nil {
			return o, BadField("encoding", "must be a name such as windows-1252, shift_jis or gbk, not %.20q", name)
		}
	}
	o.Check = newRecordLimiter()
	return o, nil
}

// newRecordLimiter returns a check for the games of one record, which fails as soon as they exceed a limit.
func newRecordLimiter() func(record.Game) error {
	games, moves := 0, 0
	return func(g record.Game) error {
		games++
		moves += len(g.Moves)
		switch {
		case games > admit.MaxRecordGames:
			return fmt.Errorf("the limit is %d games: %s", admit.MaxRecordGames, sendFewerGames)
		case moves > admit.MaxRecordMoves:
			return fmt.Errorf("the limit is %d moves in all games together: %s", admit.MaxRecordMoves, sendFewerGames)
		case g.Rules.Size > match.MaxServerSize:
			return fmt.Errorf("the board is larger than %dx%[1]d: open the file with 'tictactoe replay'",
				match.MaxServerSize)
		default:
			return nil
		}
	}
}

func readRecord(req *pb.ReadRecordRequest, options record.ReadOptions) (*pb.ReadRecordResponse, error) {
	unreadable := func(cause error) error {
		return BadField(contentField(req), "cannot be read: %s", withoutFlags.Replace(cause.Error()))
	}
	games, err := parseRecord(req, options)
	if err != nil {
		return nil, unreadable(err)
	}
	index := int(req.GetGameIndex())
	if index < 0 || index >= len(games) {
		return nil, BadField("game_index", "must be between 0 and %d, not %d", len(games)-1, index)
	}
	resp, err := toRecordResponse(games, index)
	if err != nil {
		return nil, unreadable(err)
	}
	return resp, nil
}

func parseRecord(req *pb.ReadRecordRequest, options record.ReadOptions) ([]record.Game, error) {
	if content, isText := req.GetContent().(*pb.ReadRecordRequest_Text); isText {
		return record.ReadString(content.Text, options)
	}
	return record.Read(bytes.NewReader(req.GetFile()), options)
}
