// Package wait says how long to wait between tries, and waits for as long as a context allows.
package wait

import (
	"context"
	"time"

	"github.com/cenkalti/backoff/v5"
)

// Backoff returns waits that double from first up to limit. They have no
// jitter, so they are the same in every run, as simulated time needs.
func Backoff(first, limit time.Duration) *backoff.ExponentialBackOff {
	return &backoff.ExponentialBackOff{InitialInterval: first, Multiplier: 2, MaxInterval: limit}
}

// Sleep waits for d or until ctx ends, and reports whether ctx is still live.
func Sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
	return ctx.Err() == nil
}
