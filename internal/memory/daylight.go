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

// Sky follows the dark from frame to frame, since no rulebook says how long a day is.
type Sky struct {
	// dark is as it is at the tick now.
	now, dark int
	// past is as it was at the tick sampled, and rise by how much it had changed in the skyTicks before it last did, at the tick changed.
	sampled, past, rise, changed int
	seen                         bool
	// The present night or day began at the tick since, which is zero if that was not seen.
	night bool
	since int
	// nightTicks and dayTicks are how long the last whole ones were, or zero.
	nightTicks, dayTicks int
}

func (s *Sky) watch(now, dark int) {
	first := !s.seen
	s.now, s.dark = now, dark
	if first || now-s.sampled >= skyTicks {
		if !first && dark != s.past {
			s.rise, s.changed = (dark-s.past)*skyTicks/(now-s.sampled), now
		} else if dark == 0 || now-s.changed >= steadyTicks {
			s.rise = 0
		}
		s.sampled, s.past, s.seen = now, dark, true
	}
	if s.Night() == s.night {
		return
	}
	if s.since > 0 && s.night {
		s.nightTicks = now - s.since
	} else if s.since > 0 {
		s.dayTicks = now - s.since
	}
	s.night = !s.night
	if !first {
		s.since = now
	}
}

// Night reports whether it is night, or so early in the morning that what came out then is still about.
func (s *Sky) Night() bool {
	return s.dark >= world.Nightfall || s.night && s.rise <= 0 && s.now-s.changed < steadyTicks && s.dark >= morning
}

// Dusk reports whether night is coming on.
func (s *Sky) Dusk() bool { return !s.Night() && (s.darkening() || s.TicksToNight() <= duskTicks) }

func (s *Sky) darkening() bool { return s.rise > 0 && s.dark >= firstShadow }

// TicksToNight is about how long the light will last. If there is no telling, it is very long.
func (s *Sky) TicksToNight() int {
	switch left := s.since + s.dayTicks - s.now; {
	case s.Night():
		return 0
	case s.darkening():
		return (world.Nightfall - s.dark) * skyTicks / s.rise
	case s.dayTicks > 0 && left >= -skyTicks:
		return max(left, 0)
	}
	return math.MaxInt32
}

// NightTicks is how long the last whole night was, or zero.
func (s *Sky) NightTicks() int { return s.nightTicks }

// TicksToDay is about how much of the night is left. One that has outlasted any before is taken to be half over.
func (s *Sky) TicksToDay() (ticks int, sure bool) {
	past := s.now - s.since
	switch {
	case !s.Night():
		return 0, true
	case s.since > 0 && past <= s.nightTicks+skyTicks:
		return max(s.nightTicks-past, 0), s.nightTicks > 0
	}
	return past, false
}

// Twilight is "dusk" or "night", or empty by day.
func (s *Sky) Twilight() string {
	switch {
	case s.Night():
		return "night"
	case s.Dusk():
		return "dusk"
	}
	return ""
}
