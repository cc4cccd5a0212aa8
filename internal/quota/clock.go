package quota

import "time"

// clock is the time that quotas go by: the wall's when it was started, plus
// the time that has really passed. So setting the machine's clock forward
// brings no new day, and a night's sleep does.
type clock struct {
	wall, started time.Time
	slept         time.Duration
}

// Without its monotonic reading, wall compares with stored times as they do with each other.
func newClock() clock { return clock{time.Now().Round(0), time.Now(), slept()} }

func (c clock) now() time.Time {
	return c.wall.Add(time.Since(c.started) + (slept() - c.slept).Round(time.Second))
}

// Now is the time by which the chain's quotas are kept in live play.
func (c *FallbackChain) Now() time.Time { return c.clock.now() }
