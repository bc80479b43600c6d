package gomocup

import (
	"math"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/engine/bot"
)

func TestBrainReplies(t *testing.T) {
	const move = `\d+,\d+`
	for name, tt := range map[string]struct{ in, want string }{
		"Piskvork": {
			"START 20\r\nINFO timeout_turn 0\r\nINFO folder C:\\a b\r\n" +
				"BEGIN\r\nRESTART\r\nTURN 0,0\r\nEND\r\nBEGIN\r\n",
			"OK|" + move + "|OK|" + move,
		},
		"judge with CR line endings": {"INFO timeout_match 0\rINFO time_left -5\rSTART 15\rBOARD\rDONE", "OK|" + move},
		"Yixin-Board": {
			"start 15 15\nyxboard\n1,1,1\ndone\nturn 7, 7\nabout\n",
			"OK|UNKNOWN .*|" + move + `|name="tictactoe medium", version="1"`,
		},
		"takes a win": {"START 15\nBOARD\n0,9,2\n3,1,1\n9,9,2\n4,1,1\n2,1,2\n5,1,1\n6,1,1\n9,0,2\nDONE\n", "OK|7,1"},
		"blocks a four": {
			"START 15\nBOARD\n1,0,2\n1,1,2\n1,2,2\n9,9,1\n9,7,1\n7,9,1\n1,3,2\nDONE\n" +
				"TAKEBACK 1,4\nTAKEBACK 1,3\nTURN 1,3\n",
			"OK|1,4|OK|OK|1,4",
		},
		"invalid board sizes": {
			"BEGIN\nSTART 4\nRECTSTART 15,20\nSTART x\nRECTSTART 9,9\n",
			"ERROR send START before asking for a move(|ERROR the board must be .*){3}|OK",
		},
		"invalid stones": {
			"START 9\nTURN 9,0\nTURN x\nBOARD\n1,1,3\n2,2,1\nDONE\nBOARD\n1,1,1\nDONE\nTURN 1,1\nTURN 1,1\n",
			"OK|ERROR 9,0 is off the board|ERROR invalid move .*|ERROR invalid stone .*|ERROR invalid position: .*|" +
				move + "|ERROR 1,1 is already taken",
		},
		"unsupported rule": {"START 15\nINFO rule 8\nBEGIN\nINFO rule 4\nBEGIN\n", "OK|ERROR .*not rule 8|" + move},
		"six in a row does not win under rule 1": {
			"START 15\nINFO rule 1\nBOARD\n0,0,1\n1,0,1\n2,0,1\n3,0,1\n4,0,1\n5,0,1\n" +
				"0,9,2\n1,9,2\n2,9,2\n3,9,2\n9,5,2\n9,12,2\nDONE\n",
			"OK|4,9",
		},
		"very long line": {strings.Repeat("x", 100_000) + "\nSTART 15\n", "(UNKNOWN .*|)+OK"},
	} {
		var out strings.Builder
		err := Brain{Level: bot.Medium, Version: "1"}.Serve(t.Context(), strings.NewReader(tt.in), &out)
		want := strings.ReplaceAll(tt.want, "|", "\n")
		if err != nil || !regexp.MustCompile("^"+want+"\n$").MatchString(out.String()) {
			t.Errorf("%s: got error %v and output %q, want no error and output matching %q", name, err, &out, want)
		}
	}
}

func TestBrainThinkTimeRespectsLimits(t *testing.T) {
	for want, info := range map[time.Duration]map[string]int64{
		0:                      {"TIME_LEFT": 2147483647, "TIMEOUT_MATCH": 0},
		1:                      {"TIMEOUT_TURN": 0},
		790 * time.Millisecond: {"TIMEOUT_TURN": 1000, "TIME_LEFT": 60_000},
		90 * time.Millisecond:  {"TIMEOUT_TURN": 1000, "TIME_LEFT": 2000, "TIMEOUT_MATCH": 60_000},
		190 * time.Millisecond: {"TIMEOUT_MATCH": 10_000},
	} {
		if got := (&session{size: 10, info: info}).thinkTime(); got != want {
			t.Errorf("%v: got %v, want %v", info, got, want)
		}
	}
}

func TestThreadNum(t *testing.T) {
	for value, want := range map[string]int{"4": 4, "1": 1, "0": 1, "-3": 1, "many": 1, "9999999999": math.MaxInt32} {
		s := &session{info: map[string]int64{}}
		if _, err := s.handle(t.Context(), "INFO", "thread_num "+value); err != nil || s.player().Threads != want {
			t.Errorf("thread_num %s: got %d threads, %v, want %d", value, s.player().Threads, err, want)
		}
	}
}

func FuzzBrain(f *testing.F) {
	f.Add("START 5\nBOARD\n1,1,2\nDONE\nTAKEBACK 1,1\nINFO time_left 1\nTURN 2,2\nRESTART\nBEGIN")
	f.Add("START 5\nSWAP2BOARD\nDONE\nSWAP2BOARD\n1,1\n2,2\n3,3\nDONE\nTURN 0,0")
	f.Fuzz(func(t *testing.T, in string) {
		var out strings.Builder
		if err := (Brain{Level: bot.Easy}).Serve(t.Context(), strings.NewReader(in), &out); err != nil {
			t.Fatal(err)
		}
		valid := regexp.MustCompile(`^((OK|SWAP|\d+,\d+( \d+,\d+){0,2}|(ERROR |UNKNOWN |name=).*)\n)*$`)
		if !valid.MatchString(out.String()) {
			t.Fatalf("got output %q, want only valid protocol replies", &out)
		}
	})
}
