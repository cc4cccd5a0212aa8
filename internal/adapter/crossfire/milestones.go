package crossfire

import (
	"slices"

	"github.com/errant/errant/internal/adapter/crossfire/atlas"
	"github.com/errant/errant/internal/world"
)

// Crossfire has no milestones of its own, so the adapter judges these from what the server sends.
const (
	created   = "character"
	explored  = "town"
	visited   = "building"
	answered  = "answer"
	levered   = "lever"
	plundered = "loot"
	soldLoot  = "sell"
	dined     = "food"
	survived  = "carry_on"
	risen     = "level_2"
)

var milestoneList = []world.Milestone{
	{ID: created, Text: "Create a character"},
	{ID: explored, Text: "Explore the town and cross a map edge"},
	{ID: visited, Text: "Enter a building and come out"},
	{ID: answered, Text: "Get an answer from a townsperson"},
	{ID: levered, Text: "Open a gate by its lever", Did: world.DoApply},
	{ID: plundered, Text: "Kill a monster and take loot"},
	{ID: soldLoot, Text: "Sell loot", Did: world.DoSell},
	{ID: dined, Text: "Buy food and eat it", Did: world.DoBuy, With: foodStat},
	{ID: survived, Text: "Carry on after a death and a reconnect"},
	{ID: risen, Text: "Reach level 2"},
}

const (
	// townCells is how much of the outdoors must have been seen to count as exploring. Scorn has about 850 inside its walls.
	townCells = 600
	// carryOnSteps is how far the hero must walk after a setback to have carried on.
	carryOnSteps = 20
	risenLevel   = 2
)

// progress is the milestones that are reached, and the halves of others that are done. It outlives a connection.
type progress struct {
	reached                   []string
	crossedEdge, killed, died bool
	connected, reconnected    bool
	// steps have been walked since the last death or reconnect.
	steps int
	// ordered is what was unpaid for in the last frame, and bought what has been paid for.
	ordered, bought world.Bag
}

// milestones is told what the hero does on one connection, and keeps its progress.
type milestones struct {
	progress *progress

	// dying is true from a death until the next map, and resuming until the connection's first.
	dying, resuming bool
	// paid is true from a payment until the next frame.
	paid bool
}

func newMilestones(p *progress) *milestones { return &milestones{progress: p, resuming: true} }

// reached returns a copy of the ids, in the order that they were reached.
func (m *milestones) reached() []string { return slices.Clone(m.progress.reached) }

func (m *milestones) reach(id string) {
	if !slices.Contains(m.progress.reached, id) {
		m.progress.reached = append(m.progress.reached, id)
	}
}

// connect notes that the hero has been welcomed.
func (m *milestones) connect() {
	m.progress.reconnected = m.progress.connected
	m.progress.connected = true
	m.progress.steps = 0
	m.reach(created)
}

// recall takes up an earlier run of the same character.
func (m *milestones) recall(reached []string, ticks, deaths int) {
	m.progress.reached = slices.Clone(reached)
	m.progress.died = deaths > 0
	m.progress.reconnected = ticks > 0
	m.reach(created)
}

// crossEdge notes that the hero has walked from one tile of the world map to another.
func (m *milestones) crossEdge()        { m.progress.crossedEdge = true }
func (m *milestones) crossedEdge() bool { return m.progress.crossedEdge }

// arrive follows the hero from the map at one path to that at another. Waking up outdoors is not coming out of a building.
func (m *milestones) arrive(from, to string) {
	cameOut := from != "" && from != atlas.Outdoors && to == atlas.Outdoors
	if cameOut && !m.dying && !m.resuming {
		m.reach(visited)
	}
	m.dying, m.resuming = false, false
}

func (m *milestones) die() {
	m.dying = true
	m.progress.died = true
	m.progress.steps = 0
}

// dead reports whether the hero has died, and has yet to wake up on another map.
func (m *milestones) dead() bool { return m.dying }

// walk counts a step.
func (m *milestones) walk() {
	m.progress.steps++
	if m.progress.died && m.progress.reconnected && m.progress.steps >= carryOnSteps {
		m.reach(survived)
	}
}

func (m *milestones) kill() { m.progress.killed = true }

// loot notes that the hero has taken something on a map. What lies in the street does not count.
func (m *milestones) loot(on *atlas.Chart) {
	if m.progress.killed && !on.Outdoors() {
		m.reach(plundered)
	}
}

// pay notes that the hero has paid for what it held unpaid.
func (m *milestones) pay() { m.paid = true }

func (m *milestones) eat(food string) {
	if m.progress.bought[food] > 0 {
		m.reach(dined)
	}
}

// review is called once a frame, for the milestones that follow from how things stand.
func (m *milestones) review(unpaid world.Bag, level int, chart *atlas.Chart) {
	if m.paid {
		m.progress.bought.AddAll(m.progress.ordered, 1)
		m.paid = false
	}
	m.progress.ordered = unpaid
	if m.progress.crossedEdge && chart.Outdoors() && chart.Len() >= townCells {
		m.reach(explored)
	}
	if level >= risenLevel {
		m.reach(risen)
	}
}
