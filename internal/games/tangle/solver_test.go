package tangle

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/errant/errant/internal/games/realm"
	"github.com/errant/errant/internal/world"
)

// solver plays a world with all of its data in view, by breadth-first search. It shares no code with the hero or
// the generator, and the engine judges its acts. It never steps on ground that refuses, or that costs more than a scratch.
type solver struct {
	game *realm.Realm
	laws realm.Laws
	body *realm.Hero
	// shunned are the cells to keep off, and opening the walls that will open.
	shunned, opening map[world.Pos]bool
	portals          map[world.Pos]realm.Portal
	// recipes holds for each item one whose parts can all be had, and sources a tile that is on the map.
	recipes, sources map[string]string
	dice             realm.Dice
	err              error
}

const (
	solverName = "Sol"
	scratch    = 3
)

// solve says why a world's milestones could not all be reached without a death, in half of the ticks that the hero is given.
func solve(game *realm.Realm) error {
	game.Join(solverName)
	s := &solver{game: game, laws: game.Laws(), body: game.Hero(solverName)}
	s.readMap()
	s.readRecipes()
	for _, m := range s.laws.Rulebook.Milestones {
		switch {
		case m.Built != "":
			s.build(m.Built)
		case m.Slain != "":
			for s.err == nil && !slices.Contains(s.body.Milestones, m.ID) {
				s.hunt(m.Slain)
			}
		default:
			s.collect(m.Have)
		}
		if !slices.Contains(s.body.Milestones, m.ID) || s.err != nil {
			return fmt.Errorf("%s: %w", m.ID, cmp.Or(s.err, errors.New("it was not reached")))
		}
	}
	return nil
}

func (s *solver) readMap() {
	state := s.game.State()
	s.shunned, s.opening, s.portals, s.sources = map[world.Pos]bool{}, map[world.Pos]bool{}, map[world.Pos]realm.Portal{}, map[string]string{}
	for y, row := range state.Rows {
		for x := range []rune(row) {
			at := world.Pos{X: x, Y: y}
			tile := s.game.TileAt(at)
			if g := s.laws.Ground[tile.Name]; g.Refuses || g.Lingers || g.Hurts > scratch {
				s.shunned[at] = true
			}
			s.sources[tile.Gives] = tile.Name
		}
	}
	for _, trap := range state.Traps {
		s.shunned[trap.At] = true
	}
	for _, c := range state.Changes {
		s.opening[c.At] = true
	}
	for _, p := range state.Portals {
		s.portals[p.From] = p
	}
	for _, b := range state.Beings {
		kind := s.laws.Rulebook.Creatures[b.Kind]
		s.shunned[b.At] = s.shunned[b.At] || kind.Deadly
		if kind.Damage > scratch {
			for offset := range world.Within(1) {
				s.shunned[b.At.Add(offset)] = true
			}
		}
	}
}

// dropper is a kind of creature on the map that drops an item, or is empty.
func (s *solver) dropper(item string) string {
	for _, spawn := range s.game.State().Spawns {
		if s.laws.Rulebook.Creatures[spawn.Kind].Drops[item] > 0 {
			return spawn.Kind
		}
	}
	return ""
}

func (s *solver) readRecipes() {
	book, had := s.laws.Rulebook, map[string]bool{}
	for item := range s.sources {
		had[item] = true
	}
	for _, b := range s.game.Beings() {
		for item := range book.Creatures[b.Kind].Drops {
			had[item] = true
		}
	}
	s.recipes = map[string]string{}
	names := world.Sorted(book.Recipes)
	for known := -1; known < len(s.recipes); {
		known = len(s.recipes)
		for _, name := range names {
			r := book.Recipes[name]
			for item := range r.Gives {
				if !had[item] && !slices.ContainsFunc(r.Needs.Names(), func(part string) bool { return !had[part] }) {
					had[item], s.recipes[item] = true, name
				}
			}
		}
	}
}

func (s *solver) do(act world.Act) {
	for first := true; s.err == nil && (first || s.body.Busy > 0); first = false {
		age, life := s.body.Age, s.body.Stats[world.HP]
		s.game.Tick(map[string]world.Act{solverName: act})
		act = world.Act{Do: world.DoWait}
		// Nothing heals two points in a tick but waking after a death.
		if s.body.Stats[world.HP] > life+1 || slices.ContainsFunc(s.game.Beings(), func(b *realm.Being) bool { return b.Name == solverName }) {
			s.err = fmt.Errorf("it died at tick %d", age)
		} else if age > Kind.Ticks/2 {
			s.err = errors.New("it ran out of ticks")
		}
	}
}

// step is an act, and where it leaves the solver.
type step struct {
	act world.Act
	to  world.Pos
}

func (s *solver) steps(from world.Pos) (steps []step) {
	if p := s.portals[from]; p.Apply {
		steps = append(steps, step{world.Act{Do: world.DoApply}, p.To})
	}
	for _, d := range world.Dirs {
		to := from.Add(d.Offset())
		if s.shunned[to] || !s.game.TileAt(to).Walk && !s.opening[to] {
			continue
		}
		if p, carries := s.portals[to]; carries && !p.Apply {
			to = p.To
		}
		steps = append(steps, step{world.Act{Do: world.DoMove, Dir: d}, to})
	}
	return steps
}

// route returns the steps to the side of a cell that passes a test, and the direction of that cell. That is empty if there is no way.
func (s *solver) route(test func(world.Pos) bool) ([]step, world.Dir) {
	type node struct {
		step
		parent int
	}
	queue, seen := []node{{step: step{to: s.body.At}}}, map[world.Pos]bool{s.body.At: true}
	for i := 0; i < len(queue); i++ {
		for _, d := range world.Dirs {
			if test(queue[i].to.Add(d.Offset())) {
				var path []step
				for ; i > 0; i = queue[i].parent {
					path = append(path, queue[i].step)
				}
				slices.Reverse(path)
				return path, d
			}
		}
		for _, next := range s.steps(queue[i].to) {
			if !seen[next.to] {
				seen[next.to], queue = true, append(queue, node{next, i})
			}
		}
	}
	return nil, ""
}

// walk goes to the side of a cell that passes a test, and returns its direction. It waits while there is none, or a wall or a
// person is in the way.
func (s *solver) walk(test func(world.Pos) bool) world.Dir {
	for s.err == nil {
		s.clear()
		path, dir := s.route(test)
		if dir == "" {
			s.do(world.Act{Do: world.DoWait})
		} else if len(path) == 0 {
			return dir
		}
		for _, next := range path {
			s.rest()
			s.do(next.act)
			if s.body.At != next.to {
				s.giveRoom()
				break
			}
		}
	}
	return ""
}

// giveRoom sometimes steps back at random and waits, so that a person can come out of a narrow place.
func (s *solver) giveRoom() {
	const oneIn, steps, ticks = 12, 4, 8
	if s.dice.Roll(oneIn) > 0 {
		return
	}
	for range steps {
		if ways := s.steps(s.body.At); len(ways) > 0 {
			s.do(realm.Pick(&s.dice, ways).act)
		}
	}
	for range ticks {
		s.clear()
		s.do(world.Act{Do: world.DoWait})
	}
}

// rest waits until half of the hit points are back, and strikes what clear does.
func (s *solver) rest() {
	for s.clear(); s.err == nil && 2*s.body.Stats[world.HP] < s.laws.Body.Stats[world.HP]; s.clear() {
		s.do(world.Act{Do: world.DoWait})
	}
}

// clear slays the foes and frail things in reach.
func (s *solver) clear() {
	for s.err == nil {
		i := slices.IndexFunc(s.game.Beings(), func(b *realm.Being) bool {
			return b.At.Sub(s.body.At).Len() == 1 && (s.laws.Habits[b.Kind].Frail || s.laws.Rulebook.Creatures[b.Kind].Hostile)
		})
		if i < 0 {
			return
		}
		s.do(world.Act{Do: world.DoAttack, Thing: s.game.Beings()[i].ID})
	}
}

func (s *solver) toTile(name string) world.Dir {
	return s.walk(func(p world.Pos) bool { return s.game.TileAt(p).Name == name })
}

func (s *solver) beingAt(p world.Pos, kind string) *realm.Being {
	if i := slices.IndexFunc(s.game.Beings(), func(b *realm.Being) bool { return b.At == p && b.Kind == kind }); i >= 0 {
		return s.game.Beings()[i]
	}
	return nil
}

// hunt goes to a creature and slays it, unless there is a corpse to empty first.
func (s *solver) hunt(kind string) {
	dir := s.walk(func(p world.Pos) bool { return s.beingAt(p, kind) != nil || s.beingAt(p, world.KindCorpse) != nil })
	if corpse := s.beingAt(s.body.At.Add(dir.Offset()), world.KindCorpse); corpse != nil {
		s.do(world.Act{Do: world.DoTake, Thing: corpse.ID})
	}
	s.clear()
}

// sustain fills each need that is half gone.
func (s *solver) sustain() {
	book := s.laws.Rulebook
	for _, need := range s.laws.Body.Drain.Names() {
		most := s.laws.Body.Stats[need]
		if s.body.Stats[need] > most/2 {
			continue
		}
		for s.err == nil && s.body.Stats[need] < most-1 {
			dir := s.walk(func(p world.Pos) bool {
				tile := s.game.TileAt(p)
				return tile.Restores[need]+book.Items[tile.Gives].Restores[need] > 0
			})
			s.do(world.Act{Do: world.DoGather, Dir: dir})
			s.do(world.Act{Do: world.DoUse, Item: s.game.TileAt(s.body.At.Add(dir.Offset())).Gives})
		}
	}
}

// collect gets items until the bag holds all of them at once.
func (s *solver) collect(items world.Bag) {
	for s.err == nil && s.body.Bag.Lacks(items) != nil {
		s.clear()
		s.sustain()
		s.obtain(s.body.Bag.Lacks(items).Names()[0])
	}
}

func (s *solver) obtain(item string) {
	book := s.laws.Rulebook
	switch tile, recipe := s.sources[item], s.recipes[item]; {
	case tile != "":
		if tool := book.Tiles[tile].Tool; tool != "" {
			s.collect(world.Bag{tool: 1})
		}
		s.do(world.Act{Do: world.DoGather, Dir: s.toTile(tile)})
	case recipe != "":
		s.collect(book.Recipes[recipe].Requires())
		s.clear()
		if station := book.Recipes[recipe].At; station != "" {
			s.toTile(station)
		}
		s.do(world.Act{Do: world.DoMake, Recipe: recipe})
	case s.dropper(item) != "":
		s.hunt(s.dropper(item))
	default:
		s.err = errors.New("nothing gives " + item)
	}
}

// build puts a building on a cell with plain ground all round it.
func (s *solver) build(tile string) {
	plain := func(p world.Pos) bool {
		_, carries := s.portals[p]
		return s.game.Free(p) && !carries && !s.shunned[p] && !slices.Contains(s.laws.Reserved, s.game.TileAt(p).Name)
	}
	s.collect(s.laws.Rulebook.Recipes[tile].Needs)
	dir := s.walk(func(p world.Pos) bool {
		return plain(p) && !slices.ContainsFunc(world.Ring[:], func(o world.Pos) bool { return p.Add(o) != s.body.At && !plain(p.Add(o)) })
	})
	s.do(world.Act{Do: world.DoMake, Recipe: tile, Dir: dir})
}
