package tangle

import (
	"cmp"
	"slices"
	"strings"

	"github.com/errant/errant/internal/games/procgen"
	"github.com/errant/errant/internal/games/realm"
	"github.com/errant/errant/internal/world"
)

// foeReturns is the ticks after which a slain foe is replaced, so that what it drops can be had again.
const foeReturns = 300

// The shapes that a map may have, in rooms across and down.
var (
	loneShapes  = []world.Pos{{X: 3, Y: 1}, {X: 2, Y: 2}, {X: 3, Y: 2}}
	firstShapes = []world.Pos{{X: 2, Y: 1}, {X: 1, Y: 2}, {X: 3, Y: 1}, {X: 2, Y: 2}}
	laterShapes = []world.Pos{{X: 1, Y: 1}, {X: 1, Y: 1}, {X: 2, Y: 1}, {X: 1, Y: 2}}
)

// land draws the maps of one world.
type land struct {
	realm.State
	floor
	cast
	traits mix
	// tiles holds every cell that is not wall.
	tiles map[world.Pos]string
	// maps holds the rooms of each area, and gaps the pairs of them that must be joined.
	maps [][]room
	gaps []gap
}

func drawLand(dice *realm.Dice, names *procgen.Namer, traits mix, book world.Rulebook, roles cast) realm.State {
	l := &land{
		floor: floor{dice: dice, safe: map[world.Pos]bool{}, kept: map[world.Pos]bool{}},
		cast:  roles, traits: traits, tiles: map[world.Pos]string{},
	}
	if traits[severalMaps] {
		l.addMap(names.Next(), realm.Pick(dice, firstShapes))
		for range dice.Between(1, 3) {
			l.addMap(names.Next(), realm.Pick(dice, laterShapes))
		}
	} else {
		l.addMap("", realm.Pick(dice, loneShapes))
	}
	l.joinRooms()
	l.addBrute()
	l.Start = l.keep(realm.Pick(dice, l.maps[0]))
	l.joinMaps()
	l.addSites()
	l.addHazards()
	l.Rows, l.Dice = l.draw(book), *dice
	return l.State
}

// addMap lays out rooms in rows and columns below the last map, and picks gaps between them that join them all.
func (l *land) addMap(name string, shape world.Pos) {
	d, area := l.dice, realm.Area{Name: name, Origin: world.Pos{X: 1, Y: 1}}
	if n := len(l.Areas); n > 0 {
		area.Origin.Y = l.Areas[n-1].Origin.Y + l.Areas[n-1].Size.Y + realm.AreaGap + 2
	}
	spans := func(n, from, shortest, longest int) (starts, lengths []int) {
		for range n {
			length := d.Between(shortest, longest)
			starts, lengths = append(starts, from), append(lengths, length)
			from += length + realm.Pick(d, corridorLengths)
		}
		return starts, lengths
	}
	xs, widths := spans(shape.X, area.Origin.X, 7, 11)
	ys, heights := spans(shape.Y, area.Origin.Y, 6, 9)
	var rooms []room
	for y := range shape.Y {
		for x := range shape.X {
			r := room{world.Pos{X: xs[x], Y: ys[y]}, world.Pos{X: widths[x], Y: heights[y]}}
			if x > 0 && (y == 0 || coin(d)) {
				l.gaps = append(l.gaps, gap{rooms[len(rooms)-1], r})
			} else if y > 0 {
				l.gaps = append(l.gaps, gap{rooms[len(rooms)-shape.X], r})
			}
			for _, p := range r.cells() {
				l.tiles[p], l.safe[p] = l.ground, true
			}
			rooms, area.Size = append(rooms, r), r.origin.Add(r.size).Sub(area.Origin)
		}
	}
	l.Areas, l.maps = append(l.Areas, area), append(l.maps, rooms)
}

func (l *land) rooms() []room { return slices.Concat(l.maps...) }

// addSites deals the sources and stations out among the rooms, and so among the maps.
func (l *land) addSites() {
	rooms := shuffled(l.dice, l.rooms())
	for i, tile := range shuffled(l.dice, l.sites) {
		at, _ := l.claimSite(rooms[i%len(rooms)])
		l.tiles[at] = tile
		if l.dice.Roll(3) == 0 {
			again, _ := l.claimSite(realm.Pick(l.dice, rooms))
			l.tiles[again] = tile
		}
	}
	l.Spawns = append(l.Spawns, realm.Spawn{Kind: l.foe, At: l.keep(rooms[0]), Returns: foeReturns})
}

func (l *land) addBrute() {
	if !l.traits[brutes] {
		return
	}
	if at, found := l.claimLair(realm.Pick(l.dice, l.rooms())); found {
		l.Spawns = append(l.Spawns, realm.Spawn{Kind: l.brute, At: at})
	}
}

// addHazards strews the rooms with pillars, and with the ground that the traits call for.
func (l *land) addHazards() {
	d := l.dice
	strew := func(r room, tile string, most int) []world.Pos {
		patch := l.claimPatch(r, d.Between(1, most))
		for _, p := range patch {
			l.tiles[p] = tile
		}
		return patch
	}
	for _, rooms := range l.maps {
		for _, r := range rooms {
			if l.traits[hurtingGround] && coin(d) {
				strew(r, l.pool, 10)
			}
			if l.traits[hurtingGround] && d.Roll(4) == 0 {
				for _, p := range strew(r, l.ground, 1) {
					l.Traps = append(l.Traps, realm.Trap{At: p, Ground: realm.Ground{Hurts: d.Between(3, 7)}})
				}
			}
			if l.traits[refusing] && coin(d) {
				strew(r, l.mirage, 8)
			}
			if l.traits[backPads] && coin(d) {
				for _, p := range strew(r, l.backPad, 2) {
					l.Portals = append(l.Portals, realm.Portal{From: p, To: l.keep(realm.Pick(d, rooms))})
				}
			}
			for range d.Roll(3) {
				strew(r, l.wall, 4)
			}
		}
	}
}

func (l *land) draw(book world.Rulebook) []string {
	var size world.Pos
	for _, a := range l.Areas {
		size = world.Pos{X: max(size.X, a.Origin.X+a.Size.X+1), Y: a.Origin.Y + a.Size.Y + 1}
	}
	rows := make([]string, size.Y)
	for y := range rows {
		var row strings.Builder
		for x := range size.X {
			row.WriteString(book.Tiles[cmp.Or(l.tiles[world.Pos{X: x, Y: y}], l.wall)].Glyph)
		}
		rows[y] = row.String()
	}
	return rows
}
