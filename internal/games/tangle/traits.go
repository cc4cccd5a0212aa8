package tangle

import "github.com/errant/errant/internal/games/realm"

// trait is one way in which a world is awkward.
type trait string

const (
	severalMaps   trait = "several maps"
	appliedExits  trait = "applied exits"
	unmarkedExits trait = "unmarked exits" // the rulebook does not call their tile an exit
	oneWayExits   trait = "one-way exits"
	needs         trait = "needs"
	openingWalls  trait = "walls that open"
	teleports     trait = "teleports"
	backPads      trait = "pads that send back"
	hiddenPads    trait = "hidden pads" // teleports and pads look like any other ground
	hurtingGround trait = "ground that hurts"
	fords         trait = "fords" // ground that hurts a little, in the only way
	refusing      trait = "ground that refuses"
	givingGround  trait = "ground that gives"
	blockers      trait = "things in corridors"
	killers       trait = "still killers"
	crowds        trait = "busy corridors"
	brutes        trait = "unbeatable foes"
	largeBook     trait = "large rulebook"
	cyclicBook    trait = "cyclic rulebook"
	absentSources trait = "absent sources" // the rulebook lists sources that no map has
	renamedLife   trait = "another name for hp"
)

// odds is the percentage of worlds that have each trait. One that depends on another is drawn only if that one was.
var odds = []struct {
	trait, dependsOn trait
	percent          int
}{
	{severalMaps, "", 75}, {appliedExits, severalMaps, 40}, {unmarkedExits, severalMaps, 20}, {oneWayExits, severalMaps, 35},
	{needs, "", 50}, {openingWalls, "", 30}, {teleports, "", 25}, {backPads, "", 30}, {hiddenPads, "", 30},
	{hurtingGround, "", 40}, {fords, "", 15}, {refusing, "", 30}, {givingGround, "", 25},
	{blockers, "", 30}, {killers, "", 30}, {crowds, "", 25}, {brutes, "", 30},
	{largeBook, "", 30}, {cyclicBook, "", 50}, {absentSources, "", 30}, {renamedLife, "", 50},
}

// mix is the traits of one world.
type mix map[trait]bool

func drawMix(dice *realm.Dice) mix {
	m := mix{}
	for _, o := range odds {
		if dice.Roll(100) < o.percent && (o.dependsOn == "" || m[o.dependsOn]) {
			m[o.trait] = true
		}
	}
	return m
}

func coin(dice *realm.Dice) bool { return dice.Roll(2) == 0 }

// shuffled returns a copy of from in a random order.
func shuffled[T any](dice *realm.Dice, from []T) []T {
	all := make([]T, len(from))
	for i, v := range from {
		j := dice.Roll(i + 1)
		all[i] = all[j]
		all[j] = v
	}
	return all
}
