package nav

import (
	"errors"

	"github.com/errant/errant/internal/world"
)

const (
	// healPatience is how many ticks the hero waits for a hit point, or slowHeals times what the rulebook says that one takes.
	healPatience, slowHeals = 40, 3
	// shoreFlood is the cells searched for a way off ground that hurts.
	shoreFlood = 400
)

// errTooHurt means that the only way is over ground that would kill the hero as it is now.
var errTooHurt = errors.New("the ground on the way would kill the hero")

// tolls adds up the hit points that a path costs: in all, on its first stretch of ground that hurts, and on its worst.
// The hero can heal between two stretches.
func (x *trapIndex) tolls(path []world.Pos) (all, first, worst int) {
	stretch := 0
	for _, at := range path {
		effect, _ := x.effectAt(at)
		toll := x.toll(effect)
		if toll == 0 {
			stretch = 0
		}
		all, stretch = all+toll, stretch+toll
		if stretch == all {
			first = stretch
		}
		worst = max(worst, stretch)
	}
	return all, first, worst
}

// awaitStrength holds the hero at the edge of ground that hurts, until it has the hit points to cross and come back.
// If those do not come, it crosses with any that will do. It reports whether the hero is to wait.
func (w *Walker) awaitStrength(t *Trip) (bool, error) {
	m, x := w.mem, &w.terrain.trapIndex
	next, _ := x.effectAt(t.path[0])
	if x.toll(next) == 0 {
		t.healedAt = 0
		return false, nil
	}
	here, _ := x.effectAt(m.You.At)
	_, toll, _ := x.tolls(t.path)
	hp := x.hp()
	if t.healedAt == 0 || hp.Now > t.hp {
		t.healedAt = m.Now
	}
	t.hp = hp.Now
	wading := here.Harms() && (here.Lingers || hp.Now > toll)
	switch healing := m.Now-t.healedAt < max(healPatience, slowHeals*m.Book.Heals); {
	case !wading && healing && hp.Now < min(hp.Most, 2*toll+1):
		return true, nil
	case hp.Now <= toll:
		return false, errTooHurt
	}
	return false, nil
}

// StepOff returns a step toward harmless ground, if an act would keep the hero too long on ground that hurts.
// It never idles there, and works there only while it can still get out alive.
func (t *Terrain) StepOff(act world.Act) (world.Act, bool) {
	m := t.mem
	here, _ := t.effectAt(m.You.At)
	if act.Do == world.DoMove || here.Hurts == 0 || !here.Lingers && here.Hurts < t.hp().Now {
		return act, false
	}
	path := t.toShore()
	toll, _, _ := t.tolls(path)
	ticks := 1
	switch act.Do {
	case world.DoGather:
		ticks = max(m.TileAt(m.Book.Wrap.Neighbour(m.You.At, act.Dir)).Ticks, 1)
	case world.DoMake:
		ticks = max(m.Book.Recipes[act.Recipe].Ticks, 1)
	}
	affordable := act.Do != world.DoWait && t.hp().Now > toll+ticks*here.Hurts
	// Ground that may only hurt on entry is a better bet than a way out that is sure to kill.
	if len(path) == 0 || affordable || !here.Lingers && toll >= t.hp().Now {
		return act, false
	}
	return t.moveTo(path[0]), true
}

// toShore is the shortest way to a cell that does nothing to the hero. It is empty if there is none.
func (t *Terrain) toShore() []world.Pos {
	grid := t.known().dare(braving).warily()
	grid.hemmed = true
	flood := t.flood(grid, shoreFlood, t.mem.You.At)
	for i := 1; i < flood.Reached(); i++ {
		if at, _ := flood.Nth(i); !t.Trapped(at) {
			return flood.Path(at)
		}
	}
	return nil
}
