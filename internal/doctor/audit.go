package doctor

import (
	"encoding/json"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
	"github.com/errant/errant/internal/worldparse"
)

// maxFindings bounds what one server can have said of it.
const maxFindings = 200

const nameRule = "a name is 1 to 40 characters of a-z, 0-9 and _"

// Finding is something about a field of a line. Count is how often the like of it came.
type Finding struct {
	// Breach is false of what the protocol allows, and may still be a mistake.
	Breach bool   `json:"breach"`
	Line   int    `json:"line"`
	Field  string `json:"field"`
	Text   string `json:"text"`
	Count  int    `json:"count"`
}

// audit holds a server's lines against the protocol.
type audit struct {
	line     int
	breaches int
	findings []Finding
	seen     map[string]int // an index into findings, by field and kind of fault

	mem      *memory.Memory
	previous *world.Frame
	sent     map[int]world.Act
}

var (
	index     = regexp.MustCompile(`\[\d+\]`)
	validName = regexp.MustCompile(`^[a-z0-9_]{1,40}$`)
	validID   = regexp.MustCompile(`^[A-Za-z0-9_]+$`)
)

// eventFields are those that each kind of event must have, beside its text.
var eventFields = map[string][]string{
	world.EventSpeech: {}, world.EventOffers: {"from"}, world.EventHurt: {"amount"}, world.EventSlain: {"thing", "creature"},
	world.EventMilestone: {"id"}, world.EventDied: {}, world.EventOver: {}, world.EventGiven: {"from", "name", "items"},
}

func (a *audit) breach(field, format string, args ...any) { a.find(true, field, format, args) }
func (a *audit) note(field, format string, args ...any)   { a.find(false, field, format, args) }

func (a *audit) find(breach bool, field, format string, args []any) {
	if breach {
		a.breaches++
	}
	like := index.ReplaceAllString(field, "") + format
	if i, again := a.seen[like]; again {
		a.findings[i].Count++
	} else if len(a.findings) < maxFindings {
		a.seen[like] = len(a.findings)
		a.findings = append(a.findings, Finding{breach, a.line, world.Clip(field, 120), world.Clip(fmt.Sprintf(format, args...), 300), 1})
	}
}

// read checks the form of a line, and returns what the hero would make of it, or nil.
func (a *audit) read(line []byte) any {
	var object map[string]any
	if err := json.Unmarshal(line, &object); err != nil || object == nil || !utf8.Valid(line) {
		a.breach("", "a line is one JSON object in UTF-8, and this is %q", world.Clip(string(line[:min(len(line), 400)]), 60))
	}
	found := a.breaches
	switch kind, _ := object["type"].(string); kind {
	case "welcome":
		a.shape("", object, reflect.TypeFor[worldparse.Welcome]())
		a.require("", object, "protocol", "world", "token", "rules")
	case "tick":
		a.shape("", object, reflect.TypeFor[world.Frame]())
		a.tickFields(object)
	case "error":
		a.shape("", object, reflect.TypeFor[worldparse.Farewell]())
	case "":
		a.require("", object, "type")
	default:
		a.note("type", "the hero ignores a message of type %q", kind)
	}
	msg, err := worldparse.Decode(line)
	if err != nil && object["type"] != nil && a.breaches == found {
		a.breach("", "the hero skips it: %v", err)
	}
	return msg
}

func (a *audit) require(prefix string, object map[string]any, names ...string) {
	for _, name := range names {
		if object != nil && object[name] == nil {
			a.breach(prefix+name, "it is missing")
		}
	}
}

func (a *audit) tickFields(tick map[string]any) {
	each := func(name string, check func(prefix string, element map[string]any)) {
		list, _ := tick[name].([]any)
		for i, element := range list {
			object, _ := element.(map[string]any)
			check(fmt.Sprintf("%s[%d].", name, i), object)
		}
	}
	over := false
	each("events", func(prefix string, e map[string]any) {
		kind, _ := e["kind"].(string)
		a.require(prefix, e, append([]string{"kind", "text"}, eventFields[kind]...)...)
		over = over || kind == world.EventOver
	})
	each("things", func(prefix string, t map[string]any) { a.require(prefix, t, "id", "kind", "at") })
	if you, _ := tick["you"].(map[string]any); !over {
		a.require("", tick, "you", "view")
		a.require("you.", you, "at")
	}
}

// checkRulebook checks what has just been merged into the hero's rulebook.
func (a *audit) checkRulebook(r world.Rulebook) {
	book := a.mem.Book
	names := func(part string, all []string) {
		for _, name := range all {
			if !validName.MatchString(name) {
				a.breach("rules."+part+"."+name, nameRule)
			}
		}
	}
	names("tiles", world.Sorted(r.Tiles))
	names("items", world.Sorted(r.Items))
	names("creatures", world.Sorted(r.Creatures))
	names("recipes", world.Sorted(r.Recipes))
	for _, name := range world.Sorted(r.Tiles) {
		t := r.Tiles[name]
		glyph, _ := utf8.DecodeRuneInString(t.Glyph)
		if utf8.RuneCountInString(t.Glyph) != 1 || glyph == ' ' {
			a.breach("rules.tiles."+name+".glyph", "a glyph is one code point, and not a space")
		} else if owner := book.Kinds[book.Glyph(glyph)].Name; owner != name {
			a.breach("rules.tiles."+name+".glyph", "%s has the glyph %q too", owner, t.Glyph)
		}
		if !slices.Contains([]world.Fixture{"", world.Exit, world.Till, world.Lever, world.Gate, world.Door, world.Sign, world.Chest}, t.Fixture) {
			a.note("rules.tiles."+name+".fixture", "the hero knows no fixture called %q", t.Fixture)
		}
		if t.Fixture == world.Chest && t.Walk {
			a.breach("rules.tiles."+name+".walk", "a chest is solid")
		}
		if t.Fixture == world.Chest && !book.Allows(world.DoPut) {
			a.note("rules.tiles."+name+".fixture", "acts does not list put, so the hero leaves nothing in a chest")
		}
	}
	a.checkActs(r)
	a.checkSurvival(r)
	for _, name := range world.Sorted(r.Recipes) {
		recipe := r.Recipes[name]
		a.checkTile("rules.recipes."+name+".at", recipe.At)
		if recipe.Builds == "" && recipe.Gives.Total() == 0 {
			a.breach("rules.recipes."+name, "it has neither gives nor builds")
		}
		a.checkTile("rules.recipes."+name+".builds", recipe.Builds)
	}
	for i, m := range r.Milestones {
		field := fmt.Sprintf("rules.milestones[%d]", i)
		if !validName.MatchString(m.ID) || slices.ContainsFunc(r.Milestones[:i], func(other world.Milestone) bool { return other.ID == m.ID }) {
			a.breach(field+".id", "%q is used twice, or is not 1 to 40 characters of a-z, 0-9 and _", m.ID)
		}
	}
}

// checkTile notes a field that names no tile of the rulebook, unless it is empty.
func (a *audit) checkTile(field, name string) {
	if name != "" && a.mem.Book.ID(name) == world.Unknown {
		a.note(field, "the rulebook has no tile called %q", name)
	}
}

// checkActs checks the optional acts, and the items that are there for them.
func (a *audit) checkActs(r world.Rulebook) {
	for i, do := range r.Acts {
		if !a.mem.Book.Allows(do) {
			a.note(fmt.Sprintf("rules.acts[%d]", i), "the optional acts are give, put and equip, so the hero ignores %q", do)
		}
	}
	for _, name := range world.Sorted(r.Items) {
		switch item := r.Items[name]; {
		case item.Armour < 0:
			a.breach("rules.items."+name+".armour", "it is zero or more")
		case item.Armour > 0 && item.Slot == "":
			a.note("rules.items."+name+".armour", "it has no slot, so it cannot be worn")
		case item.Slot != "" && !a.mem.Book.Allows(world.DoEquip):
			a.note("rules.items."+name+".slot", "acts does not list equip, so the hero never equips it")
		}
	}
}

// tick checks a frame that the hero has just observed.
func (a *audit) tick(f world.Frame) {
	m := a.mem
	if f.Rulebook != nil {
		a.checkRulebook(*f.Rulebook)
	}
	if a.previous != nil && f.N <= a.previous.N {
		a.breach("n", "it must grow, and %d came after %d", f.N, a.previous.N)
	}
	for i, row := range f.View.Rows {
		for _, glyph := range row {
			if glyph != ' ' && m.Book.Kinds[m.Book.Glyph(glyph)].Name == "" {
				a.note(fmt.Sprintf("view.rows[%d]", i), "no tile has the glyph %q, so it blocks", glyph)
			}
		}
	}
	if under := m.TileAt(f.You.At); len(f.View.Rows) > 0 && (!m.InView(f.You.At) || !under.Walk) {
		a.breach("view.origin", "by the view, the hero at %s stands out of sight or on what blocks; the origin is the first cell of the first row", f.You.At)
	}
	a.you(f.You)
	a.life(f)
	a.survival(f)
	for i, t := range f.Things {
		field := fmt.Sprintf("things[%d].", i)
		if !validID.MatchString(t.ID) || slices.ContainsFunc(f.Things[:i], func(other world.Thing) bool { return other.ID == t.ID }) {
			a.breach(field+"id", "%q is used twice, or is not made of A-Z, a-z, 0-9 and _", t.ID)
		}
		if _, listed := m.Book.Creatures[t.Kind]; !listed && t.Kind != world.KindHero && !t.Lying() {
			a.note(field+"kind", "the rulebook has no creature called %q", t.Kind)
		}
		if t.Kind == world.KindChest && m.InView(t.At) && m.TileAt(t.At).Fixture != world.Chest {
			a.breach(field+"at", "a thing of kind chest is on a tile whose fixture is chest")
		}
	}
	if f.Result != nil {
		a.result(f)
	}
	a.previous = &f
}

func (a *audit) you(you world.You) {
	for _, name := range world.Sorted(you.Stats) {
		if s := you.Stats[name]; s.Now > s.Most {
			a.breach("you.stats."+name, "a stat is [now, most], and this is [%d, %d]", s.Now, s.Most)
		}
	}
	for _, item := range world.Sorted(you.Bag) {
		if you.Bag[item] < 0 {
			a.breach("you.bag."+item, "a count is zero or more")
		}
		if !validName.MatchString(item) {
			a.breach("you.bag."+item, nameRule)
		}
	}
	slots := map[string]bool{}
	for _, item := range you.Worn {
		slot := a.mem.Book.Items[item].Slot
		if you.Bag[item] <= 0 {
			a.breach("you.worn", "what is worn is in the bag, and %q is not", item)
		} else if slot != "" && slots[slot] {
			a.breach("you.worn", "one item fits each slot, and two are worn in %q", slot)
		}
		slots[slot] = true
	}
	if you.Busy < 0 {
		a.breach("you.busy", "it is zero or more")
	}
	if you.Room() < 0 {
		a.breach("you.capacity", "the bag holds %d, which is more", you.Bag.Total())
	}
	for _, id := range you.Milestones {
		if _, listed := a.mem.Book.Milestone(id); !listed {
			a.breach("you.milestones", "the rulebook has no milestone called %q", id)
		}
	}
	if a.previous != nil && slices.ContainsFunc(a.previous.You.Milestones, func(id string) bool { return !slices.Contains(you.Milestones, id) }) {
		a.breach("you.milestones", "it must list all that have been reached, and has lost one")
	}
}

// life checks that the hero can tell which stat is its hit points, in a game where blows do harm.
func (a *audit) life(f world.Frame) {
	m := a.mem
	harmful := slices.ContainsFunc(m.Book.CreatureNames, func(kind string) bool { return m.Book.Creatures[kind].Damage > 0 })
	switch {
	case m.Life == world.HP || len(f.You.Stats) == 0:
	case m.Life != "":
		a.note("you.stats."+m.Life, "the hero takes it for its hit points, which the protocol calls hp")
	case harmful:
		a.breach("you.stats", "creatures do damage, and none of %s is called hp; rename the one that is hit points, or the hero attacks what it cannot beat",
			strings.Join(world.Sorted(f.You.Stats), ", "))
	}
}

func (a *audit) result(f world.Frame) {
	r := f.Result
	act, sent := a.sent[r.ID]
	reasons := []world.Reason{world.Busy, world.Invalid, world.Gone, world.OutOfReach, world.NoStation, world.Missing, world.Blocked, world.BagFull}
	died := slices.ContainsFunc(f.Events, func(e world.Event) bool { return e.Kind == world.EventDied })
	delete(a.sent, r.ID)
	switch {
	case !sent:
		a.breach("result.id", "no act with the id %d is waiting for its result", r.ID)
	case !r.OK && r.Reason == "":
		a.breach("result.reason", "a refusal needs one")
	case !r.OK && !slices.Contains(reasons, r.Reason):
		a.note("result.reason", "the hero learns nothing from %q", r.Reason)
	case r.Reason == world.Missing && r.Missing.Total() <= 0:
		a.breach("result.missing", "it must say how many more of each item are needed")
	case act.Do == nonsense && r.Reason != world.Invalid && r.Reason != world.Busy:
		a.breach("result", "an act of an unknown kind must be refused as invalid")
	case a.previous == nil || a.previous.N != f.N-1 || died || a.mem.Book.Traits.Exits || f.You.Area != a.previous.You.Area:
		// Something else may have moved the hero.
	case !r.OK && f.You.At != a.previous.You.At:
		a.breach("you.at", "a refused act changes nothing, and the hero went from %s to %s", a.previous.You.At, f.You.At)
	case act.Do == world.DoMove && r.OK && a.mem.Book.Facing && f.You.Facing != act.Dir:
		a.breach("you.facing", "after a move %s it must be %[1]s, and is %q", act.Dir, f.You.Facing)
	case act.Do == world.DoMove && r.OK && a.mem.Book.Facing && f.You.At == a.previous.You.At:
		// It was a turn.
	case act.Do == world.DoMove && r.OK:
		if want := a.mem.Book.Wrap.Neighbour(a.previous.You.At, act.Dir); f.You.At != want {
			a.breach("you.at", "after a move %s from %s that was ok, it must be %s and is %s", act.Dir, a.previous.You.At, want, f.You.At)
		}
	}
}
