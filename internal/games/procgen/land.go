package procgen

import (
	"strings"

	"github.com/errant/errant/internal/games/realm"
	"github.com/errant/errant/internal/world"
)

const (
	// half is how far the ground reaches from the start each way, and haven the distance within which nothing hostile walks.
	half, haven = 24, 13
	// returns is the ticks after which a slain creature is back.
	returns = 300
)

// land is a map being drawn, in offsets from the start. Nothing solid is set down unless
// there is open ground all round it, so every cell but the island's can be walked to.
type land struct {
	dice   *realm.Dice
	names  cast
	book   world.Rulebook
	start  world.Pos
	roles  map[world.Pos]string // of each cell that is not plain ground
	marks  map[string]world.Pos
	spawns []realm.Spawn
}

// bearing turns a distance ahead and one to the side into an offset.
type bearing world.Pos

func (b bearing) at(ahead, aside int) world.Pos {
	return world.Pos{X: b.X*ahead - b.Y*aside, Y: b.Y*ahead + b.X*aside}
}

func drawLand(dice *realm.Dice, names cast, book world.Rulebook) *land {
	l := &land{dice: dice, names: names, book: book, roles: map[world.Pos]string{{}: "ground"}, marks: map[string]world.Pos{}}
	l.start = world.Pos{X: dice.Between(-300, 300), Y: dice.Between(-300, 300)}
	turn := dice.Roll(4)
	way := func(i int) bearing { return bearing(world.Dirs[(turn+i)%4].Offset()) }
	l.mire(way(0))
	l.corridor(way(1))
	l.island(way(2))
	l.roles[way(3).at(dice.Between(9, 12), dice.Between(-3, 3))] = "shrine"
	l.settle(way)

	// A hero can live within 8 steps of the start. The ore lies far from it.
	for _, role := range []string{"spring", "food_tile", "food_tile", "food_tile", "raw_tile", "raw_tile", "bulk_tile", "herb_tile"} {
		l.scatter(role, 1, 3, 7, 1)
	}
	l.scatter("wall", dice.Between(6, 14), 12, 2*half, 4)
	l.scatter("pond", dice.Between(2, 6), 12, 2*half, 3)
	l.scatter("ore_tile", dice.Between(8, 12), 15, 28, 1)
	l.scatter("spring", 4, 12, 30, 1)
	for _, role := range []string{"raw_tile", "bulk_tile", "herb_tile", "food_tile"} {
		l.scatter(role, dice.Between(16, 24), 9, 36, 1)
	}
	return l
}

// fill gives a role to a rectangle.
func (l *land) fill(b bearing, from, to, aside int, role string) {
	for ahead := from; ahead <= to; ahead++ {
		for side := -aside; side <= aside; side++ {
			l.roles[b.at(ahead, side)] = role
		}
	}
}

func (l *land) mire(b bearing) {
	l.fill(b, 6, 7, l.dice.Between(4, 5), "mire")
	l.mark("beyond", b.at(12, 0))
}

func (l *land) corridor(b bearing) {
	end := l.dice.Between(12, 14)
	l.fill(b, 7, end+1, 1, "wall")
	l.fill(b, 7, end, 0, "ground")
	l.mark("mouth", b.at(5, 0))
	l.mark("dead_end", b.at(end, 0))
}

func (l *land) island(b bearing) {
	l.fill(b, 8, 12, 2, "pond")
	l.fill(b, 9, 11, 1, "ground")
	l.mark("island", b.at(10, 0))
}

func (l *land) mark(name string, p world.Pos) { l.marks[name], l.roles[p] = l.start.Add(p), "ground" }

// settle puts the foes and the brute in the corners, and the others near the start.
func (l *land) settle(way func(int) bearing) {
	home := func(p world.Pos, spawn realm.Spawn) {
		spawn.At, l.roles[p] = l.start.Add(p), "ground"
		l.spawns = append(l.spawns, spawn)
	}
	n, d := l.names, l.dice
	for i, role := range []string{"foe", "foe", "brute"} {
		p := way(i).at(d.Between(15, 19), d.Between(15, 19))
		home(p, realm.Spawn{Kind: n[role], Returns: returns})
		if role == "foe" && d.Roll(2) == 0 {
			home(p, realm.Spawn{Kind: n[role], Returns: returns})
		}
	}
	for i := range 3 {
		home(way(i+1).at(d.Between(7, 9), d.Between(7, 9)), realm.Spawn{Kind: n["prey"], Returns: returns})
	}
	home(way(3).at(d.Between(4, 7), d.Between(2, 4)), realm.Spawn{Kind: n["trader"]})
	home(way(1).at(d.Between(3, 4), d.Between(3, 4)), realm.Spawn{Kind: n["sage"]})
	home(way(3).at(d.Between(12, 18), d.Between(12, 18)), realm.Spawn{Kind: world.KindCorpse, Name: "old bones", Items: world.Bag{n["gem"]: 1}})
}

// scatter sets down count blocks, each up to size cells a side, from near to far steps from the start.
func (l *land) scatter(role string, count, near, far, size int) {
	for tries := 0; count > 0 && tries < 5000; tries++ {
		reach := min(far, half)
		corner := world.Pos{X: l.dice.Between(-reach, reach), Y: l.dice.Between(-reach, reach)}
		w, h := l.dice.Between(1, size), l.dice.Between(1, size)
		if corner.Len() < near || corner.Len() > far || !l.vacant(corner, w, h) {
			continue
		}
		for i := range w * h {
			l.roles[corner.Add(world.Pos{X: i % w, Y: i / w})] = role
		}
		count--
	}
}

// vacant reports whether a rectangle and the cells round it are on the map and have no role yet.
func (l *land) vacant(corner world.Pos, w, h int) bool {
	for y := -1; y <= h; y++ {
		for x := -1; x <= w; x++ {
			if p := corner.Add(world.Pos{X: x, Y: y}); l.roles[p] != "" || p.Span() > half {
				return false
			}
		}
	}
	return true
}

func (l *land) state() realm.State {
	const edge = half + 1
	var rows []string
	for y := -edge; y <= edge; y++ {
		var row strings.Builder
		for x := -edge; x <= edge; x++ {
			p := world.Pos{X: x, Y: y}
			role := l.roles[p]
			switch {
			case p.Span() == edge:
				role = "wall"
			case role == "":
				role = "ground"
			}
			row.WriteString(l.book.Tiles[l.names[role]].Glyph)
		}
		rows = append(rows, row.String())
	}
	return realm.State{Dice: *l.dice, Origin: l.start.Sub(world.Pos{X: edge, Y: edge}), Rows: rows, Start: l.start, Haven: haven, Spawns: l.spawns}
}
