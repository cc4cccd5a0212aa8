package wait

import (
	"context"
	"testing"
	"testing/synctest"
	"time"
)

func TestBackoffDoublesExactlyToItsLimitAndResets(t *testing.T) {
	b := Backoff(time.Second, 5*time.Second)
	for range 2 {
		for i, want := range []time.Duration{time.Second, 2 * time.Second, 4 * time.Second, 5 * time.Second, 5 * time.Second} {
			if got := b.NextBackOff(); got != want {
				t.Errorf("wait %d is %v, want %v", i, got, want)
			}
		}
		b.Reset()
	}
}

func TestSleepEndsWithItsContext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		began := time.Now()
		for _, c := range []struct {
			sleep, elapsed time.Duration
			live           bool
		}{{time.Second, time.Second, true}, {time.Hour, time.Minute, false}, {0, time.Minute, false}} {
			if live := Sleep(ctx, c.sleep); live != c.live || time.Since(began) != c.elapsed {
				t.Errorf("Sleep(%v) = %v at %v, want %v at %v", c.sleep, live, time.Since(began), c.live, c.elapsed)
			}
		}
	})
}
