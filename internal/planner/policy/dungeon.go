package policy

import (
	"math"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

// Each pair is a score, and the steps to the thing that take a point off it.
const (
	leverScore, leverSteps         = 68, 3
	signScore, signSteps           = 64, 0.5
	newShopScore, newShopSteps     = 66, 8
	firstMapExit, firstMapSteps    = 56, 10
	unseenScore, unseenSteps       = 59, 8
	deeperExitScore, deeperSteps   = 50, 8
	wayBackScore, farFromHomeScore = 10, 21

	// An exit to a deeper map loses deeperPerDepth for each that the hero has come through. It gains a point for each
	// deeperGainPerPoint of score won here, up to deeperGainTop, and never scores less than deeperFloor.
	deeperPerDepth, deeperGainPerPoint, deeperGainTop, deeperFloor = 5, 8, 20, 24

	// searchMargin is how much less than a search for a milestone any looking around scores.
	searchMargin = 1
	// homeRange is how far from its start the hero explores the first map, until all else is done.
	homeRange = 80
	// fixtureFails is how often a fixture may fail before it is no longer offered.
	fixtureFails = 2
	// topLure is the most that a map is remembered as being worth.
	topLure = 70
	// visitTicks is the idleness that each visit to a map counts as, so that the hero does not shuttle between two.
	visitTicks = 80
	// regrowTicks is how long after a visit a map is worth another look. Its idleness is then at most regrownIdle.
	regrowTicks, regrownIdle = 4000, wearyTicks / 2
)

// dungeon offers the rest of the map that the hero is on, and keeps the record of what each map has been worth.
type dungeon struct {
	grid  *nav.Grid
	score scoreWatch
	// wealth is of the frame before.
	wealth int
}

// scoreWatch follows the hero's score from frame to frame.
type scoreWatch struct {
	last int
	seen bool
}

// won is how much a score has risen since the last call. The first call only takes note of it.
func (w *scoreWatch) won(score int) (points int) {
	if w.seen {
		points = max(score-w.last, 0)
	}
	w.last, w.seen = score, true
	return points
}

// here is the record of the present map, in a game with exits.
func here(env *skill.Env) *memory.Area { return env.Mem.Atlas().Area(env.Mem.You.Area) }

func (p *dungeon) Observe(env *skill.Env) {
	m, a := env.Mem, here(env)
	if c := p.grid.Crossed(); c != nil && c.From != a.ID {
		a.Idle += visitTicks
		if m.Now-a.Seen > regrowTicks {
			a.Idle = min(a.Idle, regrownIdle)
		}
	}
	a.Seen = m.Now
	a.Idle++
	won, wealth := p.score.won(m.You.Score), m.You.Money+m.You.Bag.Total()
	if won > 0 || wealth > p.wealth {
		a.Gain += won
		a.Idle = 0
	}
	p.wealth = wealth
}

// TakeStock remembers the best thing left to do here, as what would draw the hero back.
func (p *dungeon) TakeStock(env *skill.Env, options []world.Option) {
	lure := 0.0
	for _, o := range options {
		if local(o) && !skill.Of(o.Verb).Has(skill.Incidental) && (o.Verb != world.Explore || o.Facts.Fresh) {
			lure = max(lure, o.Score)
		}
	}
	// From inside a shop, the rest of its map cannot be judged. Nor can the fights, by a hero who is hurt.
	if a := here(env); !env.Mem.Shopping().BehindTill() && (env.Foes.HP().Percent() >= healthy || lure > a.Lure) {
		a.Lure = min(lure, topLure)
	}
	p.grid.RenewExitSearch()
}

func (p *dungeon) Propose(env *skill.Env, menu *Menu) {
	earlier := menu.Len()
	p.untried(env, menu)
	p.unseen(env, menu)
	for i, most := earlier, belowSearches(menu); i < menu.Len(); i++ {
		if o := &menu.options[i]; o.Verb == world.Explore || o.Verb == world.Enter {
			o.Score = min(o.Score, most)
		}
	}
}

// belowSearches is the most that looking around may score while a milestone calls for a search.
// That goes to the same places, and stops when it has found what it is for.
func belowSearches(menu *Menu) float64 {
	most := math.Inf(1)
	for _, o := range menu.options {
		if o.Facts.Milestone != "" && o.Facts.Unfound != "" {
			most = min(most, o.Score-searchMargin)
		}
	}
	return most
}

var verbOfFixture = map[world.Fixture]world.Verb{world.Exit: world.Enter, world.Till: world.Enter, world.Lever: world.Pull, world.Sign: world.Read}

// untried offers the nearest exits, levers and signs that the hero has not tried.
func (p *dungeon) untried(env *skill.Env, menu *Menu) {
	offered := map[world.Verb]int{}
	for _, f := range p.grid.Fixtures() {
		verb, usable := verbOfFixture[f.Fixture]
		if !usable || f.Tried || offered[verb] >= fewThings || env.Mem.Cooldowns[world.Goal{Verb: verb, Target: f.ID()}.ID()].Fails >= fixtureFails {
			continue
		}
		o, _ := menu.Offer(verb, f.ID(), 1)
		if o == nil {
			continue
		}
		if verb == world.Pull {
			milestone, _ := awaited(env, world.DoApply)
			credit(o, milestone)
		}
		score, wayBack := p.scoreFixture(here(env), f)
		o.Score = score
		if !wayBack {
			offered[verb]++
		}
	}
}

func (p *dungeon) scoreFixture(a *memory.Area, f nav.Fixture) (score float64, wayBack bool) {
	switch steps := float64(f.Cost); {
	case f.Fixture == world.Lever:
		return leverScore - steps/leverSteps, false
	case f.Fixture == world.Sign:
		return signScore - steps/signSteps, false
	case f.Fixture == world.Till && !a.Shop:
		return newShopScore - steps/newShopSteps, false
	case a.Depth == 0:
		return firstMapExit - steps/firstMapSteps, false
	case f.Fixture == world.Till || p.grid.LeadsBack(f):
		return wayBackScore, true
	default:
		promise := deeperExitScore - deeperPerDepth*float64(a.Depth) + min(float64(a.Gain)/deeperGainPerPoint, deeperGainTop)
		return max(promise-steps/deeperSteps, deeperFloor), false
	}
}

func (p *dungeon) unseen(env *skill.Env, menu *Menu) {
	m := env.Mem
	for _, way := range world.Dirs {
		v, ok := p.grid.Frontier(way, nil)
		if !ok {
			continue
		}
		o, _ := menu.Offer(world.Explore, string(way), 1)
		if o == nil {
			continue
		}
		o.Facts.Spot, o.Facts.Fresh = env.Foes.Describe("", v.Site), true
		o.Score = unseenScore - float64(v.Cost-v.Gain)/unseenSteps
		if m.Start.Area == m.You.Area && m.Book.Wrap.Dist(m.Start.At, v.At) > homeRange {
			o.Score = farFromHomeScore
		}
	}
}
