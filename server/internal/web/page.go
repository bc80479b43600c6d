package web

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"fmt"
	"net/http"
	"net/url"
	"time"
)

// dist is built from the folder page by "make generate".
//
//go:embed dist
var dist embed.FS

const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"

// newPage serves the page at / and at /GAME_ID, from both of which its assets
// have the same relative address.
func newPage() http.Handler {
	mux := http.NewServeMux()
	index := file("index.html", "text/html; charset=utf-8")
	mux.Handle("GET /{$}", index)
	mux.Handle("GET /{game}", index)
	mux.HandleFunc("GET /{game}/{$}", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Location", "../"+url.PathEscape(r.PathValue("game"))) // It is relative for a proxy's sake.
		w.WriteHeader(http.StatusFound)
	})
	mux.Handle("GET /assets/app.js", file("assets/app.js", "text/javascript; charset=utf-8"))
	mux.Handle("GET /assets/app.css", file("assets/app.css", "text/css; charset=utf-8"))
	mux.Handle("GET /assets/icon.svg", file("assets/icon.svg", "image/svg+xml"))
	return mux
}

func file(name, contentType string) http.HandlerFunc {
	content, err := dist.ReadFile("dist/" + name)
	if err != nil {
		panic(err)
	}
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
