package memory

import (
	"fmt"
	"slices"
	"strings"

	"github.com/errant/errant/internal/world"
)

const (
	// maxTraps bounds the traps that are remembered. The one that was met longest ago goes first.
	maxTraps = 512
	// A tile that has often been harmless is still suspect once fewTraps of its cells have
	// hurt the hero, if they are more than one in patchyShare of the steps onto it.
	fewTraps, patchyShare = 3, 5
)

// Effect is what ground does to the hero, beyond what the rulebook says. The zero Effect is plain ground.
type Effect struct {
	// Hurts is the most hit points that a step onto it has cost. Lingers means that staying there costs them too.
	Hurts   int  `json:"hurts,omitempty"`
	Lingers bool `json:"lingers,omitempty"`
	// Kills means that the hero has died there, of no wound that it was told of.
	Kills bool `json:"kills,omitempty"`
	// Carries means that it puts the hero somewhere else, and Refuses that it cannot be stepped onto.
	Carries bool `json:"carries,omitempty"`
	Refuses bool `json:"refuses,omitempty"`
	// Patchy is true of a tile that more often does nothing.
	Patchy bool `json:"patchy,omitempty"`
}

// Harms reports whether the ground hurts or kills.
func (e Effect) Harms() bool { return e.Hurts > 0 || e.Kills }

// String words the effect to follow the ground's name, as in "hurts for 7". It is empty for plain ground.
func (e Effect) String() string {
	var words []string
	switch {
	case e.Kills:
		words = append(words, "kills")
	case e.Lingers:
		words = append(words, fmt.Sprintf("hurts for %d a tick", e.Hurts))
	case e.Hurts > 0:
		words = append(words, fmt.Sprintf("hurts for %d", e.Hurts))
	}
	if e.Carries {
		words = append(words, "carries the hero off")
	}
	if e.Refuses {
		words = append(words, "refuses a step")
	}
	if e.Patchy {
		words[0] = "sometimes " + words[0]
	}
	return strings.Join(words, " and ")
}

// with is the worse of two effects in each respect.
func (e Effect) with(other Effect) Effect {
	return Effect{
		Hurts: max(e.Hurts, other.Hurts), Lingers: e.Lingers || other.Lingers, Kills: e.Kills || other.Kills,
		Carries: e.Carries || other.Carries, Refuses: e.Refuses || other.Refuses,
	}
}

// Trap is a cell that has done something to the hero. It holds for as long as the cell shows the same Tile.
type Trap struct {
	world.Place
	Tile string `json:"tile"`
	Effect
	// Rides say where it has carried the hero. There is one for each side that it was entered from, since that may matter.
	Rides []Ride `json:"rides,omitempty"`
}

// Ride is a step from a cell onto a trap, and the cell where it ended.
type Ride struct {
	From world.Pos `json:"from"`
	To   world.Pos `json:"to"`
}

// Words is like its Effect's String, and also says where it last carried the hero.
func (t Trap) Words() string {
	if len(t.Rides) == 0 {
		return t.String()
	}
	return strings.Replace(t.String(), "hero off", "hero to "+t.Rides[len(t.Rides)-1].To.String(), 1)
}

// Ground is what the hero has learned by walking: which cells and tiles hurt it, carry it off or refuse it.
type Ground struct{ m *Memory }

// Ground returns that part of the memory.
func (m *Memory) Ground() Ground { return Ground{m} }

// TrapAt returns the trap on a cell of this map, or nil.
func (g Ground) TrapAt(at world.Pos) *Trap {
	for i := range g.m.Traps {
		if t := &g.m.Traps[i]; t.At == at && g.Armed(t) {
			return t
		}
	}
	return nil
}

// EffectAt is what a cell of this map has done to the hero, or else what its tile is expected to do.
func (g Ground) EffectAt(at world.Pos) Effect {
	if len(g.m.Traps) == 0 {
		return Effect{}
	}
	if t := g.TrapAt(at); t != nil {
		return t.Effect
	}
	return g.m.TileEffects()[g.m.TileAt(at).Name]
}

// Armed reports whether a trap is on this map, and its cell looks as it did.
func (g Ground) Armed(t *Trap) bool { return t.Area == g.m.You.Area && g.m.TileAt(t.At).Name == t.Tile }

// NoteTrap adds what a cell has just done to what is known of it.
func (g Ground) NoteTrap(t Trap) {
	m := g.m
	var known Trap
	same := func(old Trap) bool { return old.Place == t.Place && old.Tile == t.Tile }
	if i := slices.IndexFunc(m.Traps, same); i >= 0 {
		known = m.Traps[i]
	}
	t.Effect = t.with(known.Effect)
	t.Rides = append(slices.DeleteFunc(slices.Clone(known.Rides), func(old Ride) bool {
		return slices.ContainsFunc(t.Rides, func(r Ride) bool { return r.From == old.From })
	}), t.Rides...)
	m.Traps = keepLast(slices.DeleteFunc(slices.Clone(m.Traps), same), t, maxTraps)
	if t.Effect != known.Effect {
		m.Remark(Event{Kind: EventGround, Name: t.Tile, Text: fmt.Sprintf("The %s at %s %s.", g.Name(t.Tile), t.At, t.Words())})
	}
}

// Name is what people call a tile.
func (g Ground) Name(tile string) string {
	if label := g.m.Book.Tiles[tile].Label; label != "" {
		return world.Line(label, maxNote)
	}
	return world.Spaced(tile)
}

// Disarm forgets that a cell of this map refuses the hero or carries it off, now that it has walked there.
// That it hurts is kept, since ground may do so only now and then.
func (g Ground) Disarm(at world.Pos) {
	m := g.m
	t := g.TrapAt(at)
	if t == nil || !t.Carries && !t.Refuses {
		return
	}
	left := Trap{Place: t.Place, Tile: t.Tile, Effect: Effect{Hurts: t.Hurts, Lingers: t.Lingers, Kills: t.Kills}}
	m.Traps = slices.DeleteFunc(slices.Clone(m.Traps), func(old Trap) bool { return old.Place == left.Place && old.Tile == left.Tile })
	if left.Harms() {
		m.Traps = append(m.Traps, left)
	}
}

// TileEffects returns what each kind of tile is expected to do, on the cells that the hero has not tried.
// A tile has an effect if more of its cells have shown it than there have been harmless steps onto it.
// So one pool is enough to avoid all pools, and one trap under the floor says nothing of the floor.
func (s *State) TileEffects() map[string]Effect {
	type tally struct {
		worst                    Effect
		harmed, carried, refused int
	}
	tallies := map[string]tally{}
	for _, trap := range s.Traps {
		t := tallies[trap.Tile]
		t.worst = t.worst.with(trap.Effect)
		if trap.Harms() {
			t.harmed++
		}
		if trap.Carries {
			t.carried++
		}
		if trap.Refuses {
			t.refused++
		}
		tallies[trap.Tile] = t
	}
	effects := map[string]Effect{}
	for tile, t := range tallies {
		harmless := s.Trodden[tile]
		e := Effect{Carries: t.carried > harmless, Refuses: t.refused > harmless}
		if t.harmed > harmless || t.harmed >= fewTraps && t.harmed*patchyShare > t.harmed+harmless {
			e.Hurts, e.Lingers, e.Kills, e.Patchy = t.worst.Hurts, t.worst.Lingers, t.worst.Kills, t.harmed <= harmless
		}
		if e != (Effect{}) {
			effects[tile] = e
		}
	}
	return effects
}
