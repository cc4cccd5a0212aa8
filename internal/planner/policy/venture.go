package policy

import (
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

const (
	// Exploring scores ventureOn while a way is left that anything speaks of, and ventureBlind after that.
	ventureOn, ventureBlind = 50, 20
	// A fight scores keenFight while it is the turn of fighting, and otherwise idleFight. It loses a point for each step.
	keenFight, idleFight = 75, 35
	// Prey is worth a walk of preySteps while there is more to explore, if it was seen within preyTicks.
	preySteps, preyTicks = 10, 400
	// usualFight is about the ticks that one takes, with the rest after it.
	usualFight = 100
	// The hero picks fights that would cost up to boldRisk percent of its hit points, or boldestRisk once it has gained nothing for famineTicks.
	boldRisk, boldestRisk, famineTicks = 55, 80, 250
	// One that knows of easier prey waits for longFamine instead.
	longFamine = 2500
	// Below tiredHP percent it would rather rest, and below wearyMoves percent too.
	tiredHP, wearyMoves, restFirst = 65, 25, 90
	// Each new room earns creditPerRoom ticks of fighting and resting, and any walk one for each walkPerCredit. Up to mostCredit can be owed either way.
	creditPerRoom, walkPerCredit, mostCredit = 5, 3, 150
	// A room earns one more for each roomsPerCredit that are known already.
	roomsPerCredit = 12
	// A newcomer picks a fight only with freshHP percent of its hit points, and after its first reward only while it has found a room for each ticksPerRoom.
	freshHP, ticksPerRoom = 75, 13
)

// venture shares the hero's time between exploring rooms and fighting for experience, with the rests that those need.
type venture struct {
	rooms *nav.Rooms
	// credit rises with exploring, and falls with each tick of fighting, healing or walking to a known room. known counts the rooms.
	credit, known int
	// score is the latest, which it reached at the tick scoredAt. firstScore is what it had before any fight.
	score, scoredAt, firstScore int
	// ticks counts those of this run.
	ticks int
}

func (p *venture) Observe(env *skill.Env) {
	m := env.Mem
	if p.scoredAt == 0 || m.You.Score > p.score {
		p.score, p.scoredAt = m.You.Score, m.Now
	}
	if len(m.Tolls) == 0 && !fighting(env) {
		p.firstScore = p.score
	}
	var doing world.Verb
	if len(m.Goals) > 0 {
		doing = world.ParseGoal(m.Goals[len(m.Goals)-1].What).Verb
	}
	switch {
	case doing == world.Rest && env.Foes.HP().Percent() < healthy || doing == world.Go || fighting(env):
		p.credit--
	case m.Explored() > p.known:
		p.credit += creditPerRoom + p.known/roomsPerCredit
	case m.Now%walkPerCredit == 0:
		p.credit++
	}
	p.ticks++
	if skill.Newcomer(m) && p.score > p.firstScore {
		p.credit = ticksPerRoom*m.Explored() - p.ticks
	}
	p.credit, p.known = min(max(p.credit, -mostCredit), mostCredit), m.Explored()
}

func (p *venture) Propose(env *skill.Env, menu *Menu) {
	m := env.Mem
	opening, found := p.rooms.Frontier("")
	fresh := found && !opening.Blind
	if o, _ := menu.Offer(world.Explore, "", 1); o != nil {
		o.Facts.Fresh, o.Facts.Steps, o.Score = fresh, opening.Steps+1, ventureBlind
		if fresh {
			o.Score = ventureOn
		}
	}
	p.proposeFights(env, menu, fresh)
	// While it is the turn of exploring, or little is known, the hero heals as it walks.
	weary := env.Foes.HP().Percent() < tiredHP || m.You.Stats[world.Moves].Percent() < wearyMoves
	if weary && (p.credit >= 0 && !skill.Newcomer(m) || !fresh) && !env.Cooldowns.Healing.Active(m.Now) {
		if o := menu.Rescore(world.Rest, skill.RestHere.Target, 1); o != nil {
			o.Score = restFirst
		}
	}
}

// worthFighting reports whether the hero would pick a fight with a creature, once it had rested.
func (p *venture) worthFighting(env *skill.Env, s *memory.Sighting, rewards world.Bag) bool {
	m, bold := env.Mem, boldRisk
	if m.Now-p.scoredAt > famineTicks && (m.Now-p.scoredAt > longFamine || rewards.Total() == 0) {
		bold = boldestRisk
	}
	toll := m.Ventures().Toll(s.Thing)
	fruitless := toll.Won > 0 && toll.Gain == 0 && m.You.Score > 0
	return s.Risk > 0 && !fruitless && env.Foes.HarmOf(s.Thing) <= bold*env.Foes.HP().Most/100
}

func (p *venture) proposeFights(env *skill.Env, menu *Menu, fresh bool) {
	m, score, rewards := env.Mem, idleFight, env.Mem.Ventures().Rewards()
	if p.credit >= 0 && (!skill.Newcomer(m) || env.Foes.HP().Percent() >= freshHP) || !fresh {
		score = keenFight
	}
	prey := env.Nav.ThingsAnywhere(func(s *memory.Sighting) bool { return m.Now-s.Seen < preyTicks && p.worthFighting(env, s, rewards) })
	// Prey that has been tried and has paid is worth a walk, since a fight that goes badly costs a long rest.
	proven := (!fresh || p.credit >= 0 && !skill.Newcomer(m)) && p.proposeHaunt(env, menu, rewards)
	for _, t := range first(prey, fewThings) {
		if o, _ := menu.Offer(world.Hunt, t.Kind, 1); o != nil {
			o.Score = float64(score - t.Steps)
			if fresh && t.Steps > preySteps || proven && m.Ventures().Toll(t.Thing).Won == 0 && rewards[t.Kind] == 0 {
				o.Score = idleFight
			}
		}
	}
}

// proposeHaunt offers the room whose creatures have paid best for the walk, and reports whether there is one. What has been slain comes back in time.
func (p *venture) proposeHaunt(env *skill.Env, menu *Menu, rewards world.Bag) bool {
	m := env.Mem
	var best nav.RoomSite
	most := 0.0
	for _, r := range p.rooms.Reachable(func(r *memory.Room) bool { return m.Now-r.Seen > preyTicks && r.Frights == 0 }) {
		for _, kind := range r.Denizens {
			if rate := float64(rewards[kind]) / float64(r.Cost+usualFight); rate > most {
				best, most = r, rate
			}
		}
	}
	if most == 0 {
		return false
	}
	o := offerRoom(menu, best)
	if o != nil {
		o.Score = ventureOn + 1
	}
	return o != nil
}
