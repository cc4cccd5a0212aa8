package tinvale

import (
	"cmp"
	"slices"

	"github.com/errant/errant/internal/games/realm"
	"github.com/errant/errant/internal/world"
)

// tinDistance is the least distance from the start to any tin, in a vein or on
// a corpse. A hero stands beside a vein, so it walks at least 40 steps.
const tinDistance = 41

// The ticks after which the dead return.
const (
	goblinReturns = 500
	chiefReturns  = 400
	lootReturns   = 1200
)

var dwarfNames = []string{"Orm", "Dagna", "Torvi", "Skarn", "Brokka", "Nali", "Ulfa"}

// stock places the ore and the valley's people. It reports false if the land
// has no room for something that a hero needs.
func (l *land) stock() bool {
	l.caves = slices.DeleteFunc(l.caves, func(p world.Pos) bool { return !l.reachable(p) })
	if len(l.caves) < 6 {
		return false
	}
	lair := slices.MaxFunc(l.caves, func(a, b world.Pos) int { return cmp.Compare(l.fromStart(a), l.fromStart(b)) })
	fromLair := func(p world.Pos) int { return p.Sub(lair).Len() }
	inCave := func(p world.Pos) bool { return l.beside(p, "cave_floor") > 0 && fromLair(p) > 18 }
	l.spawns = append(l.spawns, realm.Spawn{Kind: "goblin_chief", Name: "Grizzok", At: lair, Returns: chiefReturns})

	return l.seam("iron_vein", 2, 3, func(p world.Pos) bool { return fromLair(p) <= 4 }) &&
		l.seam("tin_vein", 2, 30, func(p world.Pos) bool { return inCave(p) && l.fromStart(p) >= tinDistance }) &&
		l.seam("copper_vein", 6, 16, inCave) &&
		l.seam("coal_vein", 4, 16, inCave) &&
		l.seam("coal_vein", 4, 20, func(p world.Pos) bool { return fromLair(p) > 18 }) &&
		l.plenty("clay_bank", 12) && l.plenty("boulder", 30) && l.plenty("berry_bush", 30) &&
		l.people(fromLair)
}

// workable reports whether a hero can stand beside p.
func (l *land) workable(p world.Pos) bool {
	return slices.ContainsFunc(world.Dirs[:], func(d world.Dir) bool { return l.reachable(p.Add(d.Offset())) })
}

func (l *land) plenty(tile string, least int) bool {
	return len(l.where(func(p world.Pos) bool { return l.at(p) == tile && l.workable(p) })) >= least
}

// scatter picks up to n of cells, each at least apart from the others.
func (l *land) scatter(cells []world.Pos, n, apart int) (picked []world.Pos) {
	for cells = slices.Clone(cells); len(cells) > 0 && len(picked) < n; {
		p := realm.Pick(&l.dice, cells)
		picked = append(picked, p)
		cells = slices.DeleteFunc(cells, func(q world.Pos) bool { return q.Sub(p).Len() < apart })
	}
	return picked
}

// seam sets n clusters of three veins into rock faces that pass a test.
func (l *land) seam(vein string, n, apart int, fits func(world.Pos) bool) bool {
	faces := l.where(func(p world.Pos) bool { return l.at(p) == "rock" && fits(p) && l.workable(p) })
	return l.cluster(faces, vein, n, apart, 3)
}

// cluster turns n groups of some cells into a tile, and reports whether there was room for them all. It reorders cells.
func (l *land) cluster(cells []world.Pos, tile string, n, apart, each int) bool {
	centres := l.scatter(cells, n, apart)
	for _, centre := range centres {
		slices.SortStableFunc(cells, func(a, b world.Pos) int { return a.Sub(centre).Len() - b.Sub(centre).Len() })
		for _, p := range cells[:min(each, len(cells))] {
			l.set(p, tile)
		}
	}
	return len(centres) == n
}

func (l *land) settleDwarf(at world.Pos) {
	settled := 0
	for _, s := range l.spawns {
		if s.Kind == "dwarf" {
			settled++
		}
	}
	l.spawns = append(l.spawns, realm.Spawn{Kind: "dwarf", Name: dwarfNames[settled], At: at})
}

func (l *land) people(fromLair func(world.Pos) int) bool {
	wild := l.where(func(p world.Pos) bool { return l.reachable(p) && l.fromStart(p) >= 22 && fromLair(p) > 16 })
	for _, p := range l.scatter(wild, 5, 24) {
		l.settleDwarf(p)
	}
	camps := l.scatter(slices.DeleteFunc(wild, func(p world.Pos) bool { return l.fromStart(p) < 26 }), 8, 20)
	for i, camp := range camps {
		for range []int{3, 1, 2, 1, 3, 1, 2, 1}[i] {
			l.spawns = append(l.spawns, realm.Spawn{Kind: "goblin", At: camp, Returns: goblinReturns})
		}
	}
	for _, chamber := range l.caves {
		if fromLair(chamber) > 10 {
			l.spawns = append(l.spawns, realm.Spawn{
				Kind: world.KindCorpse, Name: "dead dwarf", At: chamber, Items: l.belongings(chamber), Returns: lootReturns,
			})
		}
	}
	return len(camps) >= 6
}

func (l *land) belongings(at world.Pos) world.Bag {
	loot := realm.Pick(&l.dice, []world.Bag{
		{"coal": 2, "bread": 1}, {"copper_ore": 2}, {"bread": 2, "wood": 2}, {"gold": 1}, {"handle": 1, "coal": 1}, {"clay": 2, "bread": 1},
	})
	if l.fromStart(at) >= tinDistance && l.dice.Roll(6) == 0 {
		loot["tin_ore"] = 1
	}
	return loot
}
