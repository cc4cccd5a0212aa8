package archetype

import (
	"fmt"
	"slices"
	"strings"
)

// Gear is what an item does when it is worn or wielded. The zero Gear is of an item that cannot be.
type Gear struct {
	Slot string
	// Damage is a weapon's mean in a tick, in the hands of a new warrior. Armour is about the share of harm that it keeps off, in hundredths.
	Damage, Armour int
	// Level is the least at which a character can use it.
	Level int
}

// Rating compares the gear of one slot.
func (g Gear) Rating() int { return g.Damage + g.Armour }

// slots has, for each type of archetype that is gear, its slot and the part of the body that it takes.
var slots = map[int]struct{ name, body string }{
	typeWeapon: {"weapon", "body_arm"}, typeShield: {"shield", "body_arm"}, typeArmour: {"body", "body_torso"},
	typeHelmet: {"head", "body_head"}, typeBoots: {"feet", "body_foot"}, typeGloves: {"hands", "body_hand"},
	typeCloak: {"shoulders", "body_shoulder"}, typeBracers: {"wrists", "body_wrist"}, typeGirdle: {"waist", "body_waist"},
}

const (
	// A new warrior adds innateDamage to a weapon's. It strikes bareRate times a tick, less one for
	// each slownessPerBlow of the weapon's slowness, and no more often than it can step.
	innateDamage, bareRate, slownessPerBlow, stepRate = 4, 1.25, 20, 0.9
	// A point of armour class turns one blow in twenty.
	armourPerClass = 5
	// freePace is the least speed, in tenths, that body armour may allow without slowing its wearer.
	freePace = 10
)

// IsGearSort reports whether the server sorts an item among the weapons or the armour. It also lets a bottle or a bone be wielded.
func IsGearSort(sort int) bool { return sort >= 100 && sort < 150 || sort >= 250 && sort < 330 }

// gearOf leaves out what takes both arms, since that and a shield would each keep displacing the other.
func gearOf(e entry) Gear {
	typ := e.number("type")
	slot, wearable := slots[typ]
	if !wearable || !IsGearSort(e.number("client_type")) || e.number(slot.body) >= 0 || e.number("body_arm") < -1 {
		return Gear{}
	}
	g := Gear{Slot: slot.name, Level: e.number("item_power")}
	if typ == typeWeapon {
		rate := min(bareRate-float64(e.number("last_sp"))/slownessPerBlow, stepRate)
		g.Damage = max(int(float64(e.number("dam")+innateDamage+1)/2*max(rate, 0)), 1)
		return g
	}
	g.Armour = max(armourPerClass*e.number("ac")+e.number("resist_physical"), 0)
	if pace := e.number("last_sp"); typ == typeArmour && pace > 0 {
		g.Armour = g.Armour * min(pace, freePace) / freePace
	}
	return g
}

// gradeNamesakes tells apart the items that share a name and differ as gear, such as a mace of brass and one of steel.
func gradeNamesakes(byFace map[string]*Nature) {
	byKind := map[string][]*Nature{}
	for face, n := range byFace {
		if n.Role == Loose && strings.Contains(face, ".") {
			byKind[n.Kind()] = append(byKind[n.Kind()], n)
		}
	}
	for _, namesakes := range byKind {
		if !slices.ContainsFunc(namesakes, func(n *Nature) bool { return n.Gear != namesakes[0].Gear }) {
			continue
		}
		for _, n := range namesakes {
			switch {
			case n.Gear.Damage > 0:
				n.grade = fmt.Sprint("_dam", n.Gear.Damage)
			case n.Gear.Slot != "":
				n.grade = fmt.Sprint("_arm", n.Gear.Armour)
			}
		}
	}
}
