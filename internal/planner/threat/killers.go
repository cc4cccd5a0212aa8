package threat

import (
	"cmp"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

const (
	// rootedTicks is how long a deadly creature must stand still to count as part of the ground.
	rootedTicks = 4
)

// Killers follows the creatures whose touch kills. It knows no game's habits, and learns them by watching.
type Killers struct {
	mem    *memory.Memory
	ground Ground

	tracks map[string]track
	habits habits
	// heroAt and heroHeading are the hero's own.
	heroAt      world.Pos
	heroHeading world.Dir
	// local is made again when the ground's Version changes, in the same memory.
	local localGraph
}

type track struct {
	at         world.Pos
	heading    world.Dir
	frightened bool
	// hidden is true while it is out of sight.
	hidden bool
	// seen is the tick of the frame, and still how long the creature has stood there.
	seen, still int
}

// NewKillers returns a Killers that has seen none yet.
func NewKillers(mem *memory.Memory, ground Ground) *Killers {
	return &Killers{mem: mem, ground: ground}
}

// Observe takes in a frame.
func (k *Killers) Observe() {
	m, wrap := k.mem, k.mem.Book.Wrap
	if !m.Book.Traits.Deadly {
		return
	}
	if k.heroAt != m.You.At {
		k.heroAt, k.heroHeading = m.You.At, wrap.Toward(k.heroAt, m.You.At)
	}
	before := k.tracks
	k.tracks = make(map[string]track, len(before))
	for _, t := range m.Things {
		if !m.Book.Creatures[t.Kind].Deadly {
			continue
		}
		now := track{at: wrap.Norm(t.At), heading: t.Facing, frightened: t.Frightened(), seen: m.Now}
		was, seen := before[t.ID]
		switch steps := wrap.Dist(was.at, now.at); {
		case !seen, was.hidden && steps > 0:
		case steps == 0:
			now.heading, now.still = was.heading, was.still+1
		case steps == 1:
			now.heading = wrap.Toward(was.at, now.at)
			k.learnFromStep(was, now)
			fallthrough
		default:
			k.habits.timeMove(was, now, steps)
		}
		k.tracks[t.ID] = now
	}
	// One that is out of sight may still be there when the hero next sees it. If it were forgotten, routes would lead back to it.
	for id, was := range before {
		if _, inSight := k.tracks[id]; !inSight && m.Present(m.Sighting(id)) {
			was.hidden = true
			k.tracks[id] = was
		}
	}
}

func (k *Killers) learnFromStep(was, now track) {
	m, h := k.mem, &k.habits
	ways := 0
	for _, d := range world.Dirs {
		if m.TileAt(m.Book.Wrap.Neighbour(was.at, d)).Walk {
			ways++
		}
	}
	back := now.heading == was.heading.Back()
	h.turns = h.turns || was.heading != "" && now.heading != was.heading && !back
	h.fickle = h.fickle || back && m.TileAt(now.at).Walk && ways > 1
	if ways > 2 && m.Dist(now.at) > m.Dist(was.at) {
		h.passed++
	}
}

func (k *Killers) rooted(id string) bool { return k.tracks[id].still >= rootedTicks }

// Astir reports whether any killer in sight moves.
func (k *Killers) Astir() bool {
	return slices.ContainsFunc(k.mem.Things, func(t world.Thing) bool {
		return k.mem.Book.Creatures[t.Kind].Deadly && !k.rooted(t.ID)
	})
}

// Prowling reports whether a killer that moves is near enough for each step to matter.
func (k *Killers) Prowling() bool {
	g := k.graph()
	steps := g.stepsFrom(0)
	return slices.ContainsFunc(g.killers, func(killer killer) bool {
		far, _ := g.toKiller(steps, killer)
		return !killer.rooted && far <= nearKiller
	})
}

// dodged reports whether a creature is left to each step's choice. Routes go round only the killers that stand still.
func (k *Killers) dodged(s *memory.Sighting) bool {
	m := k.mem
	return m.Book.Traits.Deadly && m.Book.Creatures[s.Kind].Deadly && (!m.TileAt(s.At).Walk || s.Seen == m.Now && !k.rooted(s.ID))
}

func (k *Killers) graph() *localGraph {
	g := &k.local
	if g.index != nil && g.version == k.ground.Version() {
		return g
	}
	g.mem, g.ground, g.version = k.mem, k.ground, k.ground.Version()
	g.habits, g.back = k.habits, cmp.Or(k.mem.Ahead.Heading, k.heroHeading).Back()
	g.build(k.tracks)
	return g
}
