package mud

import (
	"cmp"
	"slices"
	"strings"

	"github.com/errant/errant/internal/adapter/mud/profile"
	"github.com/errant/errant/internal/world"
)

const (
	// fountainTile stands for anything that the hero can drink from.
	fountainTile = "fountain"
	// ownCorpse is the id of the hero's, and goodsPrefix begins that of a ware.
	ownCorpse, goodsPrefix = "own_corpse", "goods_"
)

// frame returns how things stand, with the events and the entries of the rulebook that are new since the last.
func (s *scene) frame() world.Frame {
	s.checkLull()
	s.score = max(s.score, s.body.experience)
	f := world.Frame{Events: s.events, Rulebook: s.freshRules()}
	f.You = world.You{Stats: s.body.stats(s.tick), Score: s.score, Money: s.body.money, Shop: s.shops[s.place.key()] != nil}
	f.You.Bag, f.You.Worn = s.bag.all()
	s.events = nil
	f.Room, f.Things = new(s.place.Room), s.things()
	if s.place.first(func(t *presence) bool { return t.nature == fountain }) != nil {
		f.Room.Features = []string{fountainTile}
	}
	return f
}

func (s *scene) freshRules() *world.Rulebook {
	rules := world.Rulebook{Items: s.catalog.fresh, Creatures: s.bestiary.fresh}
	if s.side.about != "" {
		rules.About = about + " The server calls itself " + s.side.about + "."
	}
	s.catalog.fresh, s.bestiary.fresh, s.side.about = nil, nil, ""
	if rules.Entries() == 0 && rules.About == "" {
		return nil
	}
	return &rules
}

// things leaves out what has yet to be sorted, what cannot be moved, and the corpses of other people's making.
func (s *scene) things() (things []world.Thing) {
	for _, t := range s.place.present {
		thing := world.Thing{ID: t.id}
		switch t.nature {
		case player:
			thing.Kind, thing.Name = world.KindHero, t.Name
		case creature:
			thing.Kind, thing.Name, thing.Risk = t.kind, t.Name, s.risk(t)
		case item:
			name := s.catalog.meet(t.Phrase)
			if name == "" {
				continue
			}
			thing.Kind, thing.Items = world.KindPile, world.Bag{name: 1}
		default:
			continue
		}
		if t == s.fight.foe {
			thing.State, thing.Spent = world.Fighting, s.fight.spent
		}
		things = append(things, thing)
	}
	for _, id := range s.place.spoils {
		things = append(things, world.Thing{ID: id, Kind: world.KindCorpse})
	}
	if s.ownCorpse() > 0 {
		things = append(things, world.Thing{ID: ownCorpse, Kind: world.KindCorpse})
	}
	for _, w := range s.shops[s.place.key()] {
		things = append(things, world.Thing{ID: goodsPrefix + w.item, Kind: world.KindGoods, Items: world.Bag{w.item: 1}, Price: w.price})
	}
	return things
}

// risk is zero of a creature that the hero must not strike. It may strike back at one that it would not have chosen, unless that is protected.
func (s *scene) risk(t *presence) int {
	switch {
	case t.protected() || s.unarmed || s.place.shadowed(t) && (t != s.fight.foe || !s.fight.engaged()):
		return 0
	case t == s.fight.foe:
		return cmp.Or(t.risk, s.bestiary.guessRisk(t.entry))
	case t.busy || s.place.guarded() || s.shops[s.place.key()] != nil:
		return 0
	}
	return t.risk
}

// ownCorpse is the place of the hero's own among the corpses of the room, from 1, or zero.
func (s *scene) ownCorpse() int {
	corpses := slices.DeleteFunc(slices.Clone(s.place.present), func(t *presence) bool { return t.nature != corpse })
	return 1 + slices.IndexFunc(corpses, func(t *presence) bool {
		groups, _ := s.profile.Match(profile.Corpse, t.Text)
		return strings.EqualFold(groups["name"], s.name)
	})
}
