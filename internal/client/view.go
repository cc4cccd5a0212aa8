package client

import (
	"cmp"
	"slices"
	"time"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/hero"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/quota"
)

// View is a running hero at one moment, for those who watch. It is immutable.
type View struct {
	hero.View
	// Rows are those that have been added or changed since the view before, in order.
	Rows []memory.Row
	Link Link
	Pace Pace
	// Unsaved is true while its memories cannot be written.
	Unsaved bool
	Brains  Brains
}

// Pace is how the hero has kept up. Skipped ticks got no act, because a newer one had come.
type Pace struct {
	Spent   time.Duration
	Skipped int
}

// Brains is who is in each slot, who could be, and how their quotas stand.
type Brains struct {
	Planner string   `json:"planner"`
	Reflex  string   `json:"reflex"`
	Choices []string `json:"choices"`
	// Reads is true if the planner takes a mission in prose, and Thinking while it has a question.
	Reads    bool           `json:"reads"`
	Thinking bool           `json:"thinking"`
	Models   []quota.Status `json:"models"`
}

// Unstarted is the view of a hero that has not begun to play.
func Unstarted(name string) *View {
	// A page may open before Run has named the brains, and expects a list.
	return &View{View: hero.New(hero.Config{Name: name}).View(), Brains: Brains{Choices: []string{}}}
}

func (r *reader) publish() {
	rows := r.unpublished
	r.unpublished = nil
	if r.Publish == nil {
		return
	}
	v := &View{View: r.hero.View(), Rows: rows}
	v.Brains.Reads, v.Brains.Thinking = v.Reads, v.Thinking
	v.Pace, v.Unsaved = r.pace, r.Store.Failing()
	v.Link, v.Brains.Choices = r.link, r.brainNames()
	v.Brains.Planner, v.Brains.Reflex = cmp.Or(r.Slots[memory.SlotPlanner], brain.Policy), cmp.Or(r.Slots[memory.SlotReflex], brain.Policy)
	for _, name := range slices.Compact([]string{v.Brains.Planner, v.Brains.Reflex}) {
		if chain := r.Brains[name]; chain != nil {
			v.Brains.Models = append(v.Brains.Models, chain.Status(chain.Now(), r.watched())...)
		}
	}
	r.Publish(v)
}
