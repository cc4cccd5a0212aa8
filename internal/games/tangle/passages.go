package tangle

import (
	"github.com/errant/errant/internal/games/realm"
	"github.com/errant/errant/internal/world"
)

// corridorLengths are the distances between rooms, to pick from.
var corridorLengths = []int{3, 3, 4, 5, 6, 8, 12}

// A wall that opens does so between these ticks.
const firstOpening, lastOpening = 20, 300

// passageTraits are those that change a way between two rooms.
var passageTraits = []trait{openingWalls, teleports, backPads, hurtingGround, fords, refusing, blockers, killers, crowds}

// gap is the solid ground between a room and the next one to its east or south.
type gap struct{ from, to room }

// lanes returns two straight corridors that could cross the gap, with wall between them. Each begins and ends with a cell of a room.
func (g gap) lanes(dice *realm.Dice) (one, other []world.Pos) {
	along, across := world.South.Offset(), world.East.Offset()
	breadth, depth := g.from.size.X, g.from.size.Y
	if g.from.origin.Y == g.to.origin.Y {
		along, across, breadth, depth = across, along, depth, breadth
	}
	lane := func(side int) (cells []world.Pos) {
		for i := depth - 1; i <= g.to.origin.Sub(g.from.origin).Len(); i++ {
			cells = append(cells, g.from.origin.Add(world.Pos{X: i*along.X + side*across.X, Y: i*along.Y + side*across.Y}))
		}
		return cells
	}
	const apart = 3
	near := dice.Roll(breadth - apart)
	one, other = lane(near), lane(dice.Between(near+apart, breadth-1))
	if coin(dice) {
		return other, one
	}
	return one, other
}

// joinRooms puts a passage across each gap. The world's traits get one each, for as long as there are gaps.
func (l *land) joinRooms() {
	var wanted []trait
	for _, t := range shuffled(l.dice, passageTraits) {
		if l.traits[t] {
			wanted = append(wanted, t)
		}
	}
	wanted = append(wanted, make([]trait, len(l.gaps))...)
	gaps := shuffled(l.dice, l.gaps)
	for i, g := range gaps {
		if wanted[i] != teleports {
			l.addCorridor(g, wanted[i])
		}
	}
	// These come last, so as not to take the cell at a corridor's mouth.
	for i, g := range gaps {
		switch wanted[i] {
		case teleports:
			l.link(g.from, g.to, false, l.pad)
		case crowds:
			l.addPorters(g)
		}
	}
}

// addPorters has people walk to and fro between two rooms. Each turns round on cells that nobody else needs.
func (l *land) addPorters(g gap) {
	for range l.dice.Between(2, 4) {
		home, _ := l.claimSite(g.from)
		errand, _ := l.claimSite(g.to)
		l.Spawns = append(l.Spawns, realm.Spawn{Kind: l.porter, At: home, Errand: &errand})
	}
}

// dig opens a lane, and returns a cell of it that touches neither room.
func (l *land) dig(lane []world.Pos) world.Pos {
	for _, p := range lane {
		l.tiles[p] = l.ground
	}
	l.kept[lane[0]], l.kept[lane[len(lane)-1]] = true, true
	return realm.Pick(l.dice, lane[2:len(lane)-2])
}

func (l *land) addCorridor(g gap, t trait) {
	lane, wayRound := g.lanes(l.dice)
	at := l.dig(lane)
	switch t {
	case openingWalls:
		l.tiles[at] = l.wall
		l.Changes = append(l.Changes, realm.Change{At: at, Tick: l.dice.Between(firstOpening, lastOpening), Tile: l.ground})
	case fords:
		l.tiles[at] = l.ford
	case blockers:
		l.Spawns = append(l.Spawns, realm.Spawn{Kind: l.blocker, At: at})
	case killers:
		l.Spawns = append(l.Spawns, realm.Spawn{Kind: l.killer, At: at})
		l.dig(wayRound)
	case backPads:
		l.tiles[at] = l.backPad
		l.Portals = append(l.Portals, realm.Portal{From: at, To: l.keep(realm.Pick(l.dice, []room{g.from, g.to}))})
		l.dig(wayRound)
	case hurtingGround:
		l.tiles[at] = l.pool
		l.dig(wayRound)
	case refusing:
		l.tiles[at] = l.mirage
		l.dig(wayRound)
	}
}

// link joins two rooms both ways, by portals on a tile. Each leads onto the other, or to the cell beside it.
func (l *land) link(a, b room, apply bool, tile string) {
	here, besideHere := l.claimSite(a)
	there, besideThere := l.claimSite(b)
	if l.dice.Roll(3) == 0 {
		besideHere, besideThere = here, there
	}
	l.tiles[here], l.tiles[there] = tile, tile
	l.Portals = append(l.Portals, realm.Portal{From: here, To: besideThere, Apply: apply}, realm.Portal{From: there, To: besideHere, Apply: apply})
}

// joinMaps makes a tree of the maps, or with one-way exits a ring.
func (l *land) joinMaps() {
	d := l.dice
	for i, rooms := range l.maps {
		from := realm.Pick(d, rooms)
		// Nothing would tell a hero to apply a tile that is not called an exit.
		apply := l.traits[appliedExits] && !l.traits[unmarkedExits] && d.Roll(4) > 0
		if l.traits[oneWayExits] {
			at, _ := l.claimSite(from)
			l.tiles[at] = l.exit
			l.Portals = append(l.Portals, realm.Portal{From: at, To: l.keep(realm.Pick(d, l.maps[(i+1)%len(l.maps)])), Apply: apply})
		} else if i > 0 {
			l.link(from, realm.Pick(d, l.maps[d.Roll(i)]), apply, l.exit)
		}
	}
}
