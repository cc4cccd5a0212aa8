package planner

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// MaxMission is the most characters in a mission.
const MaxMission = 400

var missionVerbs = []world.Verb{
	world.Gather, world.Make, world.Get, world.Earn, world.Explore, world.Go,
	world.Talk, world.Trade, world.Loot, world.Hunt, world.Eat, world.Drink, world.Rest,
}

// ParseMission reads option ids with counts, such as "get:ingot 4, gather:ore 20".
// For an item, the count is how many the bag must hold.
func ParseMission(text string) ([]world.Goal, error) {
	var goals []world.Goal
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return strings.ContainsRune(" \t\r\n;\ufeff", r) })
	for i := 0; i < len(words); i++ {
		word, rest, _ := strings.Cut(words[i], ",")
		if strings.HasPrefix(word, "go:") && rest != "" && strings.Trim(rest, "-0123456789,") == "" {
			word, rest = strings.TrimSuffix(words[i], ","), "" // a position
		}
		if rest != "" {
			words = slices.Insert(words, i+1, rest)
		}
		g := world.ParseGoal(word)
		count, err := strconv.Atoi(word)
		switch last := len(goals) - 1; {
		case word == "":
		case err == nil && last >= 0 && goals[last].Count == 0:
			if count < 1 || count > MaxCount {
				return nil, fmt.Errorf("the count of %s is %d, and must be from 1 to %d", goals[last].ID(), count, MaxCount)
			}
			goals[last].Count = count
		case slices.Contains(missionVerbs, g.Verb) && g.Target != "":
			goals = append(goals, g)
		default:
			return nil, fmt.Errorf("%q is not an option id such as get:ITEM or gather:ITEM", world.Clip(word, 40))
		}
	}
	return goals, nil
}

// missionGoals is the mission as a list of goals, or nil if it is prose.
func (p *Planner) missionGoals() []world.Goal {
	goals, _ := ParseMission(p.mem.Mission.Text)
	for i, g := range goals {
		// A mission is read in lower case, and the id of a thing need not be.
		for _, s := range p.mem.Sightings {
			if (g.Verb == world.Talk || g.Verb == world.Loot) && strings.EqualFold(s.ID, g.Target) {
				goals[i].Target = s.ID
			}
		}
	}
	return goals
}

func (p *Planner) missionIsIDs() bool { return len(p.missionGoals()) > 0 }

func (p *Planner) holding(g world.Goal) bool {
	return (g.Verb == world.Get || g.Verb == world.Gather) && p.isItem(g.Target)
}

// missionAims is all that a mission of ids still asks for. What it has
// already brought counts too, so that a stockpile is not dropped or traded.
func (p *Planner) missionAims() (aims []aim) {
	mission := p.mem.Mission
	for i, g := range p.missionGoals() {
		pending := i >= mission.Step && mission.Status == memory.MissionWorking
		if n := max(g.Count, 1); p.holding(g) {
			if !pending {
				n = min(n, p.mem.You.Bag[g.Target])
			}
			aims = append(aims, aim{world.Goal{Verb: world.Get, Target: g.Target}, world.Bag{g.Target: n}})
		} else if pending {
			aims = append(aims, aim{Goal: g})
		}
	}
	return aims
}

// missionFails is how often in a row a step may fail before the mission cannot be done.
const missionFails = 5

// AdvanceMission moves a mission of ids past the steps that are done, and marks it done after the last.
func (p *Planner) AdvanceMission() {
	m := p.mem
	if m.Mission.Status != memory.MissionWorking || !p.missionIsIDs() {
		return
	}
	_, m.Mission.Step = p.nextStep()
	if m.Mission.Step >= len(p.missionGoals()) {
		m.Mission.Status = memory.MissionDone
	}
}

func (p *Planner) nextStep() (g world.Goal, step int) {
	m, goals := p.mem, p.missionGoals()
	for step = m.Mission.Step; step < len(goals); step++ {
		g = goals[step]
		g.Count = max(g.Count, 1)
		if p.holding(g) {
			g.Count -= m.You.Bag[g.Target]
		}
		if _, earned := m.Reached[g.Target]; g.Count > 0 && (g.Verb != world.Earn || !earned) {
			break
		}
	}
	return g, step
}

// missionStep returns the next step of a mission of ids. Its error says why the mission is impossible.
func (p *Planner) missionStep() (o world.Option, ok bool, err error) {
	m := p.mem
	g, step := p.nextStep()
	if m.Mission.Status != memory.MissionWorking || step >= len(p.missionGoals()) {
		return o, false, nil
	}
	o, _, err = p.weigh(g)
	if want := g.Count + m.You.Bag[g.Target]; p.holding(g) && want > p.capacityOr(want) {
		err = fmt.Errorf("the bag holds only %d", p.capacityOr(0))
	} else if m.Cooldowns[g.ID()].Fails >= missionFails {
		err = errors.New("it failed again and again")
	} else if errors.Is(err, errNoSuch) {
		if ids := p.alike(g); len(ids) > 0 {
			err = fmt.Errorf("%w; try %s", err, strings.Join(ids, " or "))
		}
	}
	if err != nil && len(p.missionGoals()) > 1 {
		err = fmt.Errorf("%s: %w", g.ID(), err)
	}
	return o, err == nil && !m.OnCooldown(g.ID()), err
}

// finished moves a mission of ids past a step that is done by doing it.
func (p *Planner) finished(g world.Goal) {
	mission := &p.mem.Mission
	if goals := p.missionGoals(); mission.Status == memory.MissionWorking && mission.Step < len(goals) {
		if step := goals[mission.Step]; step.ID() == g.ID() && !p.holding(step) && g.Count >= step.Count {
			mission.Step++
		}
	}
}
