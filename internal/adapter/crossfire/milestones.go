package crossfire

import (
	"slices"

	"github.com/errant/errant/internal/world"
)

// Crossfire has no milestones of its own, so the adapter judges these from what the server sends.
const (
	created, explored, visited, answered, levered = "character", "town", "building", "answer", "lever"
	plundered, soldLoot, dined, survived, risen   = "loot", "sell", "food", "carry_on", "level_2"
)

var milestones = []world.Milestone{
	{ID: created, Text: "Create a character"},
	{ID: explored, Text: "Explore the town and cross a map edge"},
	{ID: visited, Text: "Enter a building and come out"},
	{ID: answered, Text: "Get an answer from a townsperson"},
	{ID: levered, Text: "Open a gate by its lever", Did: world.DoApply},
	{ID: plundered, Text: "Kill a monster and take loot"},
	{ID: soldLoot, Text: "Sell loot", Did: world.DoSell},
	{ID: dined, Text: "Buy food and eat it", Did: world.DoBuy},
	{ID: survived, Text: "Carry on after a death and a reconnect"},
	{ID: risen, Text: "Reach level 2"},
}

const (
	// townCells is how much of the outdoors must have been seen to count as exploring. Scorn has about 850 inside its walls.
	townCells = 600
	// carryOnSteps is how far the hero must walk after a setback to have carried on.
	carryOnSteps = 20
)

// progress is the milestones, and the halves of them that are done. It outlives a connection.
type progress struct {
	reached                         []string
	edge, killed, died, reconnected bool
	// steps have been walked since the last death or reconnect.
	steps int
	// ordered is the food that is unpaid for, and bought what has been paid for.
	ordered, bought world.Bag
}

func (c *Conn) reach(id string) {
	if !slices.Contains(c.reached, id) {
		c.reached = append(c.reached, id)
	}
}

// crossed notes a change of path with no new map, which is the edge between two tiles of the world.
func (c *Conn) crossed(from, to string) { c.edge = c.edge || !c.lost && from != to && from != "" }

// arrive follows the hero from one map to another.
func (c *Conn) arrive() {
	fromPath := c.lastPath
	c.lastPath = c.chart.path
	if fromPath != "" && fromPath != outdoors && c.chart.path == outdoors && !c.dying && !c.resuming {
		c.reach(visited)
	}
	// A shop's mat is a new map with the same path. It leads in, unless the server has said goodbye.
	c.shop = fromPath == c.chart.path && c.atTill && !c.leftShop && !c.shop
	c.tracks, c.dying, c.resuming, c.leftShop, c.looking = nil, false, false, false, nil
	clear(c.provoked)
	clear(c.beforeLever)
}

func (c *Conn) die(words string) {
	if !c.dying {
		c.died, c.dying, c.steps, c.last = true, true, 0, world.Place{}
		c.tell(world.Event{Kind: world.EventDied, Text: words})
	}
}

func (c *Conn) walkOn() {
	c.steps++
	if c.died && c.reconnected && c.steps >= carryOnSteps {
		c.reach(survived)
	}
}

func (c *Conn) slew(e world.Event) {
	c.killed = true
	c.tell(e)
}

func (c *Conn) looted() {
	if c.killed && c.chart.path != outdoors {
		c.reach(plundered)
	}
}

func (c *Conn) ate(food string) {
	if c.bought[food] > 0 {
		c.reach(dined)
	}
}

// watchGate notes how a gate stands. One that was shut when a lever was pulled, and
// is then seen open from too far off to have opened for the hero, is the lever's doing.
func (c *Conn) watchGate(offset world.Pos, shut bool) {
	at := c.place(offset).At
	if shut {
		c.chart.shut[at] = true
		return
	}
	delete(c.chart.shut, at)
	if c.beforeLever[at] && (offset.Span() > 2 || c.job != nil && c.job.Do == world.DoApply) {
		c.reach(levered)
	}
	delete(c.beforeLever, at)
}

// judge looks at the milestones that follow from how things stand.
func (c *Conn) judge(you world.You) {
	if c.paid {
		c.bought.AddAll(c.ordered, 1)
	}
	c.paid, c.ordered = false, you.Unpaid
	if c.edge && c.chart.path == outdoors && len(c.chart.cells) >= townCells {
		c.reach(explored)
	}
	if c.stats[statLevel] >= 2 {
		c.reach(risen)
	}
}
