package prompts

import (
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/orders"
	"github.com/errant/errant/internal/world"
)

// sample is data with every field filled, on which a user's template is tried.
func sample(name string) any {
	things, spot := world.Bag{"ore": 2}, world.Spot{What: "vein", Name: "Ada", Steps: 3, Way: "east", Foes: 1, Foe: "wolf"}
	switch name {
	case "master", "reflex", "brief-goal", "brief-say", "brief-reply", "login":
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
	case "language":
		return language{Forms: []form{{"dig:TILE", "digs"}}, Owner: "Bo", Nights: true}
	case "option":
		return Option{world.Goal{Verb: world.Gather, Target: "ore"}, world.Facts{
			Spot: spot, Ticks: 1, Milestone: "ore", Needed: 1, Unfound: "vein", Pay: things, Gain: things, Rumour: "vein", Harm: 1,
			MilestoneText: "Dig", Urgent: "food", Gap: 1, Need: "food", Supply: 1,
		}}
	case "step":
		return &world.MoveFacts{Killer: "wolf", Threat: 1, Coming: true, Room: 1, Risk: 1, DeadEnd: true, Aim: "ore", Goal: 1, Effect: "speed", Power: 1, Prey: 1, Back: true, Stay: true}
	case "state", "choice":
		return setting{map[string]world.Stat{world.HP: {Now: 1, Most: 1}}, 1, 1, 1, 1, 1, "wolf", "wolf", "night", true, true}
	case "verdict":
		return verdict{Verb: world.Dodge}
	case DangerID, SeverityID, "brief-orders", "brief-examples":
		return nil
	}
	site := Site{What: "vein", Steps: 3, Way: "east", Items: things}
	sites, entries := []Site{site}, []orders.Entry{{Text: "get:ore 2", State: orders.StateWaiting, Done: 1, Of: 2, Why: "no vein is known"}}
	return Scene{
		Orders: orders.Checklist{Steps: entries, Rules: entries, Round: 1, Rounds: 2}, Earlier: 1, Later: 1, BagKinds: 1, Worn: []string{"pick"},
		Here: &Here{On: "moss", Beside: []string{"vein"}, Start: &site, TickSeconds: 1}, Players: []Player{{"Bo", &site, 1, things, things}},
		Buildings: sites, Stores: sites, Marks: sites, Sources: sites, Landmarks: sites, Creatures: sites, Maps: []string{"cave"},
		Mission: memory.Mission{Text: "dig", Status: memory.MissionWorking, Why: "no vein is known", Failure: "get:ore 2: no vein is known"},
		Request: &memory.Request{Text: "dig deeper", Refused: "it is rock"}, Talk: []memory.Message{{Kind: memory.MessageOwner, Text: "dig"}},
		Stats: map[string]world.Stat{world.HP: {Now: 1, Most: 1}},
		Bag:   things, Capacity: 1, Doing: "get:ore", NextTurn: 1, Heard: []Speech{{}}, Notes: []string{"dig"},
		Recap: Recap{Reached: 1, Latest: []string{"ore"}}, Outcomes: []memory.Action{{}}, Shortages: []memory.Shortage{{}},
		Threats: []world.Spot{spot}, Events: []memory.Event{{}}, Lacking: things, Rumours: []world.Spot{spot},
		Room:  &Room{Title: "Cave", Text: "It drips.", Ways: []Way{{"up", "hill"}}, Things: []string{"wolf"}, Tried: []memory.Trick{{Command: "dig", Worked: true}}},
		Stuck: "no vein is known", Twilight: "dusk", LastLife: true, Ground: []Ground{{"moss", &site.At, "hurts for 1"}},
	}
}
