package hero

import (
	"cmp"
	"math"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/prompts"
	"github.com/errant/errant/internal/world"
)

// mostTiles bounds the kinds of source, and of other place, that are searched for in one turn.
const mostTiles = 24

// surroundings gathers where things are, for a planner's turn.
type surroundings struct {
	*skill.Env
	grid planner.Map
}

// describe fills in the hero's place, and all else that has a place.
func (s surroundings) describe(scene *prompts.Scene) {
	m := s.Mem
	if m.Book.Rooms {
		scene.Room, scene.Players, scene.Creatures = s.room(), s.players(), s.prey()
		scene.Maps = s.rooms()
		return
	}
	scene.Here, scene.Players, scene.Maps = s.here(), s.players(), s.maps()
	scene.Sources, scene.Landmarks, scene.Creatures = s.sources(), s.places(s.grid.Landmarks()), s.creatures()
	scene.Ground = s.ground()
	for _, b := range m.Buildings {
		scene.Buildings = append(scene.Buildings, s.site(b.Tile, b.Place))
	}
	for _, store := range m.Stores {
		if store.Name != "" {
			site := s.site(store.Name, store.Place)
			site.Items = store.Items
			scene.Stores = append(scene.Stores, site)
		}
	}
	for _, mark := range m.Marks {
		scene.Marks = append(scene.Marks, s.site(mark.Name, mark.Place))
	}
	for _, sites := range [...][]prompts.Site{scene.Sources, scene.Landmarks, scene.Creatures, scene.Buildings, scene.Stores, scene.Marks} {
		slices.SortStableFunc(sites, nearer)
	}
}

// nearer puts what is on another map last.
func nearer(a, b prompts.Site) int {
	far := func(s prompts.Site) int {
		if s.Area != "" {
			return math.MaxInt
		}
		return s.Steps
	}
	return cmp.Compare(far(a), far(b))
}

func (s surroundings) site(what string, p world.Place) prompts.Site {
	m, site := s.Mem, prompts.Site{What: what, At: p.At}
	if m.Book.Rooms {
		return prompts.Site{What: what, InRoom: true, Area: s.otherRoom(p.Area)}
	}
	if p.Area == m.You.Area {
		site.Steps, site.Way = s.Nav.SiteAt(p.At).Steps, m.Book.Wrap.Delta(m.You.At, p.At).Way()
	} else if a := m.Atlas().Area(p.Area); a != nil {
		site.Area = a.Name
	} else {
		site.Area = cmp.Or(p.Area, "another map")
	}
	return site
}

func (s surroundings) here() *prompts.Here {
	m := s.Mem
	here := &prompts.Here{At: m.You.At, On: m.TileAt(m.You.At).Name}
	for _, d := range world.Dirs {
		if name := m.TileAt(m.Book.Wrap.Neighbour(m.You.At, d)).Name; name != "" && name != here.On && !slices.Contains(here.Beside, name) {
			here.Beside = append(here.Beside, name)
		}
	}
	if m.Start != nil {
		here.Start = new(s.site("", *m.Start))
	}
	return here
}

// ground lists the tiles that do something to the hero, and then the cells of this map that differ from their tile, nearest first.
func (s surroundings) ground() (ground []prompts.Ground) {
	m, tiles := s.Mem, s.Mem.TileEffects()
	for _, tile := range world.Sorted(tiles) {
		ground = append(ground, prompts.Ground{Tile: tile, Does: tiles[tile].String()})
	}
	traps := slices.DeleteFunc(slices.Clone(m.Traps), func(t memory.Trap) bool { return !m.Ground().Armed(&t) || t.Words() == tiles[t.Tile].String() })
	slices.SortStableFunc(traps, func(a, b memory.Trap) int { return m.Dist(a.At) - m.Dist(b.At) })
	for _, t := range traps {
		ground = append(ground, prompts.Ground{Tile: t.Tile, At: &t.At, Does: t.Words()})
	}
	return ground
}

// players lists those in sight, nearest first, and then the others, latest first.
func (s surroundings) players() []prompts.Player {
	m := s.Mem
	players := make([]prompts.Player, len(m.Players))
	for i, p := range m.Players {
		players[i] = prompts.Player{Name: p.Name, Gave: p.Gave, Got: p.Got}
		if p.Place != nil {
			players[i].Site, players[i].Ago = new(s.site(world.KindHero, *p.Place)), m.Now-p.Seen
		}
	}
	order := func(p prompts.Player) (ago, steps int) {
		if p.Site == nil {
			return math.MaxInt, 0
		}
		return p.Ago, p.Site.Steps
	}
	slices.SortStableFunc(players, func(a, b prompts.Player) int {
		agoA, stepsA := order(a)
		agoB, stepsB := order(b)
		return cmp.Or(cmp.Compare(agoA, agoB), cmp.Compare(stepsA, stepsB))
	})
	return players
}

func (s surroundings) maps() (names []string) {
	areas := slices.Clone(s.Mem.Areas)
	slices.SortStableFunc(areas, func(a, b memory.Area) int { return b.Seen - a.Seen })
	for _, a := range areas {
		if a.ID != s.Mem.You.Area {
			names = append(names, a.Name)
		}
	}
	return names
}

// nearestTile is the nearest tile of a kind, on any map.
func (s surroundings) nearestTile(tile string) (prompts.Site, bool) {
	m := s.Mem
	if len(m.Links) == 0 && !m.Cells.Holds(m.Book.ID(tile)) {
		return prompts.Site{}, false
	}
	site, found := s.grid.NearestAnywhere(tile)
	if site.Away != nil {
		return s.site(tile, site.Away.Place), found
	}
	return prompts.Site{What: tile, At: site.At, Steps: site.Steps, Way: m.Book.Wrap.Delta(m.You.At, site.At).Way()}, found
}

// nearestHaunt is the nearest place where a kind of tile or creature used to be.
func (s surroundings) nearestHaunt(subject string) (best prompts.Site, found bool) {
	for _, h := range s.Mem.Haunts {
		if h.Subject != subject {
			continue
		}
		if site := s.site(subject, h.Place); !found || nearer(site, best) < 0 {
			best, found = site, true
		}
	}
	best.Gone = true
	return best, found
}

func isSource(k world.Kind) bool { return k.Gives != "" || len(k.Restores) > 0 || k.Score > 0 }

func (s surroundings) sources() (sites []prompts.Site) {
	for _, k := range s.Mem.Book.Kinds {
		if !isSource(k) || len(sites) == mostTiles {
			continue
		}
		site, found := s.nearestTile(k.Name)
		if !found {
			site, found = s.nearestHaunt(k.Name)
		}
		if found {
			sites = append(sites, site)
		}
	}
	return sites
}

// places are the stations, buildings and landmarks, less the hero's own buildings.
func (s surroundings) places(landmarks []string) (sites []prompts.Site) {
	m := s.Mem
	var tiles []string
	for _, k := range m.Book.Kinds {
		if k.Notable && !isSource(k) {
			tiles = append(tiles, k.Name)
		}
	}
	for _, tile := range append(tiles, landmarks...) {
		if len(sites) == mostTiles {
			break
		}
		site, found := s.nearestTile(tile)
		if found && !slices.Contains(m.Buildings, memory.Building{Place: world.Place{Area: m.You.Area, At: site.At}, Tile: tile}) {
			sites = append(sites, site)
		}
	}
	return sites
}

// creatures has the nearest of each kind that is thought to be on this map, and then the haunts of the other kinds.
func (s surroundings) creatures() (sites []prompts.Site) {
	m, listed := s.Mem, map[string]bool{}
	isCreature := func(kind string) bool {
		_, known := m.Book.Creatures[kind]
		return known
	}
	for _, t := range s.Nav.Things(func(t *memory.Sighting) bool { return isCreature(t.Kind) }) {
		if !listed[t.Kind] {
			listed[t.Kind], sites = true, append(sites, s.site(t.Kind, world.Place{Area: t.Area, At: t.Sighting.At}))
		}
	}
	for _, h := range m.Haunts {
		if !listed[h.Subject] && isCreature(h.Subject) {
			site, _ := s.nearestHaunt(h.Subject)
			listed[h.Subject], sites = true, append(sites, site)
		}
	}
	return sites
}
