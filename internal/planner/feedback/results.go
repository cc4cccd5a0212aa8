package feedback

import (
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// succeeded learns from an act that was carried out.
func (l *Learner) succeeded(sent *Sent) {
	m := l.Mem
	if sent.Do != world.DoMove || m.You.At == sent.Cell {
		l.Map.Accepted(sent.Cell)
	}
	l.strikes.Clear(sent.Key())
	switch thing := m.Sighting(sent.Thing); {
	case sent.Do == world.DoTalk && thing != nil:
		thing.Talked = m.Now + 1
		if !thing.Offered {
			l.silent.Start(thing.ID, m.Now, l.silentStrikes.Add(thing.ID, 1))
		}
	case sent.Do == world.DoTake && thing != nil && len(thing.Items) == 0:
		l.putOff(sent, afterSearching)
	case sent.Do == world.DoTrade && sent.offer != nil:
		l.Trades.Made(*sent.offer, m.Now)
	case sent.Do == world.DoMake:
		l.Recipes.Made(sent.Recipe, sent.Bag)
		if tile := m.Book.Recipes[sent.Recipe].Builds; tile != "" {
			m.Property().Built(tile, sent.Cell)
		}
	case sent.Do == world.DoDrop:
		l.dropped(sent.Item)
	}
}

func (l *Learner) dropped(item string) {
	m := l.Mem
	if s := m.Property().StoreAt(m.You.At); s != nil && s.Seen >= m.Now-1 {
		return // It was left there on purpose.
	}
	for _, t := range m.Things {
		// Taking it back would fill the room just made.
		if t.Kind == world.KindPile && t.At == m.You.At && l.Inventory.Room() <= l.Inventory.CapacityOr(0)/2 {
			l.Cooldowns.Things.Start(t.ID, m.Now, afterDropping)
		}
	}
	if memory.Names(m.Mission.Text, item) {
		m.Remark(memory.Event{Kind: memory.EventDropped, Text: "Dropped some " + world.Spaced(item) + " to make room in the bag."})
	}
}

// refused learns from a refusal, and reports whether the act is worth sending again as it is.
func (l *Learner) refused(sent *Sent, result *world.Result) (again bool) {
	m := l.Mem
	switch reason, thing := result.Reason, m.Sighting(sent.Thing); {
	case reason == world.Busy, reason == world.OutOfReach:
		return true
	case reason == world.Missing && result.Missing.Total() > 0:
		m.Refusal(sent.Key(), result.Missing)
	case m.Book.Rooms && sent.Do != world.DoMove && reason == world.Invalid:
		l.putOff(sent, afterNoEffect) // A game of rooms refuses nothing by chance.
	case sent.Do == world.DoGive, sent.Do == world.DoPut:
		l.Cooldowns.Acts.Start(sent.Do.On(sent.Thing), m.Now, afterNoEffect) // The ground will do instead.
		return true
	case reason == world.BagFull:
		l.Inventory.Full()
	case sent.Do == world.DoApply:
		m.Atlas().Unlink(m.You.Place())
	case sent.Do == world.DoMove:
		l.Map.RefusedMove(sent.Cell)
	case sent.Do == world.DoMake && reason == world.Blocked:
		l.Map.RefusedBuilding(sent.Cell)
	case sent.Do == world.DoMake && reason == world.NoStation && m.Abilities().HasStations(m.You.At, m.Book.Recipes[sent.Recipe]):
		return !l.Recipes.GuessStation(sent.Recipe) && l.strike(sent)
	case sent.Do == world.DoTrade && thing != nil && (reason == world.Gone || reason == world.Invalid):
		thing.Offers, thing.Offered, thing.Talked = nil, false, 0
	case reason == world.Gone:
		m.Forget(sent.Thing)
	case sent.Do == world.DoGather:
		// If the tile has changed, somebody else took the last of it, and nothing is wrong with the place.
		return m.TileAt(sent.Cell).Name == sent.Subject && l.Map.RefusedWork(sent.Cell)
	default:
		return l.strike(sent)
	}
	return false
}

// strike counts a refusal that the hero cannot mend, and reports whether it was a free one.
func (l *Learner) strike(sent *Sent) (again bool) {
	ticks := l.strikes.Add(sent.Key(), freeRefusals)
	l.putOff(sent, ticks)
	return ticks == 0
}
