// Package digest sums up what a hero has done since some time, from its stored memories and with no model.
package digest

import (
	"cmp"
	"slices"
	"sort"
	"time"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/memory/store"
	"github.com/errant/errant/internal/world"
)

// Digest is what happened in one world between two times. None of its lists is ever null.
type Digest struct {
	Name  string `json:"name"`
	World string `json:"world"`
	// Since is nil if it covers all that the hero remembers.
	Since *time.Time `json:"since"`
	// Undated is true if it includes play whose times were not kept. That may be from before Since, and format 1 counted none of its calls.
	Undated bool `json:"undated"`
	memory.Usage

	// Orders are those that have ended, and Games the games. InForce are the orders that the hero has now, or empty.
	Orders  []Ending `json:"orders"`
	InForce string   `json:"orders_in_force"`
	Games   []Entry  `json:"games"`
	Deaths  int      `json:"deaths"`
	// Died tells of the deaths that are still remembered, and Stuck of the times when nothing advanced.
	Died       []Entry `json:"died"`
	Stuck      []Entry `json:"stuck"`
	Milestones []Entry `json:"milestones"`
	// Gained and Spent are the changes in what the bag and the stores hold together, and Score and Money are changes too.
	Gained world.Bag `json:"gained"`
	Spent  world.Bag `json:"spent"`
	Built  world.Bag `json:"built"`
	Score  int       `json:"score"`
	Money  int       `json:"money"`
	// Shortages are all that are open now, whenever they were found.
	Shortages []memory.Shortage `json:"shortages"`
	// Speakers have spoken to the hero. Each has its last words.
	Speakers []Speaker `json:"speakers"`

	// Headline counts what stands out, and Sections are all the above in words.
	Headline string    `json:"headline"`
	Sections []Section `json:"sections"`
}

// Entry is something that happened Count times, the last at Tick. Time is nil if that was not kept.
type Entry struct {
	Time  *time.Time `json:"time"`
	Tick  int        `json:"tick"`
	Count int        `json:"count"`
	Text  string     `json:"text"`
}

// Ending is how some orders ended. Status is "done" or "impossible".
type Ending struct {
	Entry
	Status string `json:"status"`
}

// Speaker is somebody who has spoken to the hero.
type Speaker struct {
	Entry
	Name string `json:"name"`
}

// Make sums up a world of the hero called name. A zero since takes all that is remembered.
func Make(r *store.Reader, name, worldID string, since time.Time) (Digest, error) {
	before, after, err := r.Checkpoints(worldID, since)
	if err != nil {
		return Digest{}, err
	}
	state, err := r.State(worldID)
	if err != nil {
		return Digest{}, err
	}
	events, err := r.EventsAfter(worldID, before, memory.EventMission, memory.EventStuck, world.EventDied, world.EventMilestone, world.EventOver)
	if err != nil {
		return Digest{}, err
	}
	d := Digest{Name: name, World: worldID, Undated: len(after) > 0 && after[0].Undated, Speakers: []Speaker{}}
	if !since.IsZero() {
		d.Since = new(since.Truncate(time.Second))
	}
	d.Shortages, err = r.OpenShortages(worldID)
	if state.Mission.Status == memory.MissionWorking {
		d.InForce = cmp.Or(state.Mission.Orders, state.Mission.Text)
	}
	d.addChanges(before, store.CheckpointOf(&state, time.Time{}))
	for i := range events {
		if events[i].ID <= before.Serial {
			events[i].Count = 1 // It has happened again, and how many of its times were before is not known.
		}
	}
	d.addEvents(events, after)
	for _, a := range state.Addresses {
		if len(after) > 0 && (a.Tick > before.Tick || before.Time.IsZero()) {
			d.Speakers = append(d.Speakers, Speaker{Entry{timeOf(after, a.Tick), a.Tick, 1, a.Text}, a.Name})
		}
	}
	d.Headline, d.Sections = d.headline(), d.words()
	return d, err
}

func (d *Digest) addChanges(was, is store.Checkpoint) {
	d.Usage = memory.Usage{
		Ticks: is.Usage.Ticks - was.Usage.Ticks, Calls: is.Usage.Calls - was.Usage.Calls, Cost: is.Usage.Cost - was.Usage.Cost,
		TokensIn: is.Usage.TokensIn - was.Usage.TokensIn, TokensOut: is.Usage.TokensOut - was.Usage.TokensOut,
	}
	d.Deaths, d.Score, d.Money = is.Deaths-was.Deaths, is.Score-was.Score, is.Money-was.Money
	d.Gained, d.Spent, d.Built = was.Items.Lacks(is.Items).Clone(), is.Items.Lacks(was.Items).Clone(), was.Buildings.Lacks(is.Buildings).Clone()
}

func (d *Digest) addEvents(events []memory.Event, checkpoints []store.Checkpoint) {
	d.Orders, d.Games, d.Died, d.Stuck, d.Milestones = []Ending{}, []Entry{}, []Entry{}, []Entry{}, []Entry{}
	slices.SortStableFunc(events, func(a, b memory.Event) int { return a.Last - b.Last })
	for _, e := range events {
		entry := Entry{timeOf(checkpoints, e.Last), e.Last, e.Count, e.Text}
		switch e.Kind {
		case memory.EventMission:
			if e.Name == memory.MissionDone || e.Name == memory.MissionImpossible {
				d.Orders = append(d.Orders, Ending{entry, e.Name})
			}
		case memory.EventStuck:
			d.Stuck = append(d.Stuck, entry)
		case world.EventDied:
			d.Died = append(d.Died, entry)
		case world.EventMilestone:
			d.Milestones = append(d.Milestones, entry)
		case world.EventOver:
			d.Games = append(d.Games, entry)
		}
	}
}

// timeOf is that of the first checkpoint which a tick does not come after, or nil.
func timeOf(checkpoints []store.Checkpoint, tick int) *time.Time {
	i := sort.Search(len(checkpoints), func(i int) bool { return checkpoints[i].Tick >= tick })
	i = min(i, len(checkpoints)-1) // A row may be written before the checkpoint that covers it.
	if i < 0 || checkpoints[i].Undated {
		return nil
	}
	return new(checkpoints[i].Time.Truncate(time.Second))
}
