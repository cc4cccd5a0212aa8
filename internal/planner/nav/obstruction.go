package nav

import (
	"fmt"
	"slices"

	"github.com/errant/errant/internal/pathing"
	"github.com/errant/errant/internal/world"
)

// Obstruction is what last kept the hero from getting somewhere. The zero Obstruction is none.
type Obstruction struct {
	// What is a clause, such as "the pool at 5,0 is in the way, and hurts for 7". It has no words of another player's.
	What string
	Tick int
}

// Obstruction returns the latest. It is forgotten when a way opens.
func (w *Walker) Obstruction() Obstruction { return w.obstruction }

func (w *Walker) obstruct(what string) { w.obstruction = Obstruction{what, w.mem.Now} }

// standing words somebody who is in the way, and why the hero leaves them there if that is not plain.
func (w *Walker) standing(t world.Thing) string {
	m, who := w.mem, "the "+world.Line(world.Spaced(t.Kind), maxName)
	if t.Kind == world.KindHero {
		who = "another player"
	}
	what := fmt.Sprintf("%s at %s is in the way", who, t.At)
	if t.Kind != world.KindHero && m.Standing.Forbids(world.Hunt, t.Kind, t.Name) {
		what += ", and the orders forbid striking it"
	}
	return what
}

// maxName is the most characters of a kind's name that are told.
const maxName = 40

// destination words where a trip leads.
func (w *Walker) destination(t *Trip) string {
	at := t.targets[0]
	if thing := w.firstOn(t.targets[:1]); thing != nil && thing.Kind != world.KindHero {
		return fmt.Sprintf("the %s at %s", world.Line(world.Spaced(thing.Kind), maxName), at)
	}
	if tile := w.mem.TileAt(at); tile.Notable || tile.Fixture != "" {
		return fmt.Sprintf("the %s at %s", w.mem.Ground().Name(tile.Name), at)
	}
	return at.String()
}

// trapOn words the first trap on a path, or returns "".
func (w *Walker) trapOn(path []world.Pos) string {
	i := slices.IndexFunc(path, w.terrain.Trapped)
	if i < 0 {
		return ""
	}
	effect, _ := w.terrain.effectAt(path[i])
	return fmt.Sprintf("the %s at %s is in the way, and %s", w.mem.Ground().Name(w.mem.TileAt(path[i]).Name), path[i], effect)
}

// diagnose guesses how long there will be no way for a trip, notes what is in the way, and names the kind of foe that is
// the cause, if one is. It routes again as if nobody stood anywhere: if that works, the cause can walk away.
func (w *Walker) diagnose(t *Trip) (ticks int, foe string) {
	m, grid := w.mem, w.terrain.hoped()
	grid.bold = true
	if t.route(grid) {
		for _, f := range w.terrain.foes {
			if f.Unbeatable && slices.ContainsFunc(t.path, func(at world.Pos) bool { return m.Book.Wrap.Dist(at, f.At) <= 1 }) {
				w.obstruct(w.standing(f.Thing))
				w.doubt(f.ID)
				if m.Standing.Forbids(world.Fight, f.Kind) {
					return behindSpared, f.Kind
				}
				return behindFoe, f.Kind
			}
		}
		if somebody := w.firstOn(t.path); somebody != nil {
			w.obstruct(w.standing(*somebody))
		}
		return behindSomebody, ""
	}
	ticks = behindWall
	if m.Standing.Limits() {
		ticks = behindToll // The rules may change.
	}
	for _, p := range w.terrain.patches {
		if p.flaw == impassable {
			ticks = min(ticks, p.until-m.Now)
		}
	}
	for id, k := range m.Book.Kinds {
		if k.Walk && grid.costs[id] == pathing.Blocked {
			ticks = min(ticks, behindToll)
		}
	}
	if w.terrain.KnowsTraps() {
		grid.unbarred = true
		path, outcome := grid.dare(heedless).search(t.targets, t.beside)
		if trap := w.trapOn(path); outcome == pathing.Found && trap != "" {
			w.obstruct(trap)
			return min(ticks, behindTrap), ""
		}
	}
	if t.flaw == unreachable {
		w.obstruct("there is no way to " + w.destination(t))
	}
	return ticks, ""
}

// doubt stops counting on a foe that bars the only way and has long been out of sight, so that the next walk goes to look.
func (w *Walker) doubt(id string) {
	const staleTicks = 4 * RoamTicks
	if s := w.mem.Sighting(id); s != nil && w.mem.Now-s.Seen > staleTicks {
		s.Lost = true
	}
}
