// Package interrupt turns Ctrl-C and SIGTERM into the cancellation of contexts.
package interrupt

import (
	"context"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
)

// handlerKey is the context key of the function, if any, that handles the next Ctrl-C.
type handlerKey struct{}

// Notify returns a context that is canceled by Ctrl-C or SIGTERM. Any signal after that is not caught, and so ends the
// process at once.
func Notify(parent context.Context) context.Context {
	var handler atomic.Pointer[func()]
	ctx, cancel := context.WithCancel(context.WithValue(parent, handlerKey{}, &handler))
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		defer cancel()
		defer signal.Stop(signals)
		for <-signals == os.Interrupt {
			handle := handler.Swap(nil)
			if handle == nil {
				return
			}
			go (*handle)() // It can block on its output, which must not delay the next signal.
		}
	}()
	return ctx
}

// Graceful lets a command finish its work after the first Ctrl-C. That Ctrl-C calls announce and cancels the returned
// context, instead of canceling ctx. A second Ctrl-C, or SIGTERM, cancels both contexts.
func Graceful(ctx context.Context, announce func()) context.Context {
	graceful, cancel := context.WithCancel(ctx)
	handle := func() {
		announce()
		cancel()
	}
	if handler, ok := ctx.Value(handlerKey{}).(*atomic.Pointer[func()]); ok {
		handler.Store(&handle)
	}
	return graceful
}
