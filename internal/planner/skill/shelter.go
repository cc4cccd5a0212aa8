package skill

import (
	"errors"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/world"
)

const sheltering plan.Work = "shelter"

const (
	// mended is the percentage of its hit points with which the hero comes out again.
	mended = 75
	// nearlyGone is the percentage of a need at which it does not wait to.
	nearlyGone = 15
	// drowsy is the percentage of its sleep below which a hero with time on its hands takes a nap.
	drowsy = 90
	// closingPatience is how many acts a nook may take beyond its estimate.
	closingPatience = 40
)

// TakeShelter is the goal of sheltering.
var TakeShelter = world.Goal{Verb: world.Shelter, Count: 1}

var errNoWall = errors.New("the hero cannot build a wall that it could dig its way out of")

func init() {
	register(Skill{
		Verb: world.Shelter, Help: "finds or digs a nook and walls itself in; it sleeps there, and stays until it is day, it has healed and no foe waits",
		Tip:     "shelter keeps the hero safe through the night.",
		Applies: func(t world.Traits) bool { return t.Walls }, Traits: Once | Routine | Particular,
		Plan: func(env *Env, b *plan.Builder, _ Goal) (*plan.Node, error) {
			return planCover(env, b, &plan.Node{Do: sheltering})
		},
		Workers: map[plan.Work]Worker{sheltering: {Start: func(_ *Env, p *Progress) Task { return &shelterTask{cover: cover{Progress: p}} }}},
	})
}

// planCover places a node at a nook. If the hero cannot close any, it is first to get what walls take.
func planCover(env *Env, b *plan.Builder, node *plan.Node) (*plan.Node, error) {
	m := env.Mem
	if env.Nav.Sheltered() {
		return node, nil
	}
	if nook, found := env.Nav.Nook(); found {
		return node.At(nook.Site), nil
	}
	if !m.Book.Traits.Walls {
		return nil, errNoWall
	}
	usable, walls := m.Abilities().Wall()
	recipe, makings := m.Abilities().WallMakings(walls + 1)
	switch tool := env.Recipes.ToolsFor(m.Book.Recipes[recipe].Builds); {
	case usable == "" && m.You.Bag.Lacks(tool) != nil:
		return b.Holding(node, tool), nil
	case usable == "":
		return nil, errNoWall
	case walls >= m.Book.Fitting(m.Book.Recipes[recipe].Needs, memory.MostWalls):
		return nil, errors.New("there is no place near to wall in")
	}
	return b.Using(node, makings), nil
}

// cover is the part of a task that gets the hero into a nook.
type cover struct {
	*Progress
	nook *nav.Nook
	acts int
}

// hide returns the next act of that. Its error is ErrDone once the hero is shut in.
func (c *cover) hide(env *Env) (world.Act, error) {
	if env.Nav.Sheltered() {
		c.nook, c.acts = nil, 0
		return world.Act{}, ErrDone
	}
	if c.nook == nil {
		nook, found := env.Nav.Nook()
		if !found {
			return world.Act{}, ErrChanged
		}
		c.nook, c.trip = &nook, nav.Trip{}
	}
	c.acts++
	if c.acts > 2*c.nook.Cost+closingPatience {
		return world.Act{}, nav.ErrNoProgress
	}
	env.Cooldowns.Hiding.Start(env.Mem.Now, 2)
	c.biding = false
	return env.Nav.Close(&c.trip, *c.nook)
}

type shelterTask struct {
	cover
	// bestHP is the most that the hero has had inside, which was at the tick healedAt.
	bestHP, healedAt int
}

func (t *shelterTask) Next(env *Env) (world.Act, error) {
	m := env.Mem
	if act, err := t.hide(env); !errors.Is(err, ErrDone) {
		t.healedAt = m.Now
		return act, err
	}
	t.useful, t.biding = true, true
	if act, thirsty := sip(env); thirsty {
		return act, nil
	}
	if !m.Sky.Night() && !m.Sky.Dusk() && !t.healing(env) && !beset(env, false) {
		return world.Act{}, ErrDone
	}
	if gap, open := env.Nav.Loophole(); open && underFire(m) {
		if recipe, walls := m.Abilities().Wall(); walls > 0 && env.Nav.Wallable(gap) {
			return env.Nav.BuildOn(&t.trip, gap, recipe)
		}
		return idle, nil // Awake, it may yet step aside.
	}
	if act, can := lieDown(env); can && m.You.Stats[m.Book.Tiredness].Percent() < drowsy {
		return act, nil
	}
	return idle, nil
}

// healing reports whether the hero is still hurt, and getting better.
func (t *shelterTask) healing(env *Env) bool {
	m, hp := env.Mem, env.Foes.HP()
	if hp.Now > t.bestHP {
		t.bestHP, t.healedAt = hp.Now, m.Now
	}
	return hp.Percent() < mended && !wanting(env) && m.Now-t.healedAt <= max(restPatience, 2*m.Book.Heals)
}

// Besieged reports whether the hero could not beat the foes in sight even one at a time, and is fed well enough to wait for them to go.
// Those that shoot keep their distance, and do not count.
func Besieged(env *Env) bool { return beset(env, true) }

func beset(env *Env, inFile bool) bool {
	m := env.Mem
	foes := slices.DeleteFunc(slices.Clone(m.Things), func(t world.Thing) bool {
		kind := m.Book.Creatures[t.Kind]
		return !m.Hostile(t.Kind) || kind.Missile || kind.Range > 0
	})
	return len(foes) > 0 && !wanting(env) && !env.Foes.Survives(env.Foes.HarmHere(foes, inFile))
}

// underFire reports whether a missile or one that shoots is in sight.
func underFire(m *memory.Memory) bool {
	return slices.ContainsFunc(m.Things, func(t world.Thing) bool {
		return m.Book.Creatures[t.Kind].Missile || m.Book.Creatures[t.Kind].Range > 0
	})
}

// wanting reports whether a need is nearly gone, which staying in a shelter would not mend.
func wanting(env *Env) bool {
	for need := range env.Mem.You.Stats {
		if need != world.HP && need != env.Mem.Book.Tiredness && env.Inventory.Supply(need).Percent() <= nearlyGone {
			return true
		}
	}
	return false
}

// sip returns a drink from a side of the shelter, if that would restore a need and leave it standing.
func sip(env *Env) (world.Act, bool) {
	m := env.Mem
	for i := range m.Book.Kinds {
		k := &m.Book.Kinds[i]
		if k.Walk || k.Gives != "" || k.Leaves != "" || m.Standing.Forbids(world.Drink, k.Name) || m.You.Bag.Lacks(env.Recipes.ToolsFor(k.Name)) != nil {
			continue
		}
		wanted := func(need string) bool { return m.You.Stats[need].Most-m.You.Stats[need].Now >= k.Restores[need] }
		if !slices.ContainsFunc(k.Restores.Names(), wanted) {
			continue
		}
		if cell, near := env.Nav.Beside(k.Name); near {
			return world.Act{Do: world.DoGather, Dir: cell.Dir}, true
		}
	}
	return world.Act{}, false
}
