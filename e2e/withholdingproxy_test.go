package e2e

import (
	"context"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

// A withholdingProxy forwards HTTP requests to a server, but holds back the replies to one method until release is
// called. The calls themselves take effect.
type withholdingProxy struct {
	*httptest.Server
	t        *testing.T
	withheld context.Context
	release  func()
}

func newWithholdingProxy(t *testing.T, s *server, method string) *withholdingProxy {
	withheld, markWithheld := context.WithCancel(context.Background())
	released, release := context.WithCancel(context.Background())
	forward := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: s.http})
	forward.ErrorLog = log.New(t.Output(), "", 0)
	forward.ModifyResponse = func(resp *http.Response) error {
		if strings.HasSuffix(resp.Request.URL.Path, method) {
			markWithheld()
			select {
			case <-released.Done():
			case <-resp.Request.Context().Done():
			}
		}
		return nil
	}
	p := &withholdingProxy{Server: httptest.NewServer(forward), t: t, withheld: withheld, release: release}
	t.Cleanup(func() {
		release()
		markWithheld()
		p.CloseClientConnections()
		p.Close()
	})
	return p
}

// awaitReply waits until the server has replied to the method.
func (p *withholdingProxy) awaitReply() {
	wait.Receive(p.t, "the proxy to withhold a reply", p.withheld.Done())
}
