package shutdown

import (
	"context"
	"errors"
	"slices"
	"testing"
)

func TestCloseStopsEverythingOnceAndLastFirst(t *testing.T) {
	var (
		s                 Stack
		order             []string
		errFirst, errWork = errors.New("first"), errors.New("work")
	)
	ctx, cancel := context.WithCancel(t.Context())
	cancel() // The work must outlast it.
	s.Defer(func() error {
		order = append(order, "first")
		return errFirst
	})
	s.Go(ctx, func(ctx context.Context) error {
		<-ctx.Done()
		order = append(order, "work")
		return errWork
	})
	s.Defer(func() error {
		order = append(order, "last")
		return nil
	})
	if err := s.Close(); !errors.Is(err, errFirst) || !errors.Is(err, errWork) {
		t.Errorf("Close gave %v", err)
	}
	if err := s.Close(); err != nil || !slices.Equal(order, []string{"last", "work", "first"}) {
		t.Errorf("the order was %q, and closing again gave %v", order, err)
	}
}
