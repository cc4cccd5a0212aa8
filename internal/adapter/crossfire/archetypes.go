package crossfire

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/errant/errant/internal/world"
)

// maxArchetypes is the most bytes read of the file, which has about a million.
const maxArchetypes = 32 << 20

// role is what a face stands for.
type role int

const (
	scenery role = iota
	creature
	loose // it can be picked up
)

// nature is what is believed of everything with one face.
type nature struct {
	name    string
	role    role
	fixture world.Fixture
	// size is the cells that its picture covers, and blocked those of them that cannot be walked on.
	size    world.Pos
	blocked []world.Pos
	opaque  bool

	// peaceable is true of what starts no fight, and folk of what looks like a person.
	peaceable, folk, player bool
	// guessed is true if no archetype says so.
	guessed                 bool
	hp, damage, exp, armour int
	// aim is its weapon class, where lower is better. Menace is its blows a tick, and more for its spells and poisons.
	aim    int
	menace float64

	value, grams, food int
	coin               bool
}

// Archetypes is the game's table of what each picture is. A nil one knows nothing.
type Archetypes struct {
	// byFace has each face, and each without its ending, which changes with facing and frame.
	byFace map[string]*nature
	// living has the creatures alone, since a statue or a spell may share a face with one.
	living map[string]*nature
}

// archetype is one entry's fields.
type archetype map[string]string

func (a archetype) number(field string) int {
	n, _ := strconv.Atoi(a[field])
	return min(max(n, -1<<24), 1<<24)
}

func (a archetype) is(flag string) bool { return a[flag] == "1" }

// The types of archetype that matter to a walker.
const (
	typePlayer, typeFood, typeDoor, typeMoney, typeClass = 1, 6, 23, 36, 37
	typeTimedGate, typeTrigger, typeGate                 = 26, 27, 91
	typeHandle                                           = 93
	typeTeleporter, typeExit, typeShopMat, typeSign      = 41, 66, 69, 98
	typePit, typeTrapdoor, typeSpellEffect, typeSwamp    = 94, 95, 102, 138
)

// ReadArchetypes reads the file of that name that a server installs.
func ReadArchetypes(r io.Reader) (*Archetypes, error) {
	lines := bufio.NewScanner(io.LimitReader(r, maxArchetypes))
	var (
		all         [][]archetype // each is a head and its further parts
		depth       int
		more, prose bool
		current     archetype
	)
	for lines.Scan() {
		key, value, _ := strings.Cut(strings.TrimSpace(strings.TrimPrefix(lines.Text(), "\ufeff")), " ")
		switch {
		case prose:
			prose = key != "endmsg" && key != "endlore"
		case key == "msg", key == "lore":
			prose = true
		case key == "More":
			more = len(all) > 0
		case key == "Object" && depth == 0:
			current, depth = (archetype{"": value}), 1
			if !more {
				all = append(all, nil)
			}
			all[len(all)-1], more = append(all[len(all)-1], current), false
		case key == "arch" && depth > 0:
			depth++
		case key == "end":
			depth = max(depth-1, 0)
		case depth == 1 && key != "":
			current[key] = value
		}
	}
	if err := lines.Err(); err != nil || len(all) == 0 {
		return nil, cmp.Or(err, errors.New("it holds no archetypes"))
	}
	return index(all), nil
}

func stem(face string) string {
	name, _, _ := strings.Cut(face, ".")
	return name
}

func index(all [][]archetype) *Archetypes {
	claims := map[string][]*nature{}
	for _, parts := range all {
		head := parts[0]
		if head.is("invisible") {
			continue
		}
		// Some large things have one picture, and others a picture for each part.
		for i, part := range parts {
			face := part["face"]
			if face == "" || slices.ContainsFunc(parts[:i], func(other archetype) bool { return other["face"] == face }) {
				continue
			}
			n := natureOf(head, slices.DeleteFunc(slices.Clone(parts), func(other archetype) bool { return other["face"] != face }))
			claims[face], claims[stem(face)] = append(claims[face], n), append(claims[stem(face)], n)
		}
	}
	a := &Archetypes{make(map[string]*nature, len(claims)), map[string]*nature{}}
	for face, natures := range claims {
		a.byFace[face] = commonest(natures)
		natures = slices.DeleteFunc(natures, func(n *nature) bool { return n.role != creature })
		if len(natures) > 0 {
			a.living[face] = commonest(natures)
		}
	}
	return a
}

// commonest takes the side of most of the archetypes with a face, and of those the mildest and cheapest.
func commonest(natures []*nature) *nature {
	votes := func(n *nature) (count int) {
		for _, other := range natures {
			if other.role == n.role && other.fixture == n.fixture && len(other.blocked) == len(n.blocked) && other.peaceable == n.peaceable {
				count++
			}
		}
		return count
	}
	return slices.MinFunc(natures, func(a, b *nature) int { return cmp.Or(votes(b)-votes(a), a.exp-b.exp, a.value-b.value) })
}

func blocks(a archetype) bool {
	ways := strings.Fields(a["move_block"])
	return (slices.Contains(ways, "all") || slices.Contains(ways, "walk") || a.number("move_block")&1 == 1) && !slices.Contains(ways, "-walk")
}

func natureOf(head archetype, parts []archetype) *nature {
	kind := head.number("type")
	n := &nature{
		name: cmp.Or(head["name"], head[""]), opaque: head.is("blocksview"),
		value: head.number("value"), grams: head.number("weight"), coin: kind == typeMoney,
		fixture: map[int]world.Fixture{
			typeExit: world.Exit, typeTeleporter: world.Exit, typePit: world.Exit, typeTrapdoor: world.Exit, typeShopMat: world.Till, typeHandle: world.Lever, typeTrigger: world.Lever,
			typeGate: world.Gate, typeTimedGate: world.Gate, typeDoor: world.Door, typeSign: world.Sign,
		}[kind],
	}
	// What burns or drowns a walker counts as a wall.
	hazard := kind == typeSwamp || kind == typeSpellEffect && head.is("is_floor")
	corner := world.Pos{X: parts[0].number("x"), Y: parts[0].number("y")}
	for _, part := range parts {
		at := world.Pos{X: part.number("x"), Y: part.number("y")}.Sub(corner)
		if min(at.X, at.Y) < 0 || at.Span() >= bigMargin {
			continue
		}
		n.size = (world.Pos{X: max(n.size.X, at.X+1), Y: max(n.size.Y, at.Y+1)})
		if hazard || blocks(part) {
			n.blocked = append(n.blocked, at)
		}
	}
	switch {
	case head.is("monster") || head.is("generator") || kind == typePlayer || kind == typeClass:
		n.fight(head, kind)
	case head.is("alive") && n.fixture == "":
		n.blocked = []world.Pos{{}}
	case !head.is("no_pick") && !head.is("is_floor") && n.fixture == "" && len(n.blocked) == 0 && n.grams > 0:
		n.role = loose
		if kind == typeFood {
			n.food = head.number("food")
		}
	}
	return n
}

func (n *nature) fight(a archetype, kind int) {
	n.role, n.blocked, n.fixture, n.player = creature, nil, "", kind == typePlayer || kind == typeClass
	n.hp, n.damage, n.exp, n.armour, n.aim = max(a.number("maxhp"), a.number("hp"), 1), a.number("dam"), a.number("exp"), a.number("ac"), a.number("wc")
	n.folk = n.player || slices.ContainsFunc(strings.Split(a["race"], ","), func(race string) bool {
		return slices.Contains([]string{"human", "dwarf", "elf", "halfling", "gnome"}, race)
	})
	tame := slices.ContainsFunc([]string{"/farmyard", "/Dog"}, func(folder string) bool { return strings.HasSuffix(a["editor_folder"], folder) })
	n.peaceable = n.player || tame || a.is("unaggressive") || a.is("friendly") || n.damage == 0 && a.is("monster")
	if speed, err := strconv.ParseFloat(a["speed"], 64); err == nil && a.is("monster") && math.Abs(speed) < 10 {
		n.menace = math.Abs(speed)
	}
	if a.number("attacktype") > 1 {
		n.menace *= 2
	}
	if a.is("can_cast_spell") {
		n.menace *= 3
	}
	n.hp = n.hp * 100 / max(100-a.number("resist_physical"), 1)
}

// of is what a face is. Without its archetype, that is guessed from its name and its layer.
func (a *Archetypes) of(face string, layer int) *nature {
	if a != nil {
		if n := cmp.Or(a.living[face], a.living[stem(face)]); n != nil && layer >= firstLivingLayer {
			return n
		} else if n = a.byFace[face]; n != nil {
			return n
		} else if n = a.byFace[stem(face)]; n != nil && n.fixture == world.Gate {
			moving := *n // Only a gate's first and last frames are any archetype's.
			moving.blocked = []world.Pos{{}}
			return &moving
		} else if n != nil {
			return n
		}
	}
	return guess(stem(face), layer)
}

// The layers of a cell.
const (
	floorLayer, firstItemLayer, firstLivingLayer = 0, 3, 6
)

func guess(name string, layer int) *nature {
	n := &nature{name: world.Spaced(name), size: world.Pos{X: 1, Y: 1}, guessed: true}
	has := func(parts ...string) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(name, part) })
	}
	switch {
	case has("wall", "fence", "cave", "blocked") || layer == floorLayer && has("sea", "water", "lava"):
		n.blocked, n.opaque = []world.Pos{{}}, layer != floorLayer
	case layer == floorLayer:
	case has("shop_mat"):
		n.fixture = world.Till
	case has("lever", "handle"):
		n.fixture = world.Lever
	case has("door"):
		n.fixture, n.opaque = world.Door, true
	case has("sign"):
		n.fixture = world.Sign
	case has("exit", "stair", "ladder", "house", "store", "shop", "well", "inn", "tavern", "church", "temple", "tower"):
		n.fixture = world.Exit
	case layer >= firstLivingLayer:
		// Nobody is taken for a monster until they have struck.
		n.role, n.folk, n.hp, n.damage, n.exp, n.armour, n.aim, n.menace = creature, true, 20, 3, 5, 8, 17, 0.15
	case layer >= firstItemLayer && has("coin"):
		n.role, n.coin, n.value, n.grams = loose, true, 1, 10
	case layer >= firstItemLayer:
		n.role, n.value, n.grams = loose, 10, 1000
		if has("food", "bread", "apple", "cheese") {
			n.food = 100
		}
	}
	return n
}
