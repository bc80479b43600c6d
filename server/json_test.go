package server_test

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/server"
)

func TestJSONErrorsListValidFieldsAndValues(t *testing.T) {
	t.Parallel()
	f := newFixture(t, server.Config{})
	var player struct{ Token string }
	_, _, body := f.fetch(http.MethodPost, rpcPath+"CreatePlayer", `{"name": "ada"}`)
	must.NoError(t, json.Unmarshal([]byte(body), &player))

	for _, contentType := range []string{"application/json", "application/json; charset=utf-8"} {
		create := func(request string) (int, http.Header, string) {
			return f.fetch(http.MethodPost, rpcPath+"CreateGame", request,
				"Authorization", "Bearer "+player.Token, "Content-Type", contentType)
		}
		for request, want := range map[string]string{
			`{"rules": {"variant": "renju"}}`: `rules.variant cannot be "renju"; ` +
				`the valid values are: VARIANT_UNSPECIFIED,`,
			`{"rules": {"winlength": 5}}`: "rules.winlength is not a field of Rules, " +
				"whose fields are: size, winLength,",
			`{"size": 15}`:                   "size is not a field of CreateGameRequest, whose fields are: rules,",
			`{"opening": [{"column": 1}]}`:   "opening.column is not a field of Cell, whose fields are: row, col",
			`{"\u001b[2J": 1}`:               `\x1b[2J is not a field`,
			`{"rules": {"size": "large"}}`:   "rules.size must be of type int32",
			`{"rules": {"moveTimeout": 30}}`: `must be a number of seconds in a string, such as "30s"`,
		} {
			status, header, body := create(request)
			var reply struct{ Message string }
			must.NoError(t, json.Unmarshal([]byte(body), &reply))
			reason := header.Get("error-reason")
			if status != http.StatusBadRequest || reason != "INVALID_FIELD" || !strings.Contains(reply.Message, want) {
				t.Errorf("%s: got %d, %s, %s; want INVALID_FIELD and %s", request, status, reason, reply.Message, want)
			}
		}
		_, _, body := create(`{"rules": {"size": 15, "win_length": 5, "variant": "VARIANT_RENJU"}}`)
		if !strings.Contains(body, "VARIANT_RENJU") {
			t.Errorf("valid request: got %s, want a renju game", body)
		}
	}

	const watch = `{"game": "x"}`
	envelope := "\x00\x00\x00\x00" + string(rune(len(watch))) + watch
	_, _, body = f.fetch(http.MethodPost, rpcPath+"Watch", envelope, "Content-Type", "application/connect+json")
	if !strings.Contains(body, "game is not a field of WatchRequest") {
		t.Errorf("streaming call: got %q, want an error about the unknown field", body)
	}
}
