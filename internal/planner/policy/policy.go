// Package policy decides which options the hero has, and what the built-in rules think of each.
//
// A [Policy] is a small type for one concern, and the constants at the top of its file are its weights.
// [New] has the table of them. Asking for options changes nothing: a policy learns only in Observe and TakeStock.
//
// The scores share one scale. What cannot wait is near 200. Milestones run from 50 to 100, and
// above them is only what is close at hand and will be needed. Pastimes, for a hero with nothing to prove, are up to 40.
package policy

import (
	"iter"
	"slices"

	"github.com/errant/errant/internal/orders"
	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/planner/threat"
	"github.com/errant/errant/internal/world"
)

const (
	// MaxOptions is the most options in one question.
	MaxOptions = 40

	// interruptScore is that of a goal that cannot wait, and topPastime the most that a pastime can score.
	interruptScore, topPastime = 190, 40
	// fewThings is how many things of one sort are weighed.
	fewThings = 3
)

// A Policy proposes goals. It may also be an observer, a stockTaker or an interrupter.
type Policy interface {
	// Propose adds options to the menu, or scores anew some that are there. It changes nothing else.
	Propose(*skill.Env, *Menu)
}

// An observer learns from every frame.
type observer interface{ Observe(*skill.Env) }

// A stockTaker learns from the options that a goal is about to be chosen from.
type stockTaker interface {
	TakeStock(*skill.Env, []world.Option)
}

// An interrupter knows of a goal that must come before any other, whatever a brain has chosen.
type interrupter interface {
	Interrupt(*skill.Env) (world.Option, bool)
}

// tier says which questions a policy takes part in.
type tier int

const (
	nearby  tier = iota // it can outscore a milestone, and is quick to work out
	usual               // it can have the top score
	pastime             // it scores at most topPastime
)

type row struct {
	Policy
	tier    tier
	applies func(world.Traits) bool
}

func always(world.Traits) bool       { return true }
func withExits(t world.Traits) bool  { return t.Exits }
func singleMap(t world.Traits) bool  { return !t.Exits }
func withCrops(t world.Traits) bool  { return t.Crops }
func raiding(t world.Traits) bool    { return t.Raiding() }
func notRaiding(t world.Traits) bool { return !raiding(t) }

// Set is all the policies of one hero in one world.
type Set struct {
	env    *skill.Env
	goals  *skill.Goals
	table  []row
	snacks *snacks
	instincts
}

// New returns the built-in policies. They are asked in the order of the table, and the first to offer a goal scores it.
func New(env *skill.Env, goals *skill.Goals, grid *nav.Grid, killers *threat.Killers, mission *orders.Mission) *Set {
	shops, roam := &shopping{mission: mission}, roaming{grid, mission}
	g := &gridInstincts{
		env: env, goals: goals, needs: &needs{goals: goals, grid: grid, shops: shops}, retreat: &retreat{grid: grid},
		nightfall: &nightfall{goals: goals, grid: grid}, killers: killers, grid: grid, mission: mission,
	}
	s := &Set{env: env, goals: goals, snacks: &snacks{}, instincts: g}
	s.table = []row{
		{milestones{}, usual, always},
		{obstacles{grid}, nearby, always},
		{g.nightfall, nearby, always},
		{arming{}, nearby, always},
		{chances{}, nearby, always},
		{fencing{}, nearby, withCrops},
		{g.needs, nearby, always},
		{&lifeline{needs: g.needs, grid: grid}, nearby, always},
		{s.snacks, nearby, always},
		{gathering{grid}, nearby, always},
		{making{}, usual, always},
		{lostBag{grid}, nearby, always},
		{&raid{grid: grid}, nearby, raiding},
		{weariness{}, nearby, raiding},
		{looting{}, nearby, notRaiding},
		{talking{}, nearby, notRaiding},
		{bartering{}, nearby, always},
		{hunting{}, nearby, notRaiding},
		{shops, nearby, always},
		{g.retreat, nearby, withExits},
		{outfit{}, nearby, always},
		{&dungeon{grid: grid}, usual, withExits},
		{weariness{}, usual, withExits},
		{travel{grid, shops, roam}, usual, withExits},
		{getting{grid}, pastime, always},
		{roam, pastime, singleMap},
		{requests{mission}, pastime, always},
		{resting{}, pastime, always},
	}
	return s
}

// each yields the policies that apply to the game, and are a T.
func each[T any](s *Set) iter.Seq2[T, tier] {
	return func(yield func(T, tier) bool) {
		for _, r := range s.table {
			if p, is := r.Policy.(T); is && r.applies(s.env.Mem.Book.Traits) && !yield(p, r.tier) {
				return
			}
		}
	}
}

// Observe takes in a frame, after the navigator and the threats have.
func (s *Set) Observe() {
	for p := range each[observer](s) {
		p.Observe(s.env)
	}
}

// TakeStock files what a look at the Options or the Contenders has shown, such as that a shop
// has nothing to buy. The hero calls it when it is about to choose from them.
func (s *Set) TakeStock(options []world.Option) {
	for p := range each[stockTaker](s) {
		p.TakeStock(s.env, options)
	}
}

// Options lists the goals that are possible now, with their scores. Their order does not follow the score. There is always at least one.
func (s *Set) Options() []world.Option {
	menu := s.menu()
	s.propose(menu, nearby, usual)
	s.propose(menu, pastime, pastime)
	return Narrow(menu.options, MaxOptions)
}

// Contenders is Options for the rules. It leaves out the pastimes when none of them could have the top score.
func (s *Set) Contenders() []world.Option {
	menu := s.menu()
	s.propose(menu, nearby, usual)
	if menu.TopScore() <= topPastime {
		s.propose(menu, pastime, pastime)
	}
	return Narrow(menu.options, MaxOptions)
}

// NearbyOptions are the few that can outscore a milestone: what is close at hand and needed.
// They cost far less to work out than all the Options.
func (s *Set) NearbyOptions() []world.Option {
	menu := s.menu()
	s.propose(menu, nearby, nearby)
	return menu.options
}

func (s *Set) menu() *Menu {
	return &Menu{mem: s.env.Mem, goals: s.goals, options: make([]world.Option, 0, MaxOptions)}
}

func (s *Set) propose(menu *Menu, from, to tier) {
	for p, tier := range each[Policy](s) {
		if from <= tier && tier <= to {
			p.Propose(s.env, menu)
		}
	}
}

// Emergency returns a goal that must begin on this very tick, such as getting out alive.
func (s *Set) Emergency() (world.Option, bool) {
	for p := range each[interrupter](s) {
		if o, ok := p.Interrupt(s.env); ok {
			return o, true
		}
	}
	return world.Option{}, false
}

// Failing lists the needs that have almost run out. What the hero carries counts only if it is free to eat that.
func (s *Set) Failing(eats bool) []string {
	you := s.env.Mem.You
	return slices.DeleteFunc(needsOf(you), func(need string) bool {
		return you.Stats[need].Percent() >= failingSupply || eats && s.env.Inventory.Supply(need).Percent() >= failingSupply
	})
}

// Desperate reports whether an interrupt is past leaving to a brain.
func (s *Set) Desperate() bool {
	_, dressing := upgrade(s.env.Mem)
	return dressing || s.desperate()
}

// Reflexes lists this tick's tactical options: fight, flee, eat or carry on. It is empty on a tick with no real choice.
func (s *Set) Reflexes() []world.Option {
	foes := s.env.Foes.Pressing()
	options := s.snacks.options(s.env, len(foes) > 0)
	carryOn := world.Option{Goal: skill.CarryOn, Score: carryOnScore}
	if len(foes) > 0 {
		tactics, facts := s.tactics(foes)
		options, carryOn.Facts = append(options, tactics...), facts
	}
	if len(options) == 0 {
		return nil
	}
	return append(options, carryOn)
}

func interrupt(g world.Goal, need string) world.Option {
	return world.Option{Goal: g, Facts: world.Facts{Urgent: need, Ticks: nav.HopTicks}, Score: interruptScore}
}
