package memory

import (
	"math"

	"github.com/errant/errant/internal/world"
)

const (
	// Dusk begins when the dark has risen to firstShadow. The night is over when it has fallen below morning.
	firstShadow, morning = 5, 30
	// Where the dark comes all at once, dusk is the last duskTicks of a day that is as long as the one before.
	duskTicks = 40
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
	// The present night or day began at the tick since, which is zero if that was not seen.
	night bool
	since int
	// nightTicks and dayTicks are how long the last whole ones were, or zero.
	nightTicks, dayTicks int
}

func (m *Memory) watchSky() {
	s, first := &m.sky, !m.sky.seen
	m.Darkens = m.Darkens || m.Dark > 0
	if first || m.Now-s.tick >= skyTicks {
		if !first && m.Dark != s.dark {
			s.rise, s.changed = (m.Dark-s.dark)*skyTicks/(m.Now-s.tick), m.Now
		} else if m.Dark == 0 || m.Now-s.changed >= steadyTicks {
			s.rise = 0
		}
		s.tick, s.dark, s.seen = m.Now, m.Dark, true
	}
	if m.Night() == s.night {
		return
	}
	if s.since > 0 && s.night {
		s.nightTicks = m.Now - s.since
	} else if s.since > 0 {
		s.dayTicks = m.Now - s.since
	}
	s.night = !s.night
	if !first {
		s.since = m.Now
	}
}

// Night reports whether it is night, or so early in the morning that what came out then is still about.
func (m *Memory) Night() bool {
	return m.Dark >= world.Nightfall || m.sky.night && m.sky.rise <= 0 && m.Now-m.sky.changed < steadyTicks && m.Dark >= morning
}

// Dusk reports whether night is coming on.
func (m *Memory) Dusk() bool { return !m.Night() && (m.darkening() || m.TicksToNight() <= duskTicks) }

func (m *Memory) darkening() bool { return m.sky.rise > 0 && m.Dark >= firstShadow }

// TicksToNight is about how long the light will last. If there is no telling, it is very long.
func (m *Memory) TicksToNight() int {
	switch left := m.sky.since + m.sky.dayTicks - m.Now; {
	case m.Night():
		return 0
	case m.darkening():
		return (world.Nightfall - m.Dark) * skyTicks / m.sky.rise
	case m.sky.dayTicks > 0 && left >= -skyTicks:
		return max(left, 0)
	}
	return math.MaxInt32
}

// NightTicks is how long the last whole night was, or zero.
func (m *Memory) NightTicks() int { return m.sky.nightTicks }

// TicksToDay is about how much of the night is left. One that has outlasted any before is taken to be half over.
func (m *Memory) TicksToDay() (ticks int, sure bool) {
	past := m.Now - m.sky.since
	switch {
	case !m.Night():
		return 0, true
	case m.sky.since > 0 && past <= m.sky.nightTicks+skyTicks:
		return max(m.sky.nightTicks-past, 0), m.sky.nightTicks > 0
	}
	return past, false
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
