package policy

import (
	"slices"

	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/planner/threat"
	"github.com/errant/errant/internal/world"
)

const (
	carryOnScore = 20

	// The scores of a blow: at a foe in reach that the hero would beat, at one that it would not, and at one a step away.
	fightToWin, fightCornered, fightCharge = 80, 40, 30
	fewFoes                                = 4
	mostHarmTold                           = 9999

	// A flight scores fleeBase, and fleePerStep for each step of room up to fleeTop. So a short dead end is worse than standing to fight.
	fleeBase, fleePerStep, fleeTop = 32, 3, 44
	// Lead and room break the ties between flights.
	leadPerPoint, roomPerPoint = 8, 4
	// A flight from a fight that the hero would win scores a tenth of that, and at most fleeNeedlessly.
	needlessShare, fleeNeedlessly = 10, 15

	// holdChoke is the score of making for a choke point, and of waiting there. A foe that is faced already scores facedBonus more.
	holdChoke, facedBonus = 60, 1
	// goalKnowsBetter divides the score of a reflex when the goal knows the way, to an exit or round a wall.
	goalKnowsBetter = 8
)

// tactics is the reflex of fight or flight.
type tactics struct{ grid *nav.Grid }

// options lists the blows at some foes, nearest first, and the flights from them. Leaving means that the hero is on its way off the map.
// The facts are those of carrying on.
func (p tactics) options(env *skill.Env, foes []world.Thing, leaving bool) ([]world.Option, world.Facts) {
	harm := env.Foes.HarmOf(foes[0])
	wins := env.Foes.Allowed(foes[0]) && p.wins(env, foes[0], harm)
	options := p.fights(env, foes, harm, wins)
	if !env.Mem.Standing.Forbids(world.Flee) {
		options = append(options, p.flights(wins)...)
	}
	for i, o := range options {
		if leaving || env.Mem.Book.Traits.Indoors && o.Verb == world.Fight && o.Facts.Steps > 1 {
			options[i].Score /= goalKnowsBetter
		}
	}
	return options, world.Facts{Outmatched: !wins, Escaping: leaving}
}

// wins reports whether the hero would come through a fight. Running from one already begun costs blows too, so then the
// margin is spent. A foe that has just struck takes its turn after the hero's, and so loses its last blow.
func (tactics) wins(env *skill.Env, foe world.Thing, harm int) bool {
	if !env.Nav.InReach(foe.At) {
		return env.Foes.Survives(harm)
	}
	if slices.ContainsFunc(env.Mem.Frame.Events, func(e world.Event) bool { return e.Kind == world.EventHurt && e.From == foe.ID }) {
		harm -= env.Foes.Bite(foe.Kind)
	}
	return harm < env.Foes.HP().Now
}

func (tactics) fights(env *skill.Env, foes []world.Thing, harm int, wins bool) (options []world.Option) {
	m, blow := env.Mem, env.Foes.Blow()
	for _, foe := range first(foes, fewFoes) {
		steps := m.Reach(foe.At)
		if _, open := env.Nav.StepToward(foe.At); env.Foes.Harm(blow, foe) == threat.Certain || steps > 1 && !open {
			continue
		}
		// One that is only to be avoided may be struck when it has the hero cornered.
		if m.Standing.Forbids(world.Fight, foe.Kind, foe.Name) || !m.Hostile(foe.Kind) || steps > 1 && !env.Foes.Allowed(foe) {
			continue
		}
		score := 0.0
		switch {
		case steps <= 1 && wins:
			score = fightToWin
		case steps <= 1:
			score = fightCornered
		case steps == 2 && wins:
			score = fightCharge
		}
		// Less than a point breaks ties, for the foe that bites hardest for the blows that it takes.
		blows := env.Foes.BlowsToSlay(foe, blow)
		options = append(options, world.Option{
			Goal: world.Goal{Verb: world.Fight, Target: foe.ID},
			Facts: world.Facts{
				Spot: world.Spot{What: foe.Kind, Steps: steps, Way: m.Book.Wrap.Delta(m.You.At, foe.At).Way()},
				Harm: min(harm, mostHarmTold), Lethal: harm >= env.Foes.HP().Now,
			},
			Score: score - float64(blows)/float64(blows+env.Foes.Bite(foe.Kind)),
		})
	}
	return options
}

func (p tactics) flights(wins bool) (options []world.Option) {
	for _, f := range p.grid.Flights() {
		score := min(fleeBase+fleePerStep*float64(f.Room), fleeTop) + float64(f.Lead)/leadPerPoint + float64(f.Room)/roomPerPoint
		if wins {
			score = min(score/needlessShare, fleeNeedlessly)
		}
		options = append(options, world.Option{
			Goal:  world.Goal{Verb: world.Flee, Target: string(f.Dir)},
			Facts: world.Facts{Spot: world.Spot{Steps: f.Room, Way: string(f.Dir)}, Gap: f.Gap},
			Score: score,
		})
	}
	return options
}

// holdGround is the reflex of standing still.
var holdGround = world.Goal{Verb: world.Wait}

// careful is options for a hero with one life. It lets foes come to it, meets a pack where only one at a time can strike, and keeps
// away from a fight that would leave it no margin. Once a fight has begun, it sees it through unless that would kill it.
func (p tactics) careful(env *skill.Env, foes []world.Thing, leaving bool) ([]world.Option, world.Facts) {
	m := env.Mem
	engaged, choked := env.Nav.InReach(foes[0].At), p.grid.Choked(m.You.At, foes)
	harm := env.Foes.HarmHere(foes, choked)
	wins := env.Foes.Allowed(foes[0]) && (env.Foes.Survives(harm) || engaged && harm < env.Foes.HP().Now)
	options := slices.DeleteFunc(p.fights(env, foes, harm, wins), func(o world.Option) bool { return o.Facts.Steps > 1 })
	for i, o := range options {
		if m.Book.Facing && m.Abilities().Faces(m.Sighting(o.Target).At) {
			options[i].Score += facedBonus
		}
	}
	hiding := leaving || env.Cooldowns.Hiding.Active(m.Now)
	carryOn := world.Facts{Outmatched: !wins, Escaping: hiding && !engaged}
	if m.Standing.Forbids(world.Flee) {
		return options, carryOn
	}
	flights := p.flights(wins || carryOn.Escaping)
	if pack := len(foes) > 1 && !engaged && !hiding && env.Foes.Allowed(foes[0]); pack && choked && wins {
		options = append(options, world.Option{Goal: holdGround, Facts: world.Facts{Harm: min(harm, mostHarmTold), Narrow: true}, Score: holdChoke})
	} else if inFile := env.Foes.HarmHere(foes, true); pack && env.Foes.Survives(inFile) && inFile < harm {
		way, found := p.grid.ToChoke(foes)
		if i := slices.IndexFunc(flights, func(o world.Option) bool { return o.Target == string(way) }); found && i >= 0 {
			flights[i].Score, flights[i].Facts.Narrow = holdChoke, true
		}
	}
	return append(options, flights...), carryOn
}
