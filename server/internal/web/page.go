// Package web serves the web page, downloads of game records, and the Python package.
package web

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"fmt"
	"net/http"
	"net/url"
	"time"

	"github.com/tictactoe/tictactoe/internal/record"
)

// dist is built from the top-level web directory by "make generate".
//
//go:embed dist
var dist embed.FS

const contentSecurityPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; " +
	"connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; " +
	"require-trusted-types-for 'script'"

// A ServerKind tells the page's script what kind of server it comes from, through an attribute in the HTML.
type ServerKind string

// The kinds of server.
const (
	Public ServerKind = "public"
	// Private means that signing up needs a code.
	Private ServerKind = "private"
	// LocalRun is the server of 'tournament run'. Nobody can join its tournament, and it stops when that ends.
	LocalRun ServerKind = "run"
)

// NewPage returns a handler that serves the web page at / and at /ID. The relative URLs of the assets are the same from
// both paths.
//
// A path with the extension of a record format, such as /ID.sgf, is served as a download instead.
func NewPage(kind ServerKind, read Downloader) http.Handler {
	mux := http.NewServeMux()
	bodyTag := fmt.Appendf(nil, `<body data-server="%s">`, kind)
	html := bytes.Replace(readAsset("index.html"), []byte("<body>"), bodyTag, 1)
	index := serveFile(html, "text/html; charset=utf-8")
	mux.Handle("GET /{$}", index)
	mux.HandleFunc("GET /{game}", func(w http.ResponseWriter, r *http.Request) {
		if format, isDownload := record.FormatOf(r.PathValue("game")); isDownload {
			serveDownload(w, r, read, r.PathValue("game"), format)
		} else {
			index(w, r)
		}
	})
	mux.HandleFunc("GET /{game}/{$}", func(w http.ResponseWriter, r *http.Request) {
		// The redirect is relative, so that it works behind a proxy that adds a path prefix.
		w.Header().Set("Location", "../"+url.PathEscape(r.PathValue("game")))
		w.WriteHeader(http.StatusFound)
	})
	mux.Handle("GET /assets/app.js", serveFile(readAsset("assets/app.js"), "text/javascript; charset=utf-8"))
	mux.Handle("GET /assets/app.css", serveFile(readAsset("assets/app.css"), "text/css; charset=utf-8"))
	mux.Handle("GET /assets/icon.svg", serveFile(readAsset("assets/icon.svg"), "image/svg+xml"))
	mux.HandleFunc("GET /sdk/python.zip", servePythonPackage)
	return mux
}

func readAsset(name string) []byte {
	content, err := dist.ReadFile("dist/" + name)
	if err != nil {
		panic(err)
	}
	return content
}

func serveFile(content []byte, contentType string) http.HandlerFunc {
	etag := fmt.Sprintf(`"%.12x"`, sha256.Sum256(content))
	return func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Content-Type", contentType)
		h.Set("Content-Security-Policy", contentSecurityPolicy)
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Referrer-Policy", "same-origin")
		h.Set("Cache-Control", "no-cache") // Revalidate, so that an upgrade takes effect immediately.
		h.Set("ETag", etag)
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
	}
}
