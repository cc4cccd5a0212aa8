// Package cooldown puts things off for some ticks. Every zero value in it is ready for use.
package cooldown

import "maps"

// Long is the usual cooldown of something that is not expected to work soon.
const Long = 500

// Set is the cooldowns that several parts of the planner share.
type Set struct {
	// Acts holds the acts that the server will not accept or that did nothing, by world.Do.On.
	Acts Table[string]
	// Things holds the ids of the creatures and piles that are left alone.
	Things Table[string]
	// Healing runs once resting has been found not to heal.
	Healing Timer
	// Hiding runs while the hero is making for a shelter or closing one, which puts off running from foes.
	Hiding Timer
}

// Timer is one cooldown.
type Timer struct{ until int }

// Start runs it for some ticks from now, in place of whatever was left.
func (t *Timer) Start(now, ticks int) { t.until = now + ticks }

// Active reports whether it is still running.
func (t *Timer) Active(now int) bool { return t.until > now }

// Table is a cooldown for each key.
type Table[K comparable] struct {
	until map[K]int
	// sweepAt is the size at which the cooldowns that have run out are next dropped.
	sweepAt int
}

// Start runs a key's cooldown for some ticks from now, in place of whatever was left.
func (t *Table[K]) Start(key K, now, ticks int) {
	const leastSweep = 64
	if t.until == nil {
		t.until = map[K]int{}
	}
	if len(t.until) >= t.sweepAt {
		maps.DeleteFunc(t.until, func(_ K, until int) bool { return until <= now })
		t.sweepAt = 2*len(t.until) + leastSweep
	}
	t.until[key] = now + ticks
}

// Active reports whether a key's cooldown is still running.
func (t *Table[K]) Active(key K, now int) bool { return t.until[key] > now }

// Stop ends a key's cooldown early.
func (t *Table[K]) Stop(key K) { delete(t.until, key) }

// Strikes counts the failures in a row of each key.
type Strikes[K comparable] struct{ counts map[K]int }

// Add counts a failure, and returns the cooldown that it earns. The first few are free.
// After those it is 8 ticks, and four times as long each time, up to [Long].
func (s *Strikes[K]) Add(key K, free int) (ticks int) {
	const shortest, growths, mostKeys = 8, 4, 1024
	if s.counts == nil || len(s.counts) > mostKeys {
		s.counts = map[K]int{}
	}
	s.counts[key]++
	if s.counts[key] <= free {
		return 0
	}
	return min(shortest<<(2*min(s.counts[key]-free-1, growths)), Long)
}

// Has reports whether a key has failed since it last worked.
func (s *Strikes[K]) Has(key K) bool { return s.counts[key] > 0 }

// Clear notes that a key has worked.
func (s *Strikes[K]) Clear(key K) { delete(s.counts, key) }
