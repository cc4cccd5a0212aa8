package planner

import (
	"errors"
	"slices"

	"github.com/errant/errant/internal/world"
)

// goodPlot is banned for a while when none is near, and the next try settles for less.
const goodPlot = "good plot"

func (p *Planner) make(t *task) (world.Act, error) {
	m, r := p.mem, p.recipe(t.via)
	built := t.built != nil && m.TileAt(*t.built).Name == r.Builds
	if built || p.gained(t, r.Gives) || t.sent > 0 && r.Needs.Total() > 0 && m.Result != nil && m.Result.OK && m.You.Bag.Lacks(t.before.Bag) != nil {
		return world.Act{}, ErrDone
	}
	if m.You.Bag.Lacks(r.Requires()) != nil {
		return world.Act{}, errChanged
	}
	if _, near := p.inReach(r.At); r.At != "" && !near {
		return p.toTile(t, r.At, true)
	}
	act := world.Act{Do: world.DoMake, Recipe: t.via}
	if r.Builds != "" {
		d, ok := p.plotBeside(m.You.At, r.At != "")
		if !ok || r.At == "" && p.exposed(m.You.At, r.Ticks) && !p.isBanned(goodPlot) {
			return p.toPlot(t, r.Ticks)
		}
		act.Dir, t.built = d, new(m.Book.Wrap.Neighbour(m.You.At, d))
	}
	return p.withRoom(t, r.Gives.Total()-r.Needs.Total(), 0, act)
}

// toSite walks to where the job's own building is wanted. If there is no way
// there any more, the building goes up where the hero stands.
func (j *Job) toSite() (act world.Act, away bool) {
	m, t := j.p.mem, j.task
	if j.site == nil || t.origin != j.plan {
		return act, false
	}
	r, err := m.Book.Recipes[t.via], ErrDone
	if r.Builds != "" && r.At == "" && j.site.Area == m.You.Area && m.Dist(j.site.At) > 1 {
		t.trip.aim(true, j.site.At)
		act, err = j.p.walk(&t.trip)
	}
	if err != nil {
		j.site, t.trip = nil, trip{}
	}
	return act, err == nil
}

// plotBeside finds a cell beside from where a building bars no way and walls
// in nothing of use. If the hero cannot move on, any free cell will do.
func (p *Planner) plotBeside(from world.Pos, anywhere bool) (world.Dir, bool) {
	m, g := p.mem, p.known()
	var fallback world.Dir
	for _, d := range world.Dirs {
		at := m.Book.Wrap.Neighbour(from, d)
		if !g.open(at) || m.TileAt(at).Notable || p.isShunned(at, unbuildable) ||
			slices.ContainsFunc(m.Things, func(t world.Thing) bool { return t.At == at }) {
			continue
		}
		crowds := slices.ContainsFunc(world.Dirs[:], func(d world.Dir) bool { return m.TileAt(m.Book.Wrap.Neighbour(at, d)).Notable })
		// Where the server has refused one cell, it tends to refuse all the ground like it nearby.
		suspect := slices.ContainsFunc(p.shunned, func(s shun) bool {
			return s.why == unbuildable && m.Book.Wrap.Dist(s.At, at) < 8 && m.Cells.At(s.At) == m.Cells.At(at)
		})
		if !crowds && !suspect && !m.Book.Wrap.Chokes(at, g.open) {
			return d, true
		}
		if fallback == "" || m.Book.Wrap.Chokes(m.Book.Wrap.Neighbour(from, fallback), g.open) {
			fallback = d
		}
	}
	return fallback, fallback != "" && (anywhere || p.isBanned(goodPlot))
}

// toPlot walks to where there is room to build.
func (p *Planner) toPlot(t *task, ticks int) (world.Act, error) {
	if len(t.trip.targets) > 0 && t.trip.targets[0] != p.mem.You.At && len(t.trip.path) > 0 {
		return p.walk(&t.trip)
	}
	p.survey()
	for i := range p.flooder.Reached() {
		at, steps := p.flooder.Nth(i)
		if steps > 25 {
			break
		}
		if _, ok := p.plotBeside(at, false); ok && steps > 0 && !p.occupied(at) && !p.exposed(at, ticks) && !p.isShunned(at, unreachable) {
			t.trip = trip{targets: []world.Pos{at}}
			return p.walk(&t.trip)
		}
	}
	p.ban(goodPlot, 30)
	return world.Act{}, errors.New("there is no room to build")
}
