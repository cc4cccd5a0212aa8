package planner

import (
	"cmp"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

const (
	// banTicks is the longest that an act which the server will not accept is left alone.
	banTicks = 500
	// freeStrikes is how often an act may be refused, for a reason that the hero cannot mend, before any wait.
	freeStrikes = 2
	// dropTicks is how long the hero leaves alone what it dropped to make room.
	dropTicks = 120
	// guessedCapacity is banned for as long as a capacity learned from a refusal holds.
	guessedCapacity = "guessed capacity"
)

// Sent is an act on its way to the server.
type Sent struct {
	world.Act
	// Option names what the act tries, such as "make:ingot", for what a refusal teaches.
	Option string
	// Cell is where a move leads or a building goes, and Bag what the hero held.
	Cell world.Pos
	Bag  world.Bag
}

// Send is the last check on an act. One that the server has refused for want
// of an item becomes a wait, until the item is in the bag.
func (p *Planner) Send(act world.Act) Sent {
	m := p.mem
	sent := Sent{Act: act, Cell: m.Book.Wrap.Neighbour(m.You.At, act.Dir), Bag: m.You.Bag}
	switch thing := m.Sighting(act.Thing); act.Do {
	case world.DoWait:
		return sent
	case world.DoMove, world.DoGather:
		sent.Option = key(act.Do, m.TileAt(sent.Cell).Name)
	case world.DoTrade:
		sent.Option = key(act.Do, act.Thing+"_"+act.Offer)
	default:
		sent.Option = key(act.Do, act.Recipe+act.Item)
		if thing != nil {
			sent.Option += thing.Kind
		}
	}
	if m.You.Bag.Lacks(m.Lessons[sent.Option]) != nil {
		return Sent{Act: world.Act{Do: world.DoWait, Say: act.Say}}
	}
	p.noteAct(sent)
	return sent
}

// key names an act on a tile, recipe, item or kind of thing, for lessons and bans.
func key(do world.Do, what string) string { return string(do) + ":" + what }

// strike counts a failure of something, and returns how long to leave it
// alone: not at all the first free times, and then longer each time.
func (p *Planner) strike(what string, free int) (ticks int) {
	if len(p.strikes) > 1024 {
		clear(p.strikes)
	}
	p.strikes[what]++
	if p.strikes[what] <= free {
		return 0
	}
	return min(8<<(2*min(p.strikes[what]-free-1, 4)), banTicks)
}

// bump keeps routes off a cell that the hero could not enter. Once may be another hero crossing.
func (p *Planner) bump(at world.Pos, free int) {
	if ticks := p.strike(at.String(), free); ticks > 0 {
		p.shun(at, 0, ticks, impassable)
		if p.mem.Book.Traits.Exits && p.mem.TileAt(at).Fixture == "" {
			p.bar(at)
			p.shun(at, 2, cutTicks, barren)
		}
	}
}

// succeeded learns from an act that was carried out.
func (p *Planner) succeeded(sent *Sent) {
	m := p.mem
	if sent.Do != world.DoMove || m.You.At == sent.Cell {
		delete(p.strikes, sent.Cell.String())
	}
	delete(p.strikes, sent.Option)
	switch thing := m.Sighting(sent.Thing); {
	case sent.Do == world.DoTalk && thing != nil:
		thing.Talked = m.Now + 1
		if !thing.Offered {
			p.ban("offers of "+thing.ID, p.strike("offers of "+thing.ID, 1))
		}
	case sent.Do == world.DoTake && thing != nil && len(thing.Items) == 0:
		p.ban(thing.ID, 4*banTicks) // It does not show what it holds, and has been searched.
	case sent.Do == world.DoMake:
		for _, item := range m.Lessons[sent.Option].Names() {
			if m.Lessons[toolOf+sent.Recipe] == nil {
				m.Lessons[toolOf+sent.Recipe] = world.Bag{}
			}
			if m.You.Bag[item] >= sent.Bag[item] && m.Book.Recipes[sent.Recipe].Gives[item] == 0 && m.Lessons[sent.Option][item] == 1 {
				m.Lessons[toolOf+sent.Recipe] = world.Bag{item: 1}
			}
		}
	case sent.Do == world.DoDrop:
		for _, t := range m.Things {
			if t.Kind == world.KindPile && t.At == m.You.At && p.room() <= p.capacityOr(0)/2 {
				p.ban(t.ID, dropTicks) // Taking it back would fill the room just made.
			}
		}
		if memory.Names(m.Mission.Text, sent.Item) {
			m.Remark(memory.Event{Kind: memory.EventDropped, Text: "Dropped some " + world.Spaced(sent.Item) + " to make room in the bag."})
		}
	}
}

// toolOf begins the key of a lesson that says which of a recipe's unlisted needs is not
// used up. It is empty if all are, and absent until the recipe has been made.
const toolOf = "tool of "

// refused learns from a refusal, and reports whether the act is worth sending again as it is.
func (p *Planner) refused(sent *Sent, result world.Result) (again bool) {
	m := p.mem
	switch reason, thing := result.Reason, m.Sighting(sent.Thing); {
	case reason == world.Busy, reason == world.OutOfReach:
		return true
	case reason == world.Missing && result.Missing.Total() > 0:
		m.Refusal(sent.Option, result.Missing)
	case reason == world.BagFull:
		p.capacity = max(m.You.Bag.Total(), 1)
		p.ban(guessedCapacity, 30*p.strike(guessedCapacity, 0))
	case sent.Do == world.DoApply:
		m.Unlink(m.You.Place())
	case sent.Do == world.DoMove:
		if !p.occupied(sent.Cell) {
			p.bump(sent.Cell, 1)
		}
	case reason == world.Blocked && sent.Do == world.DoMake:
		p.shun(sent.Cell, 0, banTicks, unbuildable)
	case reason == world.NoStation && sent.Do == world.DoMake && m.Book.Recipes[sent.Recipe].At == "" && p.guessStation(sent.Recipe):
	case sent.Do == world.DoTrade && thing != nil && (reason == world.Gone || reason == world.Invalid):
		thing.Offers, thing.Offered, thing.Talked = nil, false, 0
	case reason == world.Gone:
		m.Forget(sent.Thing)
	case sent.Do == world.DoGather && m.TileAt(sent.Cell).Name != world.ParseGoal(sent.Option).Target:
		// Somebody else took the last of it.
	case sent.Do == world.DoGather:
		ticks := p.strike(sent.Cell.String(), freeStrikes)
		p.shun(sent.Cell, 0, ticks, unreachable)
		return ticks == 0
	default:
		ticks := p.strike(sent.Option, freeStrikes)
		p.ban(cmp.Or(sent.Thing, sent.Option), ticks)
		return ticks == 0
	}
	return false
}

// guessStation picks the next tile to try, for a recipe whose station the rulebook omits.
func (p *Planner) guessStation(recipe string) bool {
	m := p.mem
	var stations, others []string
	for id, k := range m.Book.Kinds {
		switch {
		case k.Name == "" || k.Gives != "" || len(k.Restores) > 0 || k.Score > 0:
		case k.Notable:
			stations = append(stations, k.Name)
		case !k.Walk && m.Cells.Holds(world.TileID(id)):
			others = append(others, k.Name)
		}
	}
	tiles := slices.Concat(stations, others)
	next := slices.Index(tiles, p.stations[recipe]) + 1
	p.stations[recipe] = ""
	if next < len(tiles) {
		p.stations[recipe] = tiles[next]
	}
	return next < len(tiles)
}
