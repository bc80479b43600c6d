package web

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"path"
	"strings"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	pb "github.com/tictactoe/tictactoe/gen/tictactoe/v1"
	"github.com/tictactoe/tictactoe/internal/match"
	"github.com/tictactoe/tictactoe/internal/notation"
	"github.com/tictactoe/tictactoe/internal/record"
)

var httpStatuses = map[codes.Code]int{
	codes.InvalidArgument:   http.StatusBadRequest,
	codes.NotFound:          http.StatusNotFound,
	codes.ResourceExhausted: http.StatusTooManyRequests,
	codes.Unavailable:       http.StatusServiceUnavailable,
}

// A History is a game with its moves, and its round if it is asked for as part of a tournament.
type History struct {
	Status *pb.GetStatusResponse
	Round  int
}

// A Downloader passes to take the game that has an id, or else each game of the tournament that has it, until
// take reports that it wants no more. Its error is a status.
type Downloader func(r *http.Request, id string, take func(History) (more bool)) error

// A download is a file that is sent a game at a time, since a tournament may hold a million.
type download struct {
	w      http.ResponseWriter
	name   string
	format record.Format
	begun  bool
	// unfit says why the format cannot hold a game.
	unfit error
}

// serveDownload serves the record of a game or a tournament, for a name such as ID.sgf.
func serveDownload(w http.ResponseWriter, r *http.Request, read Downloader, name string, format record.Format) {
	text := strings.TrimSuffix(name, path.Ext(name))
	id, _ := match.ParseID(text)
	d := &download{w: w, name: fmt.Sprintf("%s.%s", id, format), format: format}
	err := read(r, text, d.take)
	switch refusal := status.Convert(err); {
	case d.begun && cmp.Or(err, d.unfit) != nil:
		panic(http.ErrAbortHandler) // This breaks the connection, so that half a file cannot pass for a whole one.
	case err != nil:
		http.Error(w, refusal.Message(), cmp.Or(httpStatuses[refusal.Code()], http.StatusInternalServerError))
	case d.unfit != nil:
		http.Error(w, d.unfit.Error(), http.StatusUnprocessableEntity)
	case !d.begun:
		http.Error(w, "the tournament has no games yet", http.StatusUnprocessableEntity)
	}
}

func (d *download) take(history History) (more bool) {
	content, err := d.encode(history)
	if err != nil {
		d.unfit = err
		return false
	}
	if !d.begun {
		d.begun = true
		h := d.w.Header()
		h.Set("Content-Type", d.format.MediaType())
		h.Set("Content-Disposition", fmt.Sprintf(`attachment; filename="%s"`, d.name))
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Cache-Control", "no-store") // A game may go on, and a name in it may be erased.
	}
	_, err = d.w.Write(content)
	return err == nil // Otherwise the client has gone.
}

func (d *download) encode(history History) ([]byte, error) {
	game, err := record.FromStatus(history.Status)
	game.Round = history.Round
	switch {
	case err != nil:
		return nil, err
	case d.format == record.PSQ && game.Round != 0:
		return nil, errors.New("a .psq file can hold only one game; choose another format for a tournament")
	case d.begun:
		return d.format.EncodeMore([]record.Game{game}, notation.Default)
	default:
		return d.format.Encode([]record.Game{game}, notation.Default)
	}
}
