package memory

import (
	"math"

	"github.com/errant/errant/internal/world"
)

const (
	// Dusk begins when the dark has risen to firstShadow. The night is over when it has fallen below morning.
	firstShadow, morning = 5, 30
	// skyTicks is over how long the dark is watched, to see how fast it changes.
	skyTicks = 8
	// A dark that has not changed for steadyTicks is neither coming on nor lifting.
	steadyTicks = 100
)

// sky follows the dark from frame to frame, since no rulebook says how long a day is.
type sky struct {
	// dark is as it was at tick, and rise by how much it had changed in the skyTicks before it last did, at the tick changed.
	tick, dark, rise, changed int
	seen                      bool
}

func (s *sky) observe(now, dark int) {
	if s.seen && now-s.tick < skyTicks {
		return
	}
	if s.seen && dark != s.dark {
		s.rise, s.changed = (dark-s.dark)*skyTicks/(now-s.tick), now
	} else if dark == 0 || now-s.changed >= steadyTicks {
		s.rise = 0
	}
	s.tick, s.dark, s.seen = now, dark, true
}

// Night reports whether it is night, or so early in the morning that what came out then is still about.
func (m *Memory) Night() bool {
	return m.Dark >= world.Nightfall || m.sky.rise < 0 && m.Dark >= morning
}

// Dusk reports whether night is coming on.
func (m *Memory) Dusk() bool { return !m.Night() && m.sky.rise > 0 && m.Dark >= firstShadow }

// TicksToNight is about how long the light will last. Before dusk there is no telling, and it is very long.
func (m *Memory) TicksToNight() int {
	switch {
	case m.Night():
		return 0
	case m.Dusk():
		return (world.Nightfall - m.Dark) * skyTicks / m.sky.rise
	}
	return math.MaxInt32
}

// Twilight is "dusk" or "night", or empty by day.
func (m *Memory) Twilight() string {
	switch {
	case m.Night():
		return "night"
	case m.Dusk():
		return "dusk"
	}
	return ""
}
