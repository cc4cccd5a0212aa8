package trace

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/errant/errant/internal/games/realm"
	"github.com/errant/errant/internal/games/realm/realmtest"
	"github.com/errant/errant/internal/world"
)

// generate makes up recipes, milestones, needs and a map. The hero is told a rulebook with gaps, and some acts go wrong.
func generate(t *testing.T, seed uint64) match {
	r, laws := rand.New(rand.NewPCG(seed, 2)), realmtest.Marsh()
	book := &laws.Rulebook
	items := []string{"reed", "sand", "salt", "slime", "cress", "glass"}
	pick := func(names ...string) string { return names[r.IntN(len(names))] }
	for i := range 3 + r.IntN(6) {
		item := fmt.Sprint("ware", i)
		for j := range 1 + r.IntN(2) {
			book.Recipes[fmt.Sprint("craft", i, "_", j)] = world.Recipe{
				Needs: world.Bag{pick(items...): 1 + r.IntN(3), pick(items[:2]...): 1}, Gives: world.Bag{item: 1 + r.IntN(2)},
				At: pick("", "", "kiln"), Tool: pick("", "", "", "rake"), Ticks: r.IntN(4),
			}
		}
		book.Items[item], items = world.Item{Value: float64(5 + r.IntN(60))}, append(items, item)
		book.Milestones = append(book.Milestones, world.Milestone{ID: item, Have: world.Bag{item: 1 + r.IntN(2)}})
	}
	for _, m := range []world.Milestone{
		{ID: "hut", Built: "hut"}, {ID: "ogre", Slain: "ogre"}, {ID: "deal", Did: world.DoTrade}, {ID: "chat", Did: world.DoTalk}, {ID: "swept", Clear: "pearl"},
		{ID: "loot", Did: world.DoTake}, {ID: "bite", Did: world.DoUse}, {ID: "litter", Did: world.DoDrop}, {ID: "amber", Have: world.Bag{"amber": 2, "reed": 1}},
		{ID: "blow", Did: world.DoAttack}, {ID: "any", Did: world.DoMake}, {ID: "dig", Did: world.DoGather},
	} {
		if r.IntN(3) == 0 {
			book.Milestones = append(book.Milestones, m)
		}
	}
	r.Shuffle(len(book.Milestones), func(i, j int) { book.Milestones[i], book.Milestones[j] = book.Milestones[j], book.Milestones[i] })
	laws.Body.Capacity, laws.Body.Heal = []int{0, 10, 16, 40}[r.IntN(4)], []int{0, 4, 4}[r.IntN(3)]
	if r.IntN(3) > 0 {
		laws.Body.Stats, laws.Body.Drain = world.Bag{"hp": 12, "belly": 60, "thirst": 80}, world.Bag{"belly": 6, "thirst": 5}
	}
	if r.IntN(6) == 0 {
		book.Creatures["leech"] = world.Creature{Hostile: true, Deadly: true, HP: 3, Damage: 12}
	}
	offers := []world.Offer{{ID: "a", Pay: world.Bag{"reed": 3}, Get: world.Bag{"amber": 1}}, {ID: "b", Pay: world.Bag{"sand": 1 + r.IntN(4)}, Get: world.Bag{pick(items...): 1}}}
	hint := "There is " + pick("salt", "sand", "cress") + " to the " + pick("north", "south-east", "west") + pick(".", ", twenty paces off.")
	laws.Chat = func(*realm.Realm, *realm.Being, *realm.Hero, string) (string, []world.Offer) { return hint, offers }

	side, spots := 20+r.IntN(40), map[world.Pos]rune{}
	anywhere := func() world.Pos { return world.Pos{X: r.IntN(side), Y: r.IntN(side)} }
	for range side / 2 {
		at, along := anywhere(), world.Dirs[r.IntN(4)].Offset()
		for range r.IntN(12) {
			at = at.Add(along)
			spots[at] = '█'
		}
	}
	for _, letter := range "rrrssnncc~~ooollOMx≈≈@" {
		spots[anywhere()] = letter
	}
	m := match{game: realmtest.Draw(t, laws, realmtest.Field(side, side, spots)), seed: seed, ticks: 1200, heroes: 1 + r.IntN(5)/4}

	m.told = new(world.Rulebook{}.Merge(*book))
	for _, name := range world.Sorted(book.Recipes) {
		recipe := book.Recipes[name]
		switch r.IntN(16) {
		case 0:
			recipe.At = ""
		case 1:
			recipe.Tool = ""
		case 2:
			recipe.Needs = world.Bag{}
		}
		m.told.Recipes[name] = recipe
	}
	if r.IntN(3) == 0 {
		m.spoil = func(act world.Act) world.Act {
			if r.IntN(6) == 0 {
				act.Do = "nothing"
			}
			return act
		}
	}
	return m
}

func TestGenerated(t *testing.T) {
	for seed := range uint64(60) {
		m := generate(t, seed)
		m.kind = []string{rules, rules, rules, rules, dice, writer, rules, rules, dice, bundled}[seed%10]
		m.run(t, fmt.Sprint(m.kind, seed))
	}
}
