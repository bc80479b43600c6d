package web

import (
	"cmp"
	"fmt"
	"net/http"
	"path"
	"strings"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/tictactoe/tictactoe/internal/notation"
	"github.com/tictactoe/tictactoe/internal/record"
	"github.com/tictactoe/tictactoe/server/internal/rpc"
)

var httpStatuses = map[codes.Code]int{
	codes.InvalidArgument:   http.StatusBadRequest,
	codes.NotFound:          http.StatusNotFound,
	codes.ResourceExhausted: http.StatusTooManyRequests,
	codes.Unavailable:       http.StatusServiceUnavailable,
}

// download serves a game's record, for a name such as GAME_ID.sgf.
func download(w http.ResponseWriter, r *http.Request, service *rpc.Service, name string, format record.Format) {
	history, err := service.History(r, strings.TrimSuffix(name, path.Ext(name)))
	if err != nil {
		refusal := status.Convert(err)
		http.Error(w, refusal.Message(), cmp.Or(httpStatuses[refusal.Code()], http.StatusInternalServerError))
		return
	}
	var content []byte
	game, err := record.FromStatus(history)
	if err == nil {
		content, err = format.Encode([]record.Game{game}, notation.Default)
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusUnprocessableEntity)
		return
	}
	h := w.Header()
	h.Set("Content-Type", format.MediaType())
	h.Set("Content-Disposition", fmt.Sprintf(`attachment; filename="%s.%s"`, game.ID, format))
	h.Set("X-Content-Type-Options", "nosniff")
	h.Set("Cache-Control", "no-store") // The game may go on, and a name in it may be erased.
	_, _ = w.Write(content)            // If this fails, the client has gone.
}
