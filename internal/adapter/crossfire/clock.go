package crossfire

import (
	"math"
	"time"
)

// clock counts the server's ticks in play. It outlives a connection.
type clock struct{ ticks int }

func (c *clock) now() int     { return c.ticks }
func (c *clock) advance()     { c.ticks++ }
func (c *clock) set(tick int) { c.ticks = tick }

const (
	// Timing starts at the second tick, since the first may have waited behind the login.
	firstTimedTick = 2
	timedTicks     = 6
)

// tickTimer times a connection's first ticks, since the server does not say how long one is.
type tickTimer struct {
	ticks int
	start time.Time
}

// tick counts one that has just ended.
func (t *tickTimer) tick() {
	t.ticks++
	if t.ticks == firstTimedTick {
		t.start = time.Now()
	}
}

// done reports whether enough ticks have been timed.
func (t *tickTimer) done() bool { return t.ticks >= firstTimedTick+timedTicks }

// tickMS is the length of a tick in whole milliseconds. It is right at the moment that the timer is done.
func (t *tickTimer) tickMS() float64 {
	return max(math.Round(float64(time.Since(t.start))/float64(time.Millisecond)/timedTicks), 1)
}
