package server_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/japanese"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/testing/protocmp"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/server"
)

// recordFile returns a request to read a file. options holds the request's other fields, in the text format.
func (f *fixture) recordFile(content, options string) *pb.ReadRecordRequest {
	req := fromText(f, &pb.ReadRecordRequest{}, options)
	req.Content = &pb.ReadRecordRequest_File{File: []byte(content)}
	return req
}

func (f *fixture) readRecord(content, options string) *pb.ReadRecordResponse {
	f.Helper()
	return must.Do(f.ReadRecord(f.Context(), f.recordFile(content, options)))(f)
}

func TestReadRecordReturnsSelectedGameAndStoresNothing(t *testing.T) {
	t.Parallel()
	f := newFixture(t, server.Config{NoComputer: true})
	const file = `{"x":"ann","o":"bob","size":3,"moves":[[1,1]]}
		{"id":"7","x":"bob","o":"cy","size":3,"clock_ms":60000,"winner":"X","reason":"RULING",` +
		`"played_result":"O","played_reason":"TIMEOUT","moves":[[0,0],[1,1],[2,2],[0,1]],"times_ms":[1,2,3000,4000]}`
	want := fromText(f, &pb.ReadRecordResponse{}, `
		games {x_name: "ann" o_name: "bob" status: GAME_STATUS_IN_PROGRESS move_count: 1 rules {size: 3 win_length: 3}}
		games {
			x_name: "bob" o_name: "cy" status: GAME_STATUS_X_WON move_count: 4
			rules {size: 3 win_length: 3 clock {initial {seconds: 60} increment {}}}
		}
		game {
			rules {size: 3 win_length: 3 clock {initial {seconds: 60} increment {}}}
			rows: ["XO.", ".O.", "..X"] move_count: 4 last_move {row: 0 col: 1 mark: MARK_O}
			x {name: "bob"} o {name: "cy"} x_time_left {} o_time_left {seconds: 56}
			status: GAME_STATUS_O_WON end_reason: END_REASON_TIMEOUT
		}
		moves: [{row: 0 col: 0 mark: MARK_X}, {row: 1 col: 1 mark: MARK_O},
			{row: 2 col: 2 mark: MARK_X}, {row: 0 col: 1 mark: MARK_O}]
		move_times: [{nanos: 1000000}, {nanos: 2000000}, {seconds: 3}, {seconds: 4}]
		ruling: GAME_STATUS_X_WON`)
	if diff := cmp.Diff(want, f.readRecord(file, "game_index: 1"), protocmp.Transform()); diff != "" {
		t.Errorf("the response differs (-want +got):\n%s", diff)
	}
	var events int
	f.ok(f.openDB().QueryRowContext(f.Context(), "SELECT count(*) FROM events").Scan(&events))
	if events != 0 {
		t.Errorf("the database has %d events, want none", events)
	}
}

func TestReadRecordFormatsAndOptions(t *testing.T) {
	t.Parallel()
	f := newFixture(t, server.Config{})
	shiftJIS := must.Do(japanese.ShiftJIS.NewEncoder().String("(;SZ[9]PB[能代]PW[十和田]RE[B+R];B[ab])"))(t)
	for _, test := range []struct{ file, options, want string }{
		{"(;SZ[9]PB[ann]PW[bob]RE[W+R];B[ab])", "", "ann-bob 9/5 UNSPECIFIED O_WON 1,0"},
		{"(;RU[house]PB[ann];B[ab])", "variant: VARIANT_RENJU", "ann- 15/5 RENJU IN_PROGRESS 1,0"},
		{shiftJIS, `encoding: "shift_jis"`, "能代-十和田 9/5 UNSPECIFIED X_WON 1,0"},
		{"Piskvorky 20x20, 11:11, 0\n3,2,10\n", "", "- 20/5 UNSPECIFIED IN_PROGRESS 1,2"},
		{`[Site "PlayOK"] [Black "ann"] [White "bob"] [Result "1-0"] [GameType "61,13"] 1. h12 a11 2. a10 black 3. b9`,
			"", "bob-ann 13/5 EXACT O_WON 4,1"},
		{`<database><players><player id="1" name="Ann"/><player id="2" name="Bob"/></players><games>` +
			`<game rule="1" black="2" white="1" bresult="0.5"><move>h8 a2</move></game></games></database>`,
			"", "Bob-Ann 15/5 RENJU DRAW 13,0"},
		{"a2", "", "- 15/5 UNSPECIFIED IN_PROGRESS 0,1"},
		{"a2", `notation: "gomoku" size: 9 win_length: 4`, "- 9/4 UNSPECIFIED IN_PROGRESS 7,0"},
		{"b2 a2 a1 c3 b1 c1 b3", "size: 3", "- 3/3 UNSPECIFIED X_WON 1,2"},
	} {
		g := f.readRecord(test.file, test.options).GetGame()
		got := fmt.Sprintf("%s-%s %d/%d %s %s %d,%d", g.GetX().GetName(), g.GetO().GetName(),
			g.GetRules().GetSize(), g.GetRules().GetWinLength(),
			strings.TrimPrefix(g.GetRules().GetVariant().String(), "VARIANT_"),
			strings.TrimPrefix(g.GetStatus().String(), "GAME_STATUS_"),
			g.GetLastMove().GetRow(), g.GetLastMove().GetCol())
		if got != test.want {
			t.Errorf("%q with {%s}: got %s, want %s", test.file, test.options, got, test.want)
		}
	}
}

func TestReadRecordReturnsSwap2(t *testing.T) {
	t.Parallel()
	f := newFixture(t, server.Config{})
	resp := f.readRecord(`{"x":"bob","o":"ann","size":15,"opening_rule":"swap2","opener":"O",`+
		`"opening_steps":["PLACE_THREE","CHOOSE_X"],"step_times_ms":[1000,2000],"moves":[[0,0],[0,1],[0,2],[7,7]]}`, "")
	got := &pb.ReadRecordResponse{
		Game: &pb.Game{O: resp.GetGame().GetO(), Swap2: resp.GetGame().GetSwap2()}, StepTimes: resp.GetStepTimes(),
	}
	want := fromText(f, &pb.ReadRecordResponse{}, `game {o {name: "ann"} swap2 {opener: MARK_O stone_count: 3}}
		step_times: [{seconds: 1}, {seconds: 2}]`)
	if diff := cmp.Diff(want, got, protocmp.Transform()); diff != "" {
		t.Errorf("the response differs (-want +got):\n%s", diff)
	}
}

func TestReadRecordIgnoresEncodingThatTextDeclares(t *testing.T) {
	t.Parallel()
	f := newFixture(t, server.Config{})
	for _, text := range []string{
		"(;CA[Shift_JIS]PB[能代];B[hh])",
		`<?xml version="1.0" encoding="windows-1252"?><database><players><player id="1" name="能代"/></players>` +
			`<games><game rule="1" black="1"><move>h8</move></game></games></database>`,
	} {
		req := &pb.ReadRecordRequest{Content: &pb.ReadRecordRequest_Text{Text: text}, Encoding: "gbk"}
		if got := must.Do(f.ReadRecord(f.x, req))(t).GetGame().GetX().GetName(); got != "能代" {
			t.Errorf("%s: got the name %q, want 能代", text, got)
		}
	}
}

func TestReadRecordNoteNamesOptionsInsteadOfFlags(t *testing.T) {
	t.Parallel()
	f := newFixture(t, server.Config{})
	note := f.readRecord("a1 c1 a2 c3 a3 c5 a5 c7 a6 c9 a4", "").GetNote()
	if !strings.Contains(note, "Use the variant option") {
		t.Errorf("got the note %q, want one that names the variant option", note)
	}
}

func TestReadRecordRejectsBadInput(t *testing.T) {
	t.Parallel()
	f := newFixture(t, server.Config{})
	f.want(errOf(f.ReadRecord(f.Context(), &pb.ReadRecordRequest{})), invalidField+"file")
	for _, test := range []struct{ file, options, field, message string }{
		{"", "", "file", "contains no games"},
		{"h8\nh8 h9", "", "file", "line 2: move 2"},
		{"z9", "", "file", "set it with the size option"},
		{"(;RU[house];B[hh])", "", "file", "set the variant option"},
		{"(;PB[\xe9];B[hh])", "", "file", "with the encoding option"},
		{"(;CA[other];B[hh])", "", "file", "with the encoding option"},
		{"h\x008\x00", "", "file", "use the encoding utf-16le"},
		{"h8" + strings.Repeat(" ", 60<<10-1), "", "file", "larger than 60 KiB: send fewer games"},
		{strings.Repeat("(;B[hh])", 501), "", "file", "the limit is 500 games"},
		{strings.Repeat("(;SZ[52]AB[aa:Zz]AW[aA:ZZ])", 12), "", "file", "the limit is 30000 moves"},
		{`{"size":65,"moves":[]}`, "", "file", "larger than 64x64"},
		{"h8", "game_index: 1", "game_index", "between 0 and 0"},
		{"h8", "game_index: -1", "game_index", "between 0 and 0"},
		{"h8", "size: 0", "size", "between 1 and 64"},
		{"h8", "size: 65", "size", "between 1 and 64"},
		{"h8", "win_length: 0", "win_length", "between 1 and 64"},
		{"h8", "variant: 9", "variant", "unknown value"},
		{"h8", `notation: "chess"`, "notation", "default or gomoku"},
		{"h8", `encoding: "other"`, "encoding", "such as windows-1252"},
	} {
		_, err := f.ReadRecord(f.Context(), f.recordFile(test.file, test.options))
		f.want(err, invalidField+test.field)
		if got := status.Convert(err).Message(); !strings.Contains(got, test.message) || strings.Contains(got, "--") {
			t.Errorf("%.30q with {%s}: got %q, want %q and no flag", test.file, test.options, got, test.message)
		}
	}
}

func TestReadRecordAcceptsRecordAtItsLimits(t *testing.T) {
	t.Parallel()
	f := newFixture(t, server.Config{})
	file := "(;PB[" + strings.Repeat("é", 20_000) + "];B[hh])" + strings.Repeat("(;B[hh])", 499)
	resp := f.readRecord(file+strings.Repeat(" ", 60<<10-len(file)), "")
	want := strings.Repeat("é", 64)
	if len(resp.GetGames()) != 500 || resp.GetGames()[0].GetXName() != want || resp.GetGame().GetX().GetName() != want {
		t.Errorf("got %d games in %d bytes, want 500 games and a shortened name",
			len(resp.GetGames()), proto.Size(resp))
	}
}

func TestRecordsAreRateLimitedByAddress(t *testing.T) {
	t.Parallel()
	f := newFixture(t, server.Config{})
	var err error
	calls := 0
	for ; err == nil; calls++ {
		_, err = f.ReadRecord(f.Context(), f.recordFile("h8 i9", ""))
	}
	f.want(err, rateLimited)
	must.Equal(t, "whether a burst of 100 was accepted", calls > 100, true)
	f.newGame(&pb.CreateGameRequest{}, xWins)
}
