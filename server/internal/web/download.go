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
	"github.com/tictactoe/tictactoe/internal/spreadsheet"
)

var httpStatuses = map[codes.Code]int{
	codes.InvalidArgument:   http.StatusBadRequest,
	codes.NotFound:          http.StatusNotFound,
	codes.ResourceExhausted: http.StatusTooManyRequests,
	codes.Unavailable:       http.StatusServiceUnavailable,
}

// A History is a game with its moves, and with its round and any ruling if it belongs to a tournament.
type History struct {
	Status *pb.GetStatusResponse
	Round  int
	Ruling match.Outcome
	// Entrants is nil unless a whole tournament is downloaded. It then lists the names that the file's games can
	// contain, so that the need for a byte order mark is known before the first game is sent.
	Entrants []string
}

// A Downloader calls yield with the game that has the given ID. If the ID belongs to a tournament, it calls yield with
// each of the tournament's games, until yield returns false. Any error that it returns is a gRPC status.
type Downloader func(r *http.Request, id string, yield func(History) (more bool)) error

// A download is a file that is streamed one game at a time, because a tournament can have a million games.
type download struct {
	w       http.ResponseWriter
	name    string
	format  record.Format
	started bool
	// encodeErr is the reason why a game could not be encoded in the format.
	encodeErr error
}

// serveDownload serves the record of a game or a tournament, for a name such as ID.sgf.
func serveDownload(w http.ResponseWriter, r *http.Request, read Downloader, name string, format record.Format) {
	text := strings.TrimSuffix(name, path.Ext(name))
	id, _ := match.ParseID(text)
	d := &download{w: w, name: fmt.Sprintf("%s.%s", id, format), format: format}
	err := read(r, text, d.writeGame)
	switch s := status.Convert(err); {
	case d.started && (err != nil || d.encodeErr != nil):
		panic(http.ErrAbortHandler) // Abort the connection, so that a partial file does not look complete.
	case err != nil:
		http.Error(w, s.Message(), cmp.Or(httpStatuses[s.Code()], http.StatusInternalServerError))
	case d.encodeErr != nil:
		http.Error(w, d.encodeErr.Error(), http.StatusUnprocessableEntity)
	case !d.started:
		http.Error(w, "the tournament has no games yet", http.StatusUnprocessableEntity)
	}
}

func (d *download) writeGame(history History) (more bool) {
	content, err := d.encode(history)
	if err != nil {
		d.encodeErr = err
		return false
	}
	if !d.started {
		d.started = true
		h := d.w.Header()
		h.Set("Content-Type", d.format.MediaType())
		h.Set("Content-Disposition", fmt.Sprintf(`attachment; filename="%s"`, d.name))
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Cache-Control", "no-store") // The game might continue, and a name in it might be erased.
	}
	_, err = d.w.Write(content)
	return err == nil // An error means that the client has disconnected.
}

func (d *download) encode(history History) ([]byte, error) {
	game, err := record.FromStatus(history.Status)
	game.Round, game.Ruling = history.Round, history.Ruling
	switch {
	case err != nil:
		return nil, err
	case d.format == record.PSQ && history.Entrants != nil:
		return nil, errors.New("a .psq file can hold only one game; choose another format for a tournament")
	case d.started:
		return d.format.EncodeWithoutHeader([]record.Game{game}, notation.Default)
	}
	content, err := d.format.Encode([]record.Game{game}, notation.Default)
	if d.format == record.CSV && spreadsheet.NeedsBOM(string(content)+strings.Join(history.Entrants, "")) {
		content = append([]byte(spreadsheet.BOM), content...)
	}
	return content, err
}
