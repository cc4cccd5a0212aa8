package web

import (
	"cmp"
	"encoding/json"
	"fmt"
	"hash/fnv"
	"slices"
	"strconv"
	"strings"

	"github.com/errant/errant/internal/client"
	"github.com/errant/errant/internal/hero"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/world"
)

// facts is all that the page shows but the cells and the rulebook, as small named values, so
// that a frame need hold only those that changed. page/state.js has their shapes.
type facts map[string]any

// thing is a sighting. Seen is left out while it is in sight.
type thing struct {
	world.Thing
	Area string `json:"area,omitempty"`
	Seen int    `json:"seen,omitempty"`
}

// brief is a decision without its long parts, which never change and so are sent once.
type brief struct {
	ID       int64  `json:"id"`
	Tick     int    `json:"tick"`
	Slot     string `json:"slot"`
	By       string `json:"by"`
	StandsIn string `json:"stands_in,omitempty"`
	Choice   string `json:"choice"`
	Outcome  string `json:"outcome"`
	Millis   int    `json:"millis,omitempty"`
}

// rumour is one that is still believed, with where it points.
type rumour struct {
	memory.Rumour
	Guess world.Pos `json:"guess"`
}

// mission leaves out the progress, which changes often and is in the checklist, so that a long text is sent once.
type mission struct {
	Text     string `json:"text"`
	Orders   string `json:"orders,omitempty"`
	By       string `json:"by,omitempty"`
	Status   string `json:"status,omitempty"`
	Why      string `json:"why,omitempty"`
	Question string `json:"question,omitempty"`
}

func factsOf(v *client.View) facts {
	f := facts{
		"name": v.Summary.Name, "world": v.Summary.World, "tick_ms": v.TickMS, "link": v.Link, "lag": v.Summary.Lag, "mode": v.Mode,
		"status": v.Status(), "response": v.Response, "result": v.Result, "brains": v.Brains, "mind": v.Mind, "decided": v.Summary.Decisions, "ticks_by": v.Summary.TicksBy,
		"usage": [4]float64{float64(v.Summary.ModelCalls), float64(v.Summary.TokensIn), float64(v.Summary.TokensOut), v.Summary.Cost},
	}
	addConsole(f, v.Console)
	m := v.Memory
	if m == nil {
		return f
	}
	you := v.Frame.You
	f["tick"], f["sight"] = m.Now, sightOf(v.Frame.View)
	f["at"], f["area"], f["stats"], f["bag"], f["capacity"] = you.At, you.Area, you.Stats, you.Bag, you.Capacity
	f["busy"], f["score"], f["lives"], f["effects"] = you.Busy, you.Score, you.Lives, you.Effects
	f["money"], f["look"], f["worn"] = you.Money, you.Look, you.Worn
	f["dark"], f["facing"], f["asleep"] = v.Frame.Dark, you.Facing, you.Asleep
	f["reached"], f["deaths"], f["notes"], f["marks"] = m.Reached, m.Deaths, m.Notes, m.Marks
	f["goal"], f["agenda"] = v.Goal, v.Agenda
	if g := v.Goal; g != nil {
		f["plan"], f["doing"], f["target"], f["route"] = g.Plan, indexOf(g.Plan, g.Doing), g.Target, routeOf(m.Book.Wrap, you.At, g.Route)
	}
	var rumours []rumour
	for _, r := range v.Rumours {
		rumours = append(rumours, rumour{r, r.Guess()})
	}
	f["rumours"] = rumours
	for _, s := range m.Sightings {
		if s.Seen == m.Now {
			f["thing/"+s.ID] = thing{Thing: s.Thing}
		} else if !s.Lost {
			f["thing/"+s.ID] = thing{s.Thing, s.Area, max(s.Seen, 1)}
		}
	}
	for _, t := range v.Frame.Things {
		if m.Book.Creatures[t.Kind].Missile { // Those are not remembered.
			f["thing/"+t.ID] = thing{Thing: t}
		}
	}
	for _, r := range m.Rooms {
		f["room/"+r.ID] = r
	}
	addGround(f, m)
	addOrders(f, v)
	addPlayersAndProperty(f, m)
	// The rows that have changed come first, since the hero's own copy of one is never the older.
	addRows(f, v.Rows)
	addRows(f, m.Events)
	addRows(f, m.Goals)
	addRows(f, m.Shortages)
	addRows(f, v.Decisions)
	return f
}

// addConsole makes each line of a game's text a fact of its own, so that it is sent once.
func addConsole(f facts, c *hero.Console) {
	type console struct {
		Outside  bool   `json:"outside,omitempty"`
		Question string `json:"question,omitempty"`
		Secret   bool   `json:"secret,omitempty"`
	}
	if c == nil {
		return
	}
	f["console"] = console{c.Outside, c.Question, c.Secret && c.Question != ""}
	for i, line := range c.Lines {
		f["text/"+strconv.Itoa(c.First+i)] = line
	}
}

// addGround tells in words what the hero has learned of each tile, and of single cells.
func addGround(f facts, m *memory.Snapshot) {
	type trap struct {
		world.Place
		Tile string `json:"tile"`
		Does string `json:"does"`
	}
	if len(m.Traps) == 0 {
		return
	}
	tiles, traps := map[string]string{}, make([]trap, len(m.Traps))
	for tile, effect := range m.TileEffects() {
		tiles[tile] = effect.String()
	}
	for i, t := range m.Traps {
		traps[i] = trap{t.Place, t.Tile, t.Words()}
	}
	f["ground"], f["traps"] = tiles, traps
}

// addOrders makes each message a fact of its own, so that it is sent once.
func addOrders(f facts, v *client.View) {
	m := v.Memory.Mission
	f["mission"] = mission{m.Text, m.Orders, m.By, m.Status, m.Why, m.Question}
	f["checklist"], f["reading"] = checklistOf(v), v.Memory.Request != nil
	for _, said := range v.Memory.Conversation {
		f["message/"+strconv.FormatInt(said.ID, 10)] = said
	}
}

// addPlayersAndProperty dates what is in sight at tick -1, so that it does not change on every tick.
func addPlayersAndProperty(f facts, m *memory.Snapshot) {
	const inSight = -1
	for _, p := range m.Players {
		if m.Sees(&p) {
			p.Seen = inSight
		}
		p.Heading, p.Moved = "", 0
		f["player/"+p.Name] = p
	}
	stores := namedStores(m.Stores)
	for i := range stores {
		if stores[i].Seen == m.Now {
			stores[i].Seen = inSight
		}
	}
	f["stores"], f["buildings"] = stores, m.Buildings
}

func addRows[T memory.Row](f facts, rows []T) {
	for _, row := range rows {
		id := strconv.FormatInt(row.RowID(), 10)
		switch row := any(row).(type) {
		case memory.Event:
			f["event/"+id] = row
		case memory.Action:
			f["action/"+id] = row
		case memory.Shortage:
			f["shortage/"+id] = row
		case memory.Decision:
			addDecision(f, id, row)
		}
	}
}

func addDecision(f facts, id string, d memory.Decision) {
	f["decision/"+id] = briefOf(d)
	d.Outcome = ""
	if d.System != "" {
		h := fnv.New64a()
		h.Write([]byte(d.System))
		name := fmt.Sprintf("master/%x", h.Sum64())
		f[name], d.System = d.System, name
	}
	f["detail/"+id] = d
}

func briefOf(d memory.Decision) brief {
	return brief{d.ID, d.Tick, d.Slot, d.By, d.StandsIn, d.Choice, d.Outcome, d.Millis}
}

func encodeFact(value any) json.RawMessage {
	data, err := json.Marshal(value)
	if err != nil {
		return json.RawMessage("null") // only for a number that is not finite
	}
	return data
}

// sight is the cells in view: for each row, the lengths of its runs, unseen first.
type sight struct {
	Origin world.Pos `json:"origin"`
	Runs   [][]int   `json:"runs"`
}

func sightOf(view world.View) sight {
	s := sight{view.Origin, make([][]int, len(view.Rows))}
	for y, row := range view.Rows {
		runs := []int{0}
		for _, glyph := range strings.TrimRight(row, " ") {
			if seen := len(runs)%2 == 0; seen != (glyph != ' ') {
				runs = append(runs, 0)
			}
			runs[len(runs)-1]++
		}
		s.Runs[y] = runs
	}
	return s
}

// routeOf spells the way ahead with a letter a step: n, e, s or w, or 1 to 4 for the diagonals.
func routeOf(wrap world.Wrap, from world.Pos, path []world.Pos) string {
	const most = 400
	var letters []byte
	for _, at := range path[slices.Index(path, from)+1:] {
		d := cmp.Or(wrap.Toward(from, at), wrap.Delta(from, at).Heading())
		if d == "" || len(letters) == most {
			break
		}
		letters, from = append(letters, d[0]), at
		if !d.Valid() {
			letters[len(letters)-1] = '1' + byte(slices.Index(world.Diagonals[:], d))
		}
	}
	return string(letters)
}

// indexOf numbers the nodes of a plan from the root down, and returns that of one, or -1.
func indexOf(root, node *plan.Node) int {
	n := -1
	var find func(*plan.Node) bool
	find = func(s *plan.Node) bool {
		n++
		return s == node || slices.ContainsFunc(s.Needs, find)
	}
	if root == nil || !find(root) {
		return -1
	}
	return n
}
