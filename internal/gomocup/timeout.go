package gomocup

import (
	"context"
	"time"
)

// maxTimerDelay is how late a timer can fire before that is taken as a sign that this process was suspended.
const maxTimerDelay = 100 * time.Millisecond

// WithTimeout returns a context whose cause is context.DeadlineExceeded after the timeout. The timeout starts again if
// it passes while this process is suspended, as by Ctrl-Z, because an engine's answer might be waiting to be read.
func WithTimeout(parent context.Context, timeout time.Duration) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(parent)
	var start func() *time.Timer
	start = func() *time.Timer {
		due := time.Now().Add(timeout)
		return time.AfterFunc(timeout, func() {
			if time.Since(due) > maxTimerDelay && ctx.Err() == nil {
				start() // If the context ends first, this timer has no effect.
			} else {
				cancel(context.DeadlineExceeded)
			}
		})
	}
	timer := start()
	return ctx, func() {
		timer.Stop()
		cancel(context.Canceled)
	}
}
