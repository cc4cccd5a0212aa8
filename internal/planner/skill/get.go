package skill

import (
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/world"
)

func init() {
	register(Skill{
		Verb: world.Get, Target: Item, Help: "works through every step to an item or a building: tools, stations, recipes, loot, trade and searching",
		Tip:    "get works through every step to an item or a building, finding and making all that it needs, so prefer it to small steps.",
		Traits: CrossesMaps, MostAsked: mostToGet, QueuedAs: world.Get,
		Holds: isItem, Plan: planGet, Counts: buildsTarget,
		Workers: map[plan.Work]Worker{plan.Find: {Start: startSearch}},
	})
}

func mostToGet(book *world.Book, target string) int {
	const fewBuildings = 3
	if book.IsItem(target) {
		return MaxCount
	}
	return fewBuildings
}

func planGet(env *Env, b *plan.Builder, g Goal) (*plan.Node, error) {
	switch _, sold := env.Nav.Seller(g.Target); {
	case g.Hold > env.Mem.You.Bag[g.Target] && sold && !env.Mem.Standing.Forbids(world.Buy, g.Target):
		return planBuy(env, b, g)
	case g.Hold > 0:
		return b.Need(g.Target, g.Hold), nil
	case len(env.Mem.Book.Builds[g.Target]) > 0:
		return b.Build(g.Target), nil
	}
	return nil, noSuch("item or building", g)
}

const (
	// A search goes askRadius out of its way to ask somebody, and traderRadius for a trader who may have the item.
	askRadius, traderRadius = 20, 60
	// askAgain is the ticks after which somebody may have something new to say.
	askAgain = 600
	// AnyOffers is the subject of a search for any trade worth making.
	AnyOffers = "offers"
)

// searchTask takes one step in a search for a tile, a creature, or an item that only a trader or a corpse may have.
// It asks somebody, or looks in a corpse, or walks one leg, or takes one exit.
type searchTask struct {
	*Progress
	// loose is true of a subject that is no tile, creature or pile, and so cannot be seen from afar.
	loose bool
	// Once it has begun, it has a detour, a leg or a stage.
	detour, stage Task
	leg           *nav.Leg
	// sighted is how many leads were in sight at the last step.
	sighted int
}

func startSearch(env *Env, p *Progress) Task {
	m, subject := env.Mem, p.node.What
	_, creature := m.Book.Creatures[subject]
	visible := creature || m.Hostile(subject) || m.Book.ID(subject) != world.Unknown || world.Thing{Kind: subject}.Lootable()
	return &searchTask{Progress: p, loose: !visible}
}

func (t *searchTask) Next(env *Env) (world.Act, error) {
	if t.detour == nil && t.leg == nil && t.stage == nil {
		t.detour = t.findDetour(env)
	}
	if t.detour != nil {
		return t.detour.Next(env)
	}
	subject := t.node.What
	leads := func(name string) bool {
		return name == subject || t.loose && (env.Mem.Book.Creatures[name].Trades || name == world.KindCorpse && subject != AnyOffers)
	}
	sighted := env.Nav.InSight(leads)
	switch {
	case t.leg == nil && t.stage == nil:
		t.choose(env, leads)
	case sighted > t.sighted, len(env.Mem.Opened) > 0:
		return world.Act{}, ErrChanged
	}
	t.sighted = sighted
	if t.stage != nil {
		return t.stage.Next(env)
	}
	return followLeg(env, t.Progress, t.leg)
}

// choose picks a leg on this ground, or a stage of the way to somewhere likelier. A rumour keeps the search on its map.
func (t *searchTask) choose(env *Env, leads func(name string) bool) {
	rumour := env.Mem.Hearsay().About(t.node.What)
	if rumour == nil && !t.raid {
		if stage, elsewhere := env.Nav.Lead(leads); elsewhere {
			t.stage = &stageTask{Progress: t.Progress, stage: stage}
			return
		}
	}
	t.leg = env.Nav.Search(rumour, leads)
}

// findDetour returns a talk or a look in a corpse that may tell more than walking would, or nil.
func (t *searchTask) findDetour(env *Env) Task {
	m := env.Mem
	rumour := m.Hearsay().About(t.node.What)
	for _, s := range env.Nav.ThingsAnywhere(func(s *memory.Sighting) bool {
		return m.Sociable(s.Kind) && !m.Standing.Forbids(world.Talk, s.Kind, s.Name)
	}) {
		hasNews := s.Talked == 0 || m.Now-s.Talked > askAgain || t.loose && env.Feedback.OwesOffers(s.Sighting)
		maySell := t.loose && m.Book.Creatures[s.Kind].Trades && (!s.Offered || s.Cost <= traderRadius)
		mayKnow := (rumour == nil || rumour.Far == 0) && s.Cost <= askRadius
		if hasNews && (maySell || mayKnow && s.Away == nil) {
			return t.at(s.Site, talkTask{t.Progress, s.ID})
		}
	}
	if !t.loose || m.Standing.Forbids(world.Loot, world.KindCorpse) {
		return nil
	}
	if unsearched := env.Nav.ThingsAnywhere(func(s *memory.Sighting) bool { return s.Lootable() && len(s.Items) == 0 }); len(unsearched) > 0 {
		return t.at(unsearched[0].Site, lootTask{Progress: t.Progress, id: unsearched[0].ID})
	}
	return nil
}

// at returns a task if its site is on this ground, and otherwise the first stage of the way there.
func (t *searchTask) at(site nav.Site, task Task) Task {
	if site.Away == nil {
		return task
	}
	return &stageTask{Progress: t.Progress, stage: site.Away.First}
}
