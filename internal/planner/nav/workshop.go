package nav

import (
	"math"
	"slices"
	"strings"

	"github.com/errant/errant/internal/world"
)

// workshopRange is the farthest that the hero looks for room for a whole set of new stations, or lastResort times that if there is none nearer.
const workshopRange, lastResort = 20, 8

// Workshop is a cell from which all of a recipe's stations are at hand, once those that are Missing have been built.
type Workshop struct {
	Site
	Missing []Plot
}

// Plot is a station that is to be built on a cell, by a recipe.
type Plot struct {
	Tile, Recipe string
	At           world.Pos
}

// Workshops lists the cheapest for each choice of which stations to build anew: beside those that stand already, or close to the hero.
func (p *Plots) Workshops(r world.Recipe) []Workshop {
	d, key := p.distances.get(), r.At+" "+strings.Join(r.Near, " ")
	if found, known := d.workshops[key]; known {
		return found
	}
	s := workshopSearch{Plots: p, recipe: r, grid: p.terrain.known()}
	for _, station := range r.Stations() {
		for _, site := range d.nearest(station) {
			for _, offset := range world.Ring {
				stand := p.mem.Book.Wrap.Norm(site.At.Add(offset))
				if steps, reached := d.finder.Steps(stand); reached {
					s.weigh(stand, steps)
				} else if d.grid.open(stand) && !d.whole {
					s.weigh(stand, site.Cost+1)
				}
			}
		}
	}
	for i := range d.finder.Reached() {
		stand, steps := d.finder.Nth(i)
		if steps > workshopRange && (len(s.found) > 0 || steps > lastResort*workshopRange) || slices.ContainsFunc(s.found, func(w Workshop) bool { return w.Cost <= steps+len(w.Missing) }) {
			break
		}
		s.weigh(stand, steps)
	}
	if d.workshops == nil {
		d.workshops = map[string][]Workshop{}
	}
	d.workshops[key] = s.found
	return s.found
}

type workshopSearch struct {
	*Plots
	recipe world.Recipe
	grid   *costGrid
	found  []Workshop
}

// weigh keeps the workshop at a stand, if it is the cheapest so far of those that lack the same stations.
func (s *workshopSearch) weigh(stand world.Pos, steps int) {
	w := Workshop{Site: Site{At: stand, Steps: steps, Cost: steps + s.terrain.Peril(stand)}}
	for _, station := range s.recipe.Stations() {
		if !s.mem.Abilities().HasStation(stand, s.recipe, station) {
			w.Missing = append(w.Missing, Plot{Tile: station})
		}
	}
	rival := slices.IndexFunc(s.found, func(other Workshop) bool {
		return slices.EqualFunc(other.Missing, w.Missing, func(a, b Plot) bool { return a.Tile == b.Tile })
	})
	beaten := func() bool { return rival >= 0 && s.found[rival].Cost <= w.Cost }
	if beaten() || s.terrain.avoids(stand, unreachable) {
		return
	}
	for i := range w.Missing {
		ticks, ok := s.place(stand, w.Missing[:i], &w.Missing[i])
		if !ok {
			return
		}
		w.Cost += ticks
	}
	if rival < 0 {
		s.found = append(s.found, w)
	} else if !beaten() {
		s.found[rival] = w
	}
}

// place finds the cell and the recipe for a station around a stand, apart from some that are taken. It must need no station of its own.
func (s *workshopSearch) place(stand world.Pos, taken []Plot, plot *Plot) (least int, found bool) {
	book := s.mem.Book
	least = math.MaxInt
	for _, name := range book.Builds[plot.Tile] {
		for _, offset := range world.Ring {
			at := book.Wrap.Norm(stand.Add(offset))
			if len(book.Recipes[name].Stations()) > 0 || plot.Tile == s.recipe.At && offset.Len() > 1 ||
				slices.ContainsFunc(taken, func(other Plot) bool { return other.At == at }) {
				continue
			}
			if ticks, ok := s.readying(s.grid, book.Recipes[name], stand, at); ok && ticks+offset.Len() < least {
				plot.Recipe, plot.At, least, found = name, at, ticks+offset.Len(), true
			}
		}
	}
	return least, found
}
