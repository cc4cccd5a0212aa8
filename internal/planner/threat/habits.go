package threat

import "math"

const (
	// patrolProof is how many side ways killers must walk past, and never turn, to count as walking a beat.
	patrolProof = 6
	// paceProof is how many of their ticks must have been watched before a speed is believed.
	paceProof = 8
	// A speed is in steps a tick, to the nearest speedUnit. A move faster than topSpeed is a leap, and says nothing of it.
	speedUnit, topSpeed = 0.25, 2
)

// habits is what watching has shown of how the killers move.
type habits struct {
	// fickle is true once one has turned back where it had another way, and turns once one has gone round a corner.
	fickle, turns bool
	// passed counts the side ways that they have walked by, going away from the hero.
	passed int

	hunting, fleeing pace
}

// patrolling reports whether they have shown that they walk a straight beat, and hunt nobody.
func (h *habits) patrolling() bool { return !h.turns && h.passed >= patrolProof }

// speeds are those of a dangerous killer and of a frightened one. Until it has been watched, each is as fast as the hero.
func (h *habits) speeds() (hunting, fleeing float32) { return h.hunting.speed(), h.fleeing.speed() }

// timeMove counts a move of some steps, with the ticks that the killer stood before it. A long stand is no part of its pace.
func (h *habits) timeMove(was, now track, steps int) {
	elapsed := now.seen - was.seen
	if was.frightened != now.frightened || was.still >= rootedTicks || steps > topSpeed*elapsed {
		return
	}
	p := &h.hunting
	if now.frightened {
		p = &h.fleeing
	}
	p.steps += steps
	p.ticks += was.still + elapsed
}

type pace struct{ steps, ticks int }

func (p pace) speed() float32 {
	if p.ticks < paceProof {
		return 1
	}
	return float32(max(math.Round(float64(p.steps)/float64(p.ticks)/speedUnit), 1) * speedUnit)
}
