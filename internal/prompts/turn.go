package prompts

import (
	"cmp"
	"slices"
	"strings"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

const (
	// Budget is the most tokens in one turn, by brain.Tokens. It leaves a
	// tenth of 600 spare, since a tokenizer with a small vocabulary counts more.
	Budget = 540
	// MissionBudget is the most that a mission may take and always be sent whole, leaving selfBudget for the hero.
	MissionBudget = 220
	selfBudget    = 80
	// idBudget is the most of it that the bare ids of the options may take.
	idBudget = 235
	// wordedBudget is what is kept back from the lesser sections for describing the options.
	wordedBudget = 130
)

// Scene is all that a turn may tell. It is the data of every section's template.
type Scene struct {
	// Area names the map, in a game with exits.
	Area       string
	Money      int
	Mission    memory.Mission
	NewMission bool

	Stats    map[string]world.Stat
	Bag      world.Bag
	Capacity int
	// Doing is the id of the present goal, which is Finishing if the next one is being asked for.
	Doing     string
	Finishing bool
	// NextTurn is about how many ticks the answer must last, if that is long.
	NextTurn int

	Heard     []Speech
	Notes     []string
	Recap     Recap
	Outcomes  []memory.Action
	Shortages []memory.Shortage
	Threats   []world.Spot
	Events    []memory.Event
	Lacking   world.Bag
	// ForMission is false if Lacking is for the milestones.
	ForMission bool
	Rumours    []world.Spot

	Options []Option
}

// Speech is something that somebody else said.
type Speech struct {
	Name, Text string
	ToHero     bool
}

// Recap is what a model that starts a new chain would otherwise have remembered.
type Recap struct {
	Reached, Milestones, Deaths int
	Latest                      []string
	Plan                        string
}

// Option is the data of the option template. It has no score.
type Option struct {
	world.Goal
	world.Facts
}

// sections are in order of importance. The first few are never dropped.
var sections = []string{"mission", "self", "heard", "notes", "recap", "outcomes", "shortages", "sight", "events", "needs", "rumours"}

const vital = 2

// Affordable is how many of the options, taken in order, have room for their ids in a turn.
func Affordable(options []world.Option) int {
	tokens := 0
	for i, o := range options {
		tokens += brain.Tokens(o.ID()) + 1
		if tokens > idBudget {
			return max(i, 1)
		}
	}
	return len(options)
}

// Turn words a scene twice: to follow earlier turns, and with a recap to open a chain.
func (s *Set) Turn(scene Scene) (text, opening string) {
	parts := make([]string, len(sections))
	for i, name := range sections {
		parts[i] = s.render(name, scene)
	}
	lines := make([]string, len(scene.Options))
	for i, o := range scene.Options {
		lines[i] = s.Describe(o)
	}
	opening = fit(parts, scene.Options, lines)
	parts[slices.Index(sections, "recap")] = ""
	return fit(parts, scene.Options, lines), opening
}

// Describe words one option, without its id.
func (s *Set) Describe(o Option) string { return strings.Join(s.facts(o), ", ") }

func (s *Set) facts(o Option) []string {
	if o.Lane != nil {
		return s.lines("step", o.Lane)
	}
	return s.lines("option", o)
}

// fit drops whole sections, least important first, and then the descriptions
// of the options that matter least. Every option keeps its id.
func fit(parts []string, options []Option, described []string) string {
	lines := make([]string, len(options))
	left, wording := Budget-brain.Tokens("Options:\n"), 0
	for i, o := range options {
		lines[i] = world.Line(o.ID(), 90)
		left -= brain.Tokens(lines[i]) + 1
		wording += brain.Tokens(described[i]) + 1
	}
	var kept []string
	for i, part := range parts {
		reserve := min(wording, wordedBudget)
		if i <= vital {
			reserve = 0
		}
		if i < vital {
			part = Shorten(part, left-1-(vital-1-i)*selfBudget)
		}
		if cost := brain.Tokens(part) + 1; part != "" && cost <= left-reserve {
			kept, left = append(kept, part), left-cost
		}
	}
	order := make([]int, len(options))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(obscurity(options[a]), obscurity(options[b])) })
	for _, i := range order {
		if cost := brain.Tokens(" - " + described[i]); described[i] != "" && cost <= left {
			lines[i], left = lines[i]+" - "+described[i], left-cost
		}
	}
	return strings.Join(slices.Concat(kept, []string{"Options:"}, lines), "\n")
}

// Shorten cuts text to at most some tokens.
func Shorten(text string, tokens int) string {
	for brain.Tokens(text) > tokens && len(text) > 8 {
		text = world.Clip(text, len([]rune(text))*7/8)
	}
	return text
}

// obscurity ranks the options whose ids say least, or that matter most, first.
func obscurity(o Option) int {
	switch {
	case o.Mission, o.Verb == world.Trade, o.Verb == world.Loot, o.Verb == world.Talk:
		return 0
	case o.Verb == world.Gather:
		return 1
	case o.Milestone != "":
		return 2
	}
	return 3
}

// sample is data with every field filled, on which a user's template is tried.
func sample(name string) any {
	things, spot := world.Bag{"ore": 2}, world.Spot{What: "vein", Name: "Ada", Steps: 3, Way: "east", Foes: 1, Foe: "wolf"}
	switch name {
	case "master", "reflex":
		data := describe("Ada", world.NewBook(world.Rulebook{
			About:      "A game.",
			Tiles:      map[string]world.Tile{"vein": {Glyph: "v", Gives: "ore", Tool: "pick"}},
			Items:      map[string]world.Item{"ore": {Value: 1, Damage: 1, Restores: things}},
			Creatures:  map[string]world.Creature{"wolf": {Hostile: true, HP: 1, Damage: 1, Drops: things}},
			Recipes:    map[string]world.Recipe{"pick": {Needs: things, Gives: things, At: "vein", Tool: "pick"}},
			Milestones: []world.Milestone{{ID: "ore", Text: "Dig"}},
		}, nil))
		data.Tips = []string{"dig digs."}
		return data
	case "option":
		return Option{world.Goal{Verb: world.Gather, Target: "ore"}, world.Facts{
			Spot: spot, Ticks: 1, Milestone: "ore", Needed: 1, Unfound: "vein", Pay: things, Gain: things, Rumour: "vein", Harm: 1,
			MilestoneText: "Dig", Urgent: "food", Gap: 1,
		}}
	case "step":
		return &world.MoveFacts{Killer: "wolf", Threat: 1, Coming: true, Room: 1, DeadEnd: true, Aim: "ore", Goal: 1, Effect: "speed", Power: 1, Prey: 1, Back: true, Stay: true}
	case "state", "choice":
		return setting{map[string]world.Stat{world.HP: {Now: 1, Most: 1}}, 1, 1, 1, 1, 1, "wolf", "wolf", true, true}
	case "verdict":
		return verdict{Verb: world.Dodge}
	case DangerID, SeverityID:
		return nil
	}
	return Scene{
		Mission: memory.Mission{Text: "dig", Status: memory.MissionWorking}, Stats: map[string]world.Stat{world.HP: {Now: 1, Most: 1}},
		Bag: things, Capacity: 1, Doing: "get:ore", NextTurn: 1, Heard: []Speech{{}}, Notes: []string{"dig"},
		Recap: Recap{Reached: 1, Latest: []string{"ore"}}, Outcomes: []memory.Action{{}}, Shortages: []memory.Shortage{{}},
		Threats: []world.Spot{spot}, Events: []memory.Event{{}}, Lacking: things, Rumours: []world.Spot{spot},
	}
}
