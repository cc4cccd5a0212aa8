// Package shutdown stops what a run has started, in the reverse of the order in which it started.
package shutdown

import (
	"context"
	"errors"
	"slices"
)

// Stack is like a function's deferred calls, but can outlive the function.
// The zero value is empty. It is not safe for concurrent use.
type Stack struct{ stops []func() error }

// Defer adds a function for Close to call.
func (s *Stack) Defer(stop func() error) { s.stops = append(s.stops, stop) }

// Go runs work in a goroutine until Close cancels its context and waits for it. The end of
// ctx does not cancel it, so that a server is still there while its client says goodbye.
func (s *Stack) Go(ctx context.Context, work func(context.Context) error) {
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	done := make(chan error, 1)
	go func() { done <- work(ctx) }()
	s.Defer(func() error {
		cancel()
		return <-done
	})
}

// Close stops everything, last first, and joins the errors. It leaves the stack empty.
func (s *Stack) Close() error {
	var errs []error
	for _, stop := range slices.Backward(s.stops) {
		errs = append(errs, stop())
	}
	s.stops = nil
	return errors.Join(errs...)
}
