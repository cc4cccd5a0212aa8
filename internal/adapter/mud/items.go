package mud

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/errant/errant/internal/adapter/mud/profile"
	"github.com/errant/errant/internal/adapter/mud/prose"
	"github.com/errant/errant/internal/world"
)

const (
	// mostAtOnce is how many of an item one act deals with, at a command for each.
	mostAtOnce = 10
	// fewKeywords is how many of a thing's words are tried.
	fewKeywords = 3
	mostWares   = 40
)

var coins = regexp.MustCompile(`(?i)\b(?:coins?|gold|silver|money)\b`)

// ware is something that a shop sells.
type ware struct {
	item  string
	price int
}

// readWares finds a shop's list in some lines, and keeps the cheapest of each item. It is nil if there is none.
func (s *scene) readWares(lines []string) (wares []ware) {
	for _, line := range lines {
		groups, ok := s.profile.Match(profile.Ware, line)
		phrase := prose.ReadPhrase(groups["item"])
		if !ok || len(wares) == mostWares || strings.HasPrefix(strings.TrimSpace(line), "You") {
			continue
		}
		w := ware{item: s.catalog.meet(phrase), price: max(prose.Number(groups["price"]), 0)}
		switch i := slices.IndexFunc(wares, func(old ware) bool { return old.item == w.item }); {
		case w.item == "":
		case i < 0:
			wares = append(wares, w)
		case w.price < wares[i].price:
			wares[i] = w
		}
	}
	return wares
}

// handle carries out an act on an item. Games word their success in too many ways, so the bag is the judge.
func (a *actor) handle(act world.Act) world.Result {
	s := a.scene
	if s.fight.foe != nil && act.Do != world.DoUse && act.Do != world.DoEquip {
		return refused(world.Busy, "It is in a fight.")
	}
	a.stand()
	switch act.Do {
	case world.DoTake:
		return a.take(act.Thing)
	case world.DoGather:
		return a.drinkFromFountain()
	case world.DoBuy:
		return a.buy(act.Item)
	}
	if s.bag.loose[act.Item] == 0 {
		return a.lacks(act.Item)
	}
	switch act.Do {
	case world.DoUse:
		return a.consume(act.Item)
	case world.DoEquip:
		return a.equip(act.Item)
	case world.DoDrop:
		s.staleRoom = true
		return a.part(profile.Drop, act)
	case world.DoSell:
		result := a.part(profile.Sell, act)
		s.staleScore = s.staleScore || result.OK
		return result
	case world.DoGive:
		if t := s.place.find(act.Thing); t != nil && t.Name != "" {
			return a.part(profile.Give, act, "player", t.Name)
		}
		return refused(world.OutOfReach, "")
	}
	return refused(world.Invalid, "A MUD has no such act.")
}

// lacks is the result for an item that is not loose in the bag. One that is worn is taken off, for the next try.
func (a *actor) lacks(item string) world.Result {
	if _, worn := a.scene.bag.all(); !slices.Contains(worn, item) {
		return refused(world.Invalid, "The bag has none.")
	}
	got := a.withItem(profile.Remove, item)
	a.askBag(true)
	if a.scene.bag.loose[item] == 0 {
		return refused(world.Invalid, got.String())
	}
	return refused(world.Busy, "")
}

// withItem tries a command with each of an item's keywords, until the game knows one.
func (a *actor) withItem(command profile.Command, item string, args ...string) (got answer) {
	keywords := a.catalog.keywords[item]
	for _, keyword := range keywords[:min(len(keywords), fewKeywords)] {
		got, _ = a.try(attempt{command: command, args: append([]string{"item", keyword}, args...), retry: retries[command]})
		if !got.is(profile.Absent) {
			break
		}
	}
	return got
}

// retries are the answers after which another form of a command is worth trying.
var retries = map[profile.Command][]profile.Message{
	profile.Give: {profile.Absent}, profile.Drink: {profile.Absent}, profile.Hold: {profile.Refused}, profile.Wear: {profile.Refused},
}

// part gives, drops or sells.
func (a *actor) part(command profile.Command, act world.Act, args ...string) world.Result {
	bag := &a.scene.bag
	var got answer
	had := bag.loose[act.Item]
	for range min(max(act.Count, 1), had, mostAtOnce) {
		got = a.withItem(command, act.Item, args...)
		if got.is(profile.Absent, profile.Refused) {
			break
		}
	}
	a.askBag(false)
	if bag.loose[act.Item] < had {
		bag.assumed = slices.DeleteFunc(bag.assumed, func(name string) bool { return name == act.Item && bag.loose[name] == 0 })
		return done
	}
	return refused(world.Invalid, got.String())
}

func (a *actor) take(id string) world.Result {
	s := a.scene
	had := s.bag.loose.Total()
	t, nth := s.place.find(id), 1+slices.Index(s.place.spoils, id)
	if id == ownCorpse {
		nth = s.ownCorpse()
	}
	var got answer
	switch {
	case nth > 0:
		target := "corpse"
		if nth > 1 {
			target = fmt.Sprintf("%d.corpse", nth)
		}
		got, _ = a.try(attempt{command: profile.Loot, args: []string{"target", target}, retry: []profile.Message{profile.Absent}})
		if id != ownCorpse && !got.empty() && !got.is(profile.Full, profile.Refused, profile.Unknown) {
			if said, known := a.do(profile.Dispose, "target", target); known && !said.is(profile.Refused) {
				s.place.spoils = slices.DeleteFunc(s.place.spoils, func(other string) bool { return other == id })
			}
		}
	case t == nil || t.nature != item:
		return refused(world.Gone, "")
	default:
		got = a.withItem(profile.Get, s.catalog.meet(t.Phrase))
		s.place.remove(t)
	}
	s.staleScore = s.staleScore || coins.MatchString(got.String())
	a.askBag(false)
	switch {
	case nth > 0 || s.bag.loose.Total() > had || s.staleScore && coins.MatchString(t.Text):
		return done
	case got.is(profile.Full):
		return refused(world.BagFull, got.String())
	}
	t.nature = scenery
	return refused(world.Gone, got.String())
}

func (a *actor) buy(item string) world.Result {
	s := a.scene
	if !slices.ContainsFunc(s.shops[s.place.key()], func(w ware) bool { return w.item == item }) {
		return refused(world.Gone, "")
	}
	had := s.bag.loose[item]
	got := a.withItem(profile.Buy, item)
	a.askBag(false)
	s.staleScore, a.unsaved = true, true
	switch {
	case s.bag.loose[item] > had:
		return done
	case got.is(profile.Full):
		return refused(world.BagFull, got.String())
	}
	return refused(world.Invalid, got.String())
}

func (a *actor) consume(item string) world.Result {
	s := a.scene
	command, need := profile.Eat, &s.body.hungry
	if a.catalog.items[item].Restores[world.Water] > 0 {
		command, need = profile.Drink, &s.body.thirsty
	}
	got := a.withItem(command, item)
	if got.is(profile.Refused, profile.Absent, profile.Unknown, profile.InFight) {
		return refused(world.Invalid, got.String())
	}
	*need, s.staleBag = false, true
	return done
}

func (a *actor) drinkFromFountain() world.Result {
	t := a.scene.place.first(func(t *presence) bool { return t.nature == fountain })
	if t == nil {
		return refused(world.Gone, "")
	}
	a.try(attempt{command: profile.Drink, args: []string{"item", t.keyword}, retry: retries[profile.Drink]})
	a.scene.body.thirsty = false // The game will say so again, if it is not.
	return done
}

func (a *actor) equip(item string) world.Result {
	command := profile.Wear
	switch a.catalog.items[item].Slot {
	case weaponSlot:
		command = profile.Wield
	case world.Light:
		command = profile.Hold
	}
	got := a.withItem(command, item)
	a.askBag(true)
	bag := &a.scene.bag
	unlisted := !a.has(profile.Equipment) && len(bag.marked) == 0 && !slices.Contains(bag.assumed, item)
	if unlisted && a.scene.profile.Slot(item) != "" && !got.empty() && !got.is(profile.Refused, profile.Absent, profile.Unknown, profile.InFight) {
		bag.assumed = append(bag.assumed, item)
	}
	if _, worn := bag.all(); slices.Contains(worn, item) {
		a.unsaved = true
		return done
	}
	a.catalog.notWorn(item)
	return refused(world.Invalid, got.String())
}
