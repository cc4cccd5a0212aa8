package policy

import (
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

// What the hero has slain is looted at once. Its own corpse scores fetchCorpse, and what lies about scores pickUp while the bag has fewer than roomyBag.
const fetchCorpse, pickUp, roomyBag = 95, 80, 20

// spoils has the hero loot what it has slain, fetch its own corpse, and pick up what lies about.
type spoils struct{ goals *skill.Goals }

func (p spoils) Interrupt(env *skill.Env) (world.Option, bool) {
	if fighting(env) {
		return world.Option{}, false
	}
	if goals := env.Mem.Goals; len(goals) > 0 && goals[len(goals)-1].Outcome == "" {
		if g := world.ParseGoal(goals[len(goals)-1].What); g.Verb == world.Loot && env.Mem.Result != nil {
			return interrupt(g, ""), true // It has only to see that it is done.
		}
	}
	for _, t := range env.Nav.Things(func(s *memory.Sighting) bool { return s.Kind == world.KindCorpse && s.Seen == env.Mem.Now }) {
		g := world.Goal{Verb: world.Loot, Target: t.ID, Count: 1}
		if o, _, err := p.goals.Weigh(g); err == nil && !env.Mem.OnCooldown(g.ID()) {
			o.Score = interruptScore
			return o, true
		}
	}
	return world.Option{}, false
}

func (spoils) Propose(env *skill.Env, menu *Menu) {
	const deadly = 2 // frights
	m := env.Mem
	if own := m.Sighting(memory.LostBag); own != nil && !m.Present(own) {
		if room := m.Rooms.Get(own.Area); room != nil && room.Frights <= deadly && env.Foes.HP().Percent() >= tiredHP {
			if o, _ := menu.Offer(world.Loot, memory.LostBag, 1); o != nil {
				o.Score = fetchCorpse
			}
		}
	}
	for _, t := range nearest(env, func(s *memory.Sighting) bool { return s.Kind == world.KindPile }) {
		if o, _ := menu.Offer(world.Loot, t.ID, 1); o != nil {
			o.Score = lootUseless
			if m.You.Bag.Total()-len(m.You.Worn) < roomyBag && env.Inventory.Room() > 0 && m.You.Bag.Lacks(t.Items) != nil {
				o.Score = pickUp
			}
		}
	}
}
