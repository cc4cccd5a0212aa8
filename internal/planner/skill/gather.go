package skill

import (
	"cmp"

	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/world"
)

func init() {
	register(Skill{
		Verb: world.Gather, Target: Item, Help: "takes an item from the nearest place that gives it",
		Traits: AtHand | Staple | CrossesMaps, MostAsked: upTo(MaxCount), QueuedAs: world.Get,
		Holds: isItem, Plan: planGather,
		Workers: map[plan.Work]Worker{plan.Gather: {Start: startGather, Requires: gatherRequires}},
	})
}

func isItem(env *Env, name string) bool { return env.Inventory.IsItem(name) }

func planGather(env *Env, b *plan.Builder, g Goal) (*plan.Node, error) {
	var ways []plan.Way
	for _, tile := range env.Mem.Book.Yields[g.Target] {
		ways = append(ways, plan.Way{Plan: func() *plan.Node { return b.Gather(plan.Gather, tile, g.Hold-env.Mem.You.Bag[g.Target]) }})
	}
	if len(ways) == 0 {
		return nil, noSuch("thing to gather", g)
	}
	return b.Cheapest(ways), nil
}

func gatherRequires(env *Env, node *plan.Node) (string, world.Bag) {
	return world.DoGather.On(node.Via), env.Recipes.ToolsFor(node.Via)
}

// gatherTask works a tile until the bag holds enough. A tile that gives nothing is worked until it is gone.
type gatherTask struct {
	*Progress
	hold int
}

// startGather takes all of the item that the whole plan needs, to save coming back, unless the bag is too small.
func startGather(env *Env, p *Progress) Task {
	item, n := p.node.What, p.node.Count
	if !p.batched {
		n = max(n, p.root.Tally(plan.Gather)[item])
	}
	t := gatherTask{p, min(env.Mem.You.Bag[item]+n, cmp.Or(max(env.Mem.Book.Items[item].Limit, 0), plan.Unlimited))}
	p.reserved[item] = t.hold
	return t
}

func (t gatherTask) Next(env *Env) (world.Act, error) {
	lacking := t.hold - env.Mem.You.Bag[t.node.What]
	if lacking <= 0 && env.Mem.Book.Tiles[t.node.Via].Gives != "" {
		return world.Act{}, ErrDone
	}
	return workTile(env, t.Progress, lacking)
}

// workTile walks to the node's tile and works it once more. If the bag is full, it makes room for as many items as are wished for.
func workTile(env *Env, p *Progress, wished int) (world.Act, error) {
	m, name := env.Mem, p.node.Via
	tile := m.Book.Tiles[name]
	helped := p.gained(env, world.Bag{tile.Gives: 1})
	for stat := range tile.Restores {
		helped = helped || p.sent() && m.You.Stats[stat].Now > p.before.Stats[stat].Now
	}
	if helped {
		p.tookEffect()
		p.before = m.You
	}
	if m.You.Bag.Lacks(env.Recipes.ToolsFor(name)) != nil {
		return world.Act{}, ErrChanged
	}
	cell, near := env.Nav.Beside(name)
	switch {
	case !near && p.sent():
		return world.Act{}, ErrChanged // It has run out, and another source may now be nearer.
	case !near:
		return env.Nav.ToTile(&p.trip, name)
	}
	p.trip.Stop(cell.At)
	p.luck = luckFor(env, tile)
	act := world.Act{Do: world.DoGather, Dir: cell.Dir}
	if tile.Gives == "" {
		return p.send(env, act)
	}
	return p.sendWithRoom(env, 1, wished, act)
}

// luckFor is how many gathers in a row from a tile may bring nothing, before that is more than bad luck.
// Open ground that gives something is likely to do so only now and then, even where the rulebook does not say.
func luckFor(env *Env, tile world.Tile) int {
	const unlucky, guessedTries = 6, 8
	if tile.Chance == 0 && tile.Walk && tile.Gives != "" && env.Mem.Result != nil && env.Mem.Result.OK {
		return unlucky * guessedTries
	}
	return unlucky * (tile.Tries() - 1)
}
