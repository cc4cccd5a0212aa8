package web

import (
	"cmp"
	"net/http"
	"slices"

	"github.com/errant/errant/internal/client"
	"github.com/errant/errant/internal/hero"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/orders"
	"github.com/errant/errant/internal/world"
)

// state is the body of /api/state. None of its lists is ever null.
type state struct {
	Name     string        `json:"name"`
	World    string        `json:"world"`
	Tick     int           `json:"tick"`
	Link     client.Link   `json:"link"`
	Mode     hero.Mode     `json:"mode"`
	Status   client.Status `json:"status"`
	Result   *hero.Result  `json:"result"`
	Response hero.Response `json:"response"`
	You      world.You     `json:"you"`
	// Room is the hero's and Asks the question of a login that waits for the owner, in a MUD.
	Room         *memory.Room      `json:"room,omitempty"`
	Asks         string            `json:"asks,omitempty"`
	Dark         int               `json:"dark"`
	Things       []world.Thing     `json:"things"`
	Goal         *hero.Goal        `json:"goal"`
	Route        []world.Pos       `json:"route"`
	Agenda       []string          `json:"agenda"`
	Mission      memory.Mission    `json:"mission"`
	Orders       string            `json:"orders"`
	Checklist    orders.Checklist  `json:"checklist"`
	Conversation []memory.Message  `json:"conversation"`
	Players      []memory.Player   `json:"players"`
	Buildings    []memory.Building `json:"buildings"`
	Stores       []memory.Store    `json:"stores"`
	Mind         hero.Mind         `json:"mind"`
	Notes        []string          `json:"notes"`
	Brains       client.Brains     `json:"brains"`
	Summary      hero.Summary      `json:"summary"`
}

func (l *live) state(w http.ResponseWriter, _ *http.Request) {
	v := l.Latest()
	var (
		m     memory.State
		route []world.Pos
		room  *memory.Room
	)
	if v.Memory != nil {
		m, room = v.Memory.State, v.Memory.Room(v.Frame.You.Area)
	}
	if v.Goal != nil {
		route = v.Goal.Route
	}
	reply(w, http.StatusOK, state{
		Name: v.Summary.Name, World: v.Summary.World, Tick: m.Now, Link: v.Link, Mode: v.Mode,
		Status: v.Status(), Result: v.Result, Response: v.Response, You: v.Frame.You, Dark: v.Frame.Dark,
		Room: room, Asks: cmp.Or(v.Console, new(hero.Console)).Question,
		Things: orEmpty(v.Frame.Things), Goal: v.Goal, Route: orEmpty(route), Agenda: orEmpty(v.Agenda),
		Mission: m.Mission, Orders: v.Summary.Orders, Checklist: checklistOf(v), Conversation: orEmpty(m.Conversation),
		Players: orEmpty(m.Players), Buildings: orEmpty(m.Buildings), Stores: orEmpty(namedStores(m.Stores)),
		Mind: v.Mind, Notes: orEmpty(m.Notes), Brains: v.Brains, Summary: v.Summary,
	})
}

func checklistOf(v *client.View) orders.Checklist {
	c := v.Checklist
	c.Steps, c.Rules = orEmpty(c.Steps), orEmpty(c.Rules)
	return c
}

// namedStores returns a copy without the piles that were given or thrown away, which are no stores to the owner.
func namedStores(all []memory.Store) []memory.Store {
	return slices.DeleteFunc(slices.Clone(all), func(s memory.Store) bool { return s.Name == "" })
}

// orEmpty makes a nil list one that is encoded as [].
func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}
