package nav

import (
	"errors"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/cooldown"
	"github.com/errant/errant/internal/world"
)

const (
	// HopTicks is what taking an exit costs a journey.
	HopTicks = 12
	// dreadTicks is what passing through a map costs that the hero has lately fled.
	dreadTicks = 300
	// searchHops is how many exits a way out that must be looked for is reckoned as.
	searchHops = 4
)

var (
	errNoMap     = errors.New("it is on another map")
	errNoJourney = errors.New("no way to that map is known")
)

// Journeys finds the way to another map, on the graph of the exits that the hero has taken.
//
// Only this map's ground is searched. On the others, a way between two exits is assumed until it has proved shut.
type Journeys struct {
	mem       *memory.Memory
	terrain   *Terrain
	distances *Distances
	crossings *Crossings
	fixtures  *FixtureIndex

	cuts cooldown.Table[cut]
	// hops is good for as long as the distances and the links are those that it was made from. A link can be forgotten within a tick.
	hops        []hop
	hoppedBy    *distanceMap
	hoppedLinks []memory.Link
}

// cut says that there is no way from where one exit leads to another exit.
type cut struct{ entrance, exit world.Place }

// hop is the cheapest journey that ends by taking one link. Its first link is nil if there is none.
type hop struct {
	cost  int
	first *memory.Link
	site  Site // of the first
}

func (h hop) passage(what string) Passage {
	p := Passage{Site: h.site, By: Treading, What: what}
	if h.first.Apply {
		p.By = Applying
	}
	return p
}

// search is Dijkstra's algorithm over the links. Its result is indexed like the memory's Links.
func (j *Journeys) search() []hop {
	m, d := j.mem, j.distances.get()
	if j.hoppedBy == d && slices.Equal(j.hoppedLinks, m.Links) {
		return j.hops
	}
	hops, settled := make([]hop, len(m.Links)), make([]bool, len(m.Links))
	leaving := map[string][]int{}
	for i := range m.Links {
		l := &m.Links[i]
		if m.Standing.Limits() && m.Bounds().Trespass(l.To) != nil {
			continue
		}
		leaving[l.From.Area] = append(leaving[l.From.Area], i)
		if l.From.Area != m.You.Area {
			continue
		}
		if site, ok := d.connected(l.From.At); ok {
			hops[i] = hop{site.Cost + HopTicks, l, site}
		}
	}
	for {
		next := -1
		for i, h := range hops {
			if h.first != nil && !settled[i] && (next < 0 || h.cost < hops[next].cost) {
				next = i
			}
		}
		if next < 0 {
			j.hops, j.hoppedBy, j.hoppedLinks = hops, d, m.Links
			return hops
		}
		settled[next] = true
		taken, soFar := m.Links[next], hops[next]
		if a := m.Atlas().Area(taken.To.Area); a != nil && a.ShunnedTil > m.Now {
			soFar.cost += dreadTicks
		}
		for _, i := range leaving[taken.To.Area] {
			onward := soFar
			onward.cost += j.between(taken.To, m.Links[i].From.At) + HopTicks
			if (hops[i].first == nil || onward.cost < hops[i].cost) && !j.isCut(taken, m.Links[i].From) {
				hops[i] = onward
			}
		}
	}
}

// between estimates the walk from where a link leads to an exit of that map. If the link leads to the hero's own
// ground, the walk is no shorter than the hero's distances allow, and meets whatever makes that exit dear from here.
func (j *Journeys) between(from world.Place, exit world.Pos) int {
	m, d := j.mem, j.distances.get()
	steps := m.Book.Wrap.Dist(from.At, exit)
	if from.Area != m.You.Area {
		return steps
	}
	near, own := d.finder.Steps(from.At)
	if site, ok := d.connected(exit); ok && own {
		return max(steps, site.Steps-near) + site.Cost - site.Steps
	}
	return steps
}

// isCut reports whether there is thought to be no way from where a link leads to an exit.
// For the link that the hero has just come by, it can see for itself.
func (j *Journeys) isCut(taken memory.Link, exit world.Place) bool {
	if taken.From == j.crossings.entrance && taken.To.Area == j.mem.You.Area {
		return !j.distances.Connected(exit.At)
	}
	return j.cuts.Active(cut{taken.From, exit}, j.mem.Now)
}

// noteCuts files which exits of this map cannot be reached from where the hero came in, for journeys that begin elsewhere.
func (j *Journeys) noteCuts() {
	m := j.mem
	for _, l := range m.Links {
		switch c := (cut{j.crossings.entrance, l.From}); {
		case l.From.Area != m.You.Area:
		case j.distances.Connected(l.From.At):
			j.cuts.Stop(c)
		default:
			j.cuts.Start(c, m.Now, barredTicks)
		}
	}
}

// cheapest returns the best known journey to a map, and through the till of its shop if it has one.
func (j *Journeys) cheapest(to *memory.Area) (best hop) {
	for i, h := range j.search() {
		if l := &j.mem.Links[i]; h.first != nil && l.To.Area == to.ID && j.arrives(to, l.Shop) && (best.first == nil || h.cost < best.cost) {
			best = h
		}
	}
	return best
}

// arrives reports whether a hero who is on a map, in its shop or not, has come as far as a journey takes it.
func (j *Journeys) arrives(to *memory.Area, inShop bool) bool {
	return inShop || !to.Shop || !j.mem.Book.Traits.Tills
}

// Arrived reports whether there is no journey left to make to a map.
func (j *Journeys) Arrived(to *memory.Area) bool {
	return to.ID == j.mem.You.Area && j.arrives(to, j.mem.You.Shop)
}

// JourneyTicks is about how long the best known journey to a map takes.
func (j *Journeys) JourneyTicks(to *memory.Area) (ticks int, known bool) {
	h := j.cheapest(to)
	return h.cost, h.first != nil
}

// MapNamed returns the id of the map that an option id calls by a name.
func (j *Journeys) MapNamed(name string) (id string, ok bool) {
	if a := j.mem.Atlas().AreaNamed(name); a != nil {
		return a.ID, true
	}
	return "", false
}

// firstStage is the first exit of a known journey. Its Ticks are those of all the rest.
func (j *Journeys) firstStage(h hop) Passage {
	first := h.passage("exit")
	first.Ticks = h.cost - h.site.Cost
	if beyond := j.mem.Atlas().Area(h.first.To.Area); beyond != nil {
		first.What = "exit to " + world.Spaced(beyond.Name)
	}
	return first
}

// forbidden reports whether the owner's rules keep the hero from the whole of a map.
func (j *Journeys) forbidden(to *memory.Area) bool {
	return j.mem.Standing.Limits() && slices.ContainsFunc(j.mem.Standing.Avoid, func(z memory.Zone) bool {
		return z.Area == to.ID && z.Radius >= memory.WholeMap
	})
}

// RenewExitSearch starts the search for a way out over again, if everything has been tried.
func (j *Journeys) RenewExitSearch() {
	if here := j.mem.Atlas().Area(j.mem.You.Area); here != nil && here.Depth > 0 && j.wayOut() == nil {
		clear(j.crossings.stood)
	}
}
