package web

import (
	"net/http"

	"github.com/tictactoe/tictactoe/sdk/python"
)

// servePythonPackage serves the Python package that matches this server. It needs no token, even on a private server,
// because pip sends none.
func servePythonPackage(w http.ResponseWriter, r *http.Request) {
	archive, err := python.Archive()
	if err != nil {
		http.Error(w, "cannot pack the Python package: "+err.Error(), http.StatusInternalServerError)
		return
	}
	serveFile(archive, "application/zip")(w, r)
}
