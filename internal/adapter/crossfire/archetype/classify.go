package archetype

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/errant/errant/internal/world"
)

// The types of archetype that matter to a hero.
const (
	typePlayer      = 1
	typeFood        = 6
	typeWeapon      = 15
	typeArmour      = 16
	typeDoor        = 23
	typeTimedGate   = 26
	typeTrigger     = 27
	typeShield      = 33
	typeHelmet      = 34
	typeMoney       = 36
	typeClass       = 37
	typeTeleporter  = 41
	typeExit        = 66
	typeShopMat     = 69
	typeCloak       = 87
	typeGate        = 91
	typeHandle      = 93
	typePit         = 94
	typeTrapdoor    = 95
	typeSign        = 98
	typeBoots       = 99
	typeGloves      = 100
	typeSpellEffect = 102
	typeBracers     = 104
	typeGirdle      = 113
	typeSwamp       = 138
)

var fixtures = map[int]world.Fixture{
	typeExit: world.Exit, typeTeleporter: world.Exit, typePit: world.Exit, typeTrapdoor: world.Exit,
	typeHandle: world.Lever, typeTrigger: world.Lever,
	typeGate: world.Gate, typeTimedGate: world.Gate,
	typeShopMat: world.Till, typeDoor: world.Door, typeSign: world.Sign,
}

var (
	folkRaces = []string{"human", "dwarf", "elf", "halfling", "gnome"}
	// tameFolders are where the game's editor files pets and farm animals.
	tameFolders = []string{"/farmyard", "/Dog"}
)

const (
	// A speed of absurdSpeed or more is not believed.
	absurdSpeed = 10
	// attackPhysical is the type of a plain blow. Any above it burns, poisons or the like.
	attackPhysical = 1
	// Menace is multiplied by these for such blows, and for spells.
	specialMenace, casterMenace = 2, 3
)

// natureOf works out a thing from its head, and from those of its parts that share a face.
func natureOf(head entry, parts []entry) *Nature {
	typ := head.number("type")
	n := &Nature{
		Name:    cmp.Or(head.fields["name"], head.object),
		Fixture: fixtures[typ],
		Opaque:  head.is("blocksview"),
		Value:   head.number("value"),
		Grams:   head.number("weight"),
		Coin:    typ == typeMoney,
		object:  head.object,
	}
	// What burns or drowns a walker counts as a wall.
	hazard := typ == typeSwamp || typ == typeSpellEffect && head.is("is_floor")
	for _, part := range parts {
		at := part.offset().Sub(parts[0].offset())
		if min(at.X, at.Y) < 0 || at.Span() >= MaxSide {
			continue
		}
		n.Size = world.Pos{X: max(n.Size.X, at.X+1), Y: max(n.Size.Y, at.Y+1)}
		if hazard || blocks(part) {
			n.Blocked = append(n.Blocked, at)
		}
	}
	player := typ == typePlayer || typ == typeClass
	switch {
	case player || head.is("monster") || head.is("generator"):
		makeCreature(n, head, player)
	case head.is("alive") && n.Fixture == "":
		n.Blocked = []world.Pos{{}}
	case !head.is("no_pick") && !head.is("is_floor") && n.Fixture == "" && len(n.Blocked) == 0 && n.Grams > 0:
		n.Role = Loose
		n.Gear = gearOf(head)
		if typ == typeFood {
			n.Food = head.number("food")
		}
	}
	return n
}

// blocks reads move_block, which is either words or a mask whose lowest bit is walking.
func blocks(e entry) bool {
	ways := strings.Fields(e.fields["move_block"])
	if slices.Contains(ways, "-walk") {
		return false
	}
	return slices.Contains(ways, "all") || slices.Contains(ways, "walk") || e.number("move_block")&1 == 1
}

func makeCreature(n *Nature, e entry, player bool) {
	n.Role = Creature
	n.Blocked = nil
	n.Fixture = ""
	n.Player = player
	// Resisting blows is the same as having more hit points.
	n.HP = max(e.number("maxhp"), e.number("hp"), 1) * 100 / max(100-e.number("resist_physical"), 1)
	n.Damage = e.number("dam")
	n.Exp = e.number("exp")
	n.Armour = e.number("ac")
	n.Aim = e.number("wc")
	n.Menace = menace(e)

	races := strings.Split(e.fields["race"], ",")
	n.Folk = player || slices.ContainsFunc(races, func(race string) bool { return slices.Contains(folkRaces, race) })
	tame := slices.ContainsFunc(tameFolders, func(folder string) bool { return strings.HasSuffix(e.fields["editor_folder"], folder) })
	harmless := n.Damage == 0 && e.is("monster")
	n.Peaceable = player || tame || harmless || e.is("unaggressive") || e.is("friendly")
}

func menace(e entry) float64 {
	var m float64
	if speed, err := strconv.ParseFloat(e.fields["speed"], 64); err == nil && e.is("monster") && math.Abs(speed) < absurdSpeed {
		m = math.Abs(speed)
	}
	if e.number("attacktype") > attackPhysical {
		m *= specialMenace
	}
	if e.is("can_cast_spell") {
		m *= casterMenace
	}
	return m
}
