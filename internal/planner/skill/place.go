package skill

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/world"
)

// nearPlace is how many steps from a place still count as at it.
const nearPlace = 2

// strideTicks is how long after a step a player still counts as walking.
const strideTicks = 3

// PlaceSort is what kind of thing the name of a place turns out to be.
type PlaceSort int

// The sorts of place.
const (
	Nowhere PlaceSort = iota
	ACell             // the start, a mark, X,Y, or one of the hero's own buildings
	ATile             // the nearest of a kind
	AMap
	ABeing // a player or a creature, who moves about
)

// Whereabouts is what the hero knows of a place.
type Whereabouts struct {
	Name string
	Sort PlaceSort
	// Place is valid if it is Known. A map has only its Area.
	world.Place
	Known bool
	Tile  string
	// These are of a being. Thing is nil unless they are in sight, and heading is empty unless they are walking.
	Thing   *memory.Sighting
	player  bool
	heading world.Dir
	// still is the ticks since a player was last seen to move.
	still int
	// somebody is true if the name could not have meant a place.
	somebody bool
}

// Locate reads the name of a place. One that is not in lower case and means nothing else is a player's who has yet to be met.
func Locate(env *Env, name string) Whereabouts {
	m := env.Mem
	w := Whereabouts{Name: name, Sort: ACell}
	w.Place, w.Known = m.Mission.Anchors[name]
	if !w.Known {
		w.Place, w.Known = env.Nav.Locate(name)
	}
	if !w.Known {
		w.Place, w.Known = m.Property().Building(name)
	}
	if w.Known {
		return w
	}
	if id, isMap := env.Nav.MapNamed(name); isMap {
		return Whereabouts{Name: name, Sort: AMap, Place: world.Place{Area: id}, Known: true}
	}
	if m.Book.ID(name) != world.Unknown {
		site, known := env.Nav.NearestAnywhere(name)
		return Whereabouts{Name: name, Sort: ATile, Place: placeOf(env, site), Known: known, Tile: name}
	}
	w = locateBeing(env, name)
	w.somebody = false
	return w
}

// placeOf is where a site ends.
func placeOf(env *Env, site nav.Site) world.Place {
	if site.Away != nil {
		return site.Away.Place
	}
	return world.Place{Area: env.Mem.You.Area, At: site.At}
}

// locateBeing is Locate for a player, or else the nearest creature of a kind or a name.
func locateBeing(env *Env, name string) Whereabouts {
	m := env.Mem
	w := Whereabouts{Name: name, Sort: ABeing, somebody: true}
	_, isKind := m.Book.Creatures[name]
	if p := m.Player(name); p != nil && (!isKind || p.Name == name) {
		w.Name, w.player, w.Known = p.Name, true, p.Place != nil
		if w.Known {
			w.Place = *p.Place
		}
		if m.Sees(p) {
			w.Thing = m.Sighting(p.ID)
		}
		w.still = m.Now - p.Moved
		if w.still < strideTicks {
			w.heading = p.Heading
		}
		return w
	}
	named := func(s *memory.Sighting) bool {
		return !s.Lying() && (s.Kind == name || s.ID == name || strings.EqualFold(s.Name, name))
	}
	for i := range m.Sightings {
		s := &m.Sightings[i]
		if !m.Present(s) || !named(s) {
			continue
		}
		if !w.Known || env.Nav.Apart(m.You.At, s.At) < env.Nav.Apart(m.You.At, w.At) {
			w.Place, w.Known, w.Thing = world.Place{Area: s.Area, At: s.At}, true, s
		}
	}
	if w.Thing != nil && w.Thing.Seen != m.Now {
		w.Thing = nil
	}
	if !w.Known {
		if distant := env.Nav.ThingsAnywhere(named); len(distant) > 0 {
			w.Place, w.Known = placeOf(env, distant[0].Site), true
		}
	}
	if !w.Known && !isKind {
		w.player = true
		if first, _ := utf8.DecodeRuneInString(name); unicode.IsLower(first) {
			w.Sort = Nowhere
		}
	}
	return w
}

// around is the ground within some steps of it. For a kind of tile, any of them will do.
func (w Whereabouts) around(steps int) memory.Zone {
	return memory.Zone{Place: w.Place, Tile: w.Tile, Radius: steps}
}

// reach puts a node at the place, after whatever search or journey that takes.
func (w Whereabouts) reach(env *Env, b *plan.Builder, node *plan.Node) (*plan.Node, error) {
	m := env.Mem
	if till, parted := w.tillBetween(env); parted {
		return node.After(passageNode(till)), nil
	}
	switch {
	case w.Sort == Nowhere && w.somebody:
		return nil, fmt.Errorf("%w creature or player as %q", ErrNoSuch, w.Name)
	case w.Sort == Nowhere:
		return nil, fmt.Errorf("%w place as %q", ErrNoSuch, w.Name)
	case w.player && w.Thing == nil:
		return node.After(planSeek(env, w)), nil
	case !w.Known:
		return node.After(b.Find(w.Name)), nil
	case w.Sort == AMap && w.Area == m.You.Area:
		return node.At(env.Nav.SiteAt(m.You.At)), nil
	}
	if z := m.Bounds().Trespass(w.Place); z != nil && w.Sort != ATile && w.Sort != ABeing && m.Standing.Limits() {
		return nil, fmt.Errorf("%s keeps the hero from %s", z.Rule, w.Name)
	}
	if w.Sort != AMap && (w.Area != m.You.Area || !env.Nav.Connected(w.At)) {
		if site, ok := env.Nav.SiteAway(w.Place); ok {
			return node.After(travelNode(site)), nil
		}
	}
	if w.Area == m.You.Area {
		return node.At(env.Nav.SiteAt(w.At)), nil
	}
	journey, err := planJourney(env, w.Area)
	if err != nil {
		return nil, err
	}
	return node.After(journey), nil
}

// tillBetween returns the till that parts the hero from a player in sight, if one does.
func (w Whereabouts) tillBetween(env *Env) (nav.Passage, bool) {
	if !w.player || w.Thing == nil {
		return nav.Passage{}, false
	}
	return env.Nav.TillToward(w.At)
}

// provide plans for the place to be there at all. It is nil if it is, or if it is not a tile.
// One that can be built is, unless the owner's rules forbid that.
func (w Whereabouts) provide(env *Env, b *plan.Builder) *plan.Node {
	if w.Sort != ATile || w.Known {
		return nil
	}
	if len(env.Mem.Book.Builds[w.Tile]) > 0 {
		if node := b.Build(w.Tile); node != nil {
			return node
		}
	}
	return b.Find(w.Tile)
}

// deliver plans some items under a node, and once the bag holds them, the way to the place.
// Were both planned at once, the hero might set out empty-handed because that is nearer.
func (w Whereabouts) deliver(env *Env, b *plan.Builder, node *plan.Node) (*plan.Node, error) {
	if node == nil || !node.Ready() && w.Sort != Nowhere {
		return node, nil
	}
	return w.reach(env, b, node)
}

// meet walks up to a being, and within some steps of them returns what work does.
func (p *Progress) meet(env *Env, w Whereabouts, steps int, work func() (world.Act, error)) (world.Act, error) {
	_, parted := w.tillBetween(env)
	switch apart := env.Nav.Apart(env.Mem.You.At, w.At); {
	case parted, w.Thing == nil && (w.player || !w.Known || apart <= 1):
		return world.Act{}, ErrChanged
	case w.Thing == nil:
		return env.Nav.Approach(&p.trip, w.At)
	case apart > steps:
		return env.Nav.Chase(&p.trip, w.At)
	}
	return work()
}
