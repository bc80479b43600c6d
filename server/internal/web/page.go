// Package web serves the web page, and downloads of game records.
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

const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"

// NewPage serves the page at / and at /ID, from both of which its assets
// have the same relative address. The page of a private server is told that it is.
// An id with a format's extension is a download instead.
func NewPage(private bool, read Downloader) http.Handler {
	mux := http.NewServeMux()
	html := built("index.html")
	if private {
		html = bytes.Replace(html, []byte("<body>"), []byte("<body data-private>"), 1)
	}
	index := file(html, "text/html; charset=utf-8")
	mux.Handle("GET /{$}", index)
	mux.HandleFunc("GET /{game}", func(w http.ResponseWriter, r *http.Request) {
		if format, isDownload := record.FormatOf(r.PathValue("game")); isDownload {
			serveDownload(w, r, read, r.PathValue("game"), format)
		} else {
			index(w, r)
		}
	})
	mux.HandleFunc("GET /{game}/{$}", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Location", "../"+url.PathEscape(r.PathValue("game"))) // It is relative for a proxy's sake.
		w.WriteHeader(http.StatusFound)
	})
	mux.Handle("GET /assets/app.js", file(built("assets/app.js"), "text/javascript; charset=utf-8"))
	mux.Handle("GET /assets/app.css", file(built("assets/app.css"), "text/css; charset=utf-8"))
	mux.Handle("GET /assets/icon.svg", file(built("assets/icon.svg"), "image/svg+xml"))
	return mux
}

func built(name string) []byte {
	content, err := dist.ReadFile("dist/" + name)
	if err != nil {
		panic(err)
	}
	return content
}

func file(content []byte, contentType string) http.HandlerFunc {
	etag := fmt.Sprintf(`"%.12x"`, sha256.Sum256(content))
	return func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Content-Type", contentType)
		h.Set("Content-Security-Policy", policy)
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Referrer-Policy", "same-origin")
		h.Set("Cache-Control", "no-cache") // An upgrade must show at once.
		h.Set("ETag", etag)
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
	}
}
