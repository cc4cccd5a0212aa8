package orders

import (
	"regexp"
	"slices"
	"strings"

	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

// negation begins a prohibition, and may have a few words after it.
const negation = `(?i)\b(no|not|never|without|don['’]?t|mustn['’]t|avoid\w*|(stay|keep) (out of|off|clear of|away from)) (\pL+ ){0,3}`

var (
	noFighting = regexp.MustCompile(negation + `(fight|attack|combat|violence|battle)`)
	source     = regexp.MustCompile(`(?i)\b(from|out of|off|stored|lying|piled) (\pL+ ){0,3}\(?(-?\d+, ?-?\d+)`)
)

// Amend mends the slips that a small model often makes in the orders that it writes for some plain words.
// Orders that cannot be parsed are returned as they are.
func (r Reader) Amend(written, text string) string {
	list, err := Parse(written)
	if err != nil {
		return written
	}
	a := amender{patterner{r, r.mentionsIn(text)}, text, list}
	a.endWaits()
	a.takeFromStore()
	a.joinErrands()
	a.stockPlace()
	a.addProhibitions()
	return a.list.String()
}

type amender struct {
	patterner
	text string
	list List
}

func (a *amender) index(verb world.Verb) int {
	return slices.IndexFunc(a.list, func(o Order) bool { return o.When == nil && o.Verb == verb })
}

// uses reports whether an order has a name.
func (a *amender) uses(name string) bool {
	return slices.ContainsFunc(a.list, func(o Order) bool {
		_, found := match(name, []string{o.Target, o.With})
		return found
	})
}

// endWaits keeps a step that never ends from holding up the next.
func (a *amender) endWaits() {
	for i := len(a.list) - 2; i >= 0; i-- {
		switch o, next := &a.list[i], a.list[i+1]; {
		case !o.isStep() || !o.endless() || !next.isStep():
		case o.Verb == world.Wait:
			a.list = slices.Delete(a.list, i, i+1)
		case next.Verb == world.Wait:
			o.Verb = world.Go
		}
	}
}

// takeFromStore is for getting an item that the words say is at some cell.
func (a *amender) takeFromStore() {
	found, i := source.FindStringSubmatch(a.text), a.index(world.Get)
	if found == nil || i < 0 || a.index(world.Take) >= 0 {
		return
	}
	cell := tidyPosition(found[len(found)-1])
	a.list[i].Verb, a.list[i].With = world.Take, cell
	a.list = slices.DeleteFunc(a.list, func(o Order) bool { return o.Verb == world.Go && o.Target == cell })
}

// joinErrands makes one order of getting something and going somewhere, if it is a building, or is to be brought to a player.
func (a *amender) joinErrands() {
	players := append(a.people(), a.vocabulary().players()...)
	for i := len(a.list) - 2; i >= 0; i-- {
		o, next := &a.list[i], a.list[i+1]
		if o.Verb != world.Get && o.Verb != world.Gather || next.Verb != world.Go || next.When != nil {
			continue
		}
		_, isBuilding := match(o.Target, world.Sorted(a.Env.Mem.Book.Builds))
		_, toPlayer := match(next.Target, players)
		switch {
		case isBuilding && !a.has("go", "walk", "head", "return"):
			o.Verb = world.Build
		case toPlayer && a.has("bring", "take", "deliver", "carry", "give", "hand"):
			o.Verb = world.Give
		default:
			continue
		}
		o.With = next.Target
		a.list = slices.Delete(a.list, i+1, i+2)
	}
}

// stockPlace is for keeping items, where the words name a place for them that no order has.
func (a *amender) stockPlace() {
	i := a.index(Keep)
	if i < 0 || a.has("bag", "pack", "yourself", "inventory", "hold") {
		return
	}
	book := a.Env.Mem.Book
	solid := keep(world.Sorted(a.names), func(name string) bool {
		tile, isTile := book.Tiles[name]
		return isTile && !tile.Walk && tile.Gives == ""
	})
	places := keep(append(solid, a.positions...), func(name string) bool { return !a.uses(name) })
	if len(places) == 0 {
		return
	}
	a.list[i].Verb, a.list[i].With = world.Stock, places[0]
	if a.has("always", "keep", "never", "whenever") && a.index(Repeat) < 0 {
		a.list = append(a.list, Order{Goal: world.Goal{Verb: Repeat}})
	}
}

// addProhibitions puts back those against fighting, and against some ground. To lose one is the worst of slips.
func (a *amender) addProhibitions() {
	if noFighting.MatchString(a.text) && a.index(Never) < 0 {
		a.list = append(a.list, Order{Goal: world.Goal{Verb: Never, Target: string(world.Fight)}})
	}
	for _, name := range a.vocabulary().names(Avoid, skill.Place) {
		typed := a.names[name]
		if typed == "" || !a.Env.Mem.Book.Tiles[name].Walk || a.uses(name) {
			continue
		}
		if regexp.MustCompile(negation + `(the )?` + regexp.QuoteMeta(strings.ToLower(typed))).MatchString(a.text) {
			a.list = append(a.list, Order{Goal: world.Goal{Verb: Avoid, Target: name}})
		}
	}
}
