package orders

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

// Reader reads orders for one hero.
type Reader struct {
	Env *skill.Env
	// Self is the hero's own name.
	Self string
	// Speaker is the player that "me" means, if there is one. Here is what "here" means.
	Speaker string
	Here    world.Pos
	// Wary refuses any name that the hero does not know, but for a player's where only a player fits.
	// It is for a text that may be plain words, and can go to a language model instead.
	Wary bool
	// Quiet is true of a hero that never speaks.
	Quiet bool
}

// ErrConflict matches the error for orders that were understood, and cannot hold together.
var ErrConflict = errors.New("the orders cannot hold together")

type conflict struct{ error }

func (conflict) Is(target error) bool { return target == ErrConflict }

// Read returns the orders in a text, with each name as the hero knows it. The error names the wrong word and the nearest right ones.
func (r Reader) Read(text string) (List, error) {
	if r.Env.Mem.Book.Rooms {
		text = r.quoteTitles(text)
	}
	list, err := Parse(text)
	if err != nil {
		return nil, err
	}
	for i := range list {
		if err := r.resolve(&list[i], list[:i]); err != nil {
			return nil, err
		}
	}
	if err := r.check(list); err != nil {
		return nil, conflict{err}
	}
	if n := utf8.RuneCountInString(list.String()); n > MaxLength {
		return nil, conflict{fmt.Errorf("written out in full, the orders have %d characters, and the most is %d", n, MaxLength)}
	}
	return list, nil
}

func (r Reader) vocabulary() vocabulary {
	m := r.Env.Mem
	return vocabulary{m.Book, &m.State, m.Shortages, m.Rooms.All}
}

// resolve settles the names of one order, which comes after some others.
func (r Reader) resolve(o *Order, earlier List) (err error) {
	for _, c := range [...]*Condition{o.When, o.Until} {
		if err := r.resolveCondition(c); err != nil {
			return err
		}
	}
	if o.Verb == Never {
		return r.resolveNever(o)
	}
	r.fitVerb(o)
	form := FormOf(o.Verb)
	if form.Has(skill.Particular) && !form.Applies(r.Env.Mem.Book.Traits) {
		return fmt.Errorf("%s is no order in this game, as far as its rulebook and the hero's experience show", o.Verb)
	}
	if o.Verb == world.Trade && len(earlier) > 0 {
		return nil // An earlier step may bring the offer.
	}
	o.Target, err = r.name(o.Verb, form.Target, o.Target, after(o.Verb))
	if err != nil {
		return err
	}
	r.singular(o, form.Target)
	if o.With == "" && form.Link != "" {
		o.With, err = r.usualSecond(*o, earlier)
		if err != nil {
			return err
		}
	}
	o.With, err = r.name(o.Verb, form.Second, o.With, func(name string) string { return form.Link + " " + spell(name) })
	if _, isMap := r.Env.Nav.MapNamed(o.Target); o.Verb == Stay && o.Count == 0 && !isMap {
		o.Count = usualStay
	}
	return err
}

// fitVerb lets "make" and "build" name a recipe, its product or its building alike.
func (r Reader) fitVerb(o *Order) {
	book := r.Env.Mem.Book
	fitSurvival(book, o)
	if o.Verb != world.Make && o.Verb != world.Build {
		return
	}
	building, isBuilding := match(o.Target, world.Sorted(book.Builds))
	recipe, isRecipe := match(o.Target, book.RecipeNames)
	if item, isItem := match(o.Target, world.Sorted(book.Makes)); isItem && !isRecipe {
		recipe, isRecipe = book.Makes[item][0], true
	}
	switch {
	case o.Verb == world.Make && isRecipe:
		o.Target = recipe
	case isBuilding:
		o.Verb, o.Target = world.Build, building
	case isRecipe && book.Recipes[recipe].Builds != "":
		o.Target = book.Recipes[recipe].Builds
	case isRecipe && o.With == "":
		o.Verb, o.Target = world.Make, recipe
	}
}

// fitSurvival reads phrases such as "go to bed", "dig 5 ore" and "plant a seed" as they are meant, unless the game has a thing of that very name.
func fitSurvival(book *world.Book, o *Order) {
	among := func(names []string) string {
		name, _ := match(o.Target, names)
		return name
	}
	item, tile, prey := among(book.ItemNames), among(world.Sorted(book.Tiles)), among(book.CreatureNames)
	building := o.Verb == world.Build || o.Verb == world.Make
	switch word, named := lower(o.Target), item != "" || tile != "" || among(book.RecipeNames) != ""; {
	case o.Verb == world.Dig && len(book.Yields[item]) > 0:
		o.Verb = world.Gather
	case o.Verb == world.Eat && item == "" && len(book.Creatures[prey].Restores) > 0:
		o.Verb = world.Hunt
	case o.Verb == world.Go && word == "bed" && !named && book.Traits.Sleep:
		o.Goal = world.Goal{Verb: world.Sleep}
	case (o.Verb == world.Take && word == "cover" || building && word == "shelter") && !named && book.Traits.Walls:
		o.Goal = world.Goal{Verb: world.Shelter}
	case o.Verb == world.Build && item != "" && tile == "":
		for _, name := range book.RecipeNames {
			if r := book.Recipes[name]; r.Needs[item] > 0 && book.Tiles[r.Builds].Ripens != nil {
				o.Target = r.Builds
			}
		}
	}
}

// usualSecond is the second name of an order that gives none. It is empty for a building, which can go anywhere.
func (r Reader) usualSecond(o Order, earlier List) (string, error) {
	switch o.Verb {
	case world.Give:
		if r.Speaker == "" {
			return "", errForm(FormOf(o.Verb), "needs a player")
		}
		return r.Speaker, nil
	case world.Build:
		return "", nil
	case world.Take:
		for _, put := range slices.Backward(earlier) {
			if (put.Verb == world.Put || put.Verb == world.Stock) && put.Target == o.Target {
				return put.With, nil
			}
		}
		for _, store := range slices.Backward(r.Env.Mem.Stores) {
			if store.Name != "" && store.Items[o.Target] > 0 {
				return store.Name, nil
			}
		}
	}
	return here, nil
}

func (r Reader) resolveNever(o *Order) (err error) {
	verb := o.forbids().Verb
	kind := skill.Of(verb).Target
	switch verb {
	case world.Fight, world.Talk, world.Ask, world.Trade:
		kind = skill.Somebody
	case world.Make:
		if product, ok := match(o.With, world.Sorted(r.Env.Mem.Book.Makes)); ok {
			o.With = product
			return nil
		}
	case world.Dig:
		if item, ok := match(o.With, world.Sorted(r.Env.Mem.Book.Yields)); ok {
			o.Target, o.With = string(world.Gather), item
			return nil
		}
		kind = skill.Place
	case world.Flee, world.Say, world.Rest, world.Sleep, world.Shelter:
		if o.With != "" {
			return fmt.Errorf("never:%s takes no name, and has %q", verb, world.Clip(o.With, mostQuoted))
		}
	}
	if item, ok := match(o.With, r.vocabulary().items()); ok && verb == world.Trade {
		o.With = item
		return nil
	}
	o.With, err = r.name(Never, kind, o.With, func(name string) string { return "never:" + o.Target + ":" + spell(name) })
	return err
}

func (r Reader) resolveCondition(c *Condition) (err error) {
	if c == nil {
		return nil
	}
	if c.ofTime() && !r.Env.Mem.Book.Traits.Nights && !r.Env.Mem.Darkens {
		return fmt.Errorf("this game has no nights that the hero knows of, so %q is no condition; give a count of ticks", c.Is)
	}
	if c.ofTime() {
		return nil
	}
	kind := Sight
	if c.ofLevel() {
		kind = Level
	}
	if _, known := match(c.Subject, r.vocabulary().names("", kind)); !known {
		c.Subject = cmp.Or(subjects[lower(c.Subject)], c.Subject)
	}
	c.Subject, err = r.name("", kind, c.Subject, spell)
	return err
}

// subjects are other words for those that every game has.
var subjects = map[string]string{
	"health": world.HP, "hit_points": world.HP, "life": world.HP, "inventory": theBag,
	"enemy": anyFoe, "enemies": anyFoe, "monster": anyFoe, "monsters": anyFoe, "anybody": anyPlayer, "anyone": anyPlayer,
}

// name settles one that was typed after a verb. Shown words a suggestion.
func (r Reader) name(verb world.Verb, kind skill.Target, typed string, shown func(string) string) (string, error) {
	if typed == "" || kind == skill.Words {
		return typed, nil
	}
	names := r.vocabulary().names(verb, kind)
	if fixed := fixedTarget(&skill.Skill{Target: kind}); fixed != "" {
		names = []string{fixed}
	}
	if kind == skill.Place && isPosition(typed) {
		if _, ok := r.Env.Nav.Locate(typed); !ok {
			return "", fmt.Errorf("%s is off any map", world.Clip(typed, mostQuoted))
		}
		return typed, nil
	}
	if name, ok := match(typed, names); ok {
		return name, nil
	}
	if name, ok := r.nameAmongRooms(verb, kind, typed, names); ok {
		return name, nil
	}
	if name, ok := r.vocabulary().gearCalled(typed); ok && kind == skill.Item {
		return name, nil
	}
	creature, isCreature := match(typed, r.Env.Mem.Book.CreatureNames)
	switch person := kind == skill.Player || kind == skill.Somebody || kind == skill.Place || kind == Sight; {
	case kind == skill.Place && lower(typed) == here:
		return r.Here.String(), nil
	case person && lower(typed) == speaker && r.Speaker == "":
		return "", errors.New(`the hero does not know which player "me" is; give the name`)
	case person && (lower(typed) == speaker || strings.EqualFold(typed, r.Speaker)):
		return r.Speaker, nil
	case person && strings.EqualFold(typed, r.Self):
		return "", fmt.Errorf("%s is the hero itself", r.Self)
	case kind == skill.Player && isCreature:
		return "", fmt.Errorf("%s is a kind of creature, and only a player can be given things; go to it and drop them instead", creature)
	case person && r.mayBePlayer(verb, kind, typed, names):
		first, size := utf8.DecodeRuneInString(typed)
		return string(unicode.ToUpper(first)) + typed[size:], nil
	case r.mayTurnUp(kind) && !mistyped(typed, names) && !slices.Contains(r.vocabulary().items(), lower(typed)):
		return lower(typed), nil
	}
	return "", r.unknown(verb, kind, typed, names, shown)
}

// mayBePlayer reports whether an unknown name is best taken for that of a player who has yet to be met.
func (r Reader) mayBePlayer(verb world.Verb, kind skill.Target, typed string, names []string) bool {
	first, _ := utf8.DecodeRuneInString(typed)
	words := world.Words(typed)
	_, isItem := match(typed, r.vocabulary().items())
	switch {
	case r.Wary && (len(words) != 1 || IsPronoun(words[0])), verb == Never:
		return false
	case kind == skill.Player:
		return true
	case isItem || mistyped(typed, keep(slices.Clone(names), func(name string) bool { return r.Env.Mem.Player(name) == nil })):
		return false
	case verb == world.Follow || verb == world.Guard && !r.Wary:
		return true
	}
	return !unicode.IsLower(first) && unicode.IsLetter(first) && (typed != strings.ToUpper(typed) || !unicode.IsUpper(first) || kind != skill.Place)
}

// IsPronoun reports whether a word in lower case stands for a name, and cannot be one.
func IsPronoun(word string) bool { return slices.Contains(pronouns, word) }

var pronouns = []string{"him", "her", "them", "it", "us", "you", "that", "this", "somebody", "someone", "everybody", "everyone", "orders"}

// mayTurnUp reports whether play may yet teach the hero a name of some kind: in a game whose maps bring their own rules.
func (r Reader) mayTurnUp(kind skill.Target) bool {
	game := r.Env.Mem.Book.Traits
	switch kind {
	case skill.Place, skill.Fixture:
		return !r.Wary && game.Exits
	case skill.Item, skill.Creature, skill.Thing, skill.Somebody, Sight, Level:
		return !r.Wary && grows(game)
	}
	return false
}

// grows reports whether a game is of the kind whose rulebook lists only the items and creatures that have been met.
func grows(game world.Traits) bool { return game.Exits && !game.Crafting }

// nouns say what a name should have been.
var nouns = map[string]string{
	string(world.Get): "item or building", string(world.Gather): "thing to gather", string(world.Eat): "food", string(world.Drink): "place to drink",
	string(skill.Somebody): "player or creature", string(Level): "stat or item", string(Sight): "player, creature or tile",
}

func (r Reader) unknown(verb world.Verb, kind skill.Target, typed string, names []string, shown func(string) string) error {
	suggestions := collect(suggest(r.Env.Mem.Book, typed, names), shown)
	if item, ok := match(typed, r.vocabulary().itemsFor(world.Get)); ok && verb == world.Gather {
		suggestions = []string{"get:" + spell(item)}
	}
	hint := try(suggestions)
	if hint == "" && (kind == skill.Place || kind == skill.Somebody || kind == Sight) {
		hint = "; the name of a player who has yet to be met begins with a capital"
	}
	if few := slices.Compact(slices.Sorted(slices.Values(names))); hint == "" && len(few) > 0 && len(few) <= fewNames {
		hint = "; there are " + strings.Join(few, ", ")
	}
	noun := cmp.Or(nouns[string(verb)], nouns[string(kind)], lower(string(kind)))
	return fmt.Errorf("%w %s as %q%s", skill.ErrNoSuch, noun, world.Clip(typed, mostQuoted), hint)
}

// fewNames is the most that an error lists, when none is like the wrong one.
const fewNames = 12
