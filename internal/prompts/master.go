package prompts

import (
	"github.com/errant/errant/internal/orders"
	"github.com/errant/errant/internal/world"
)

// mostEntries is how much of each part of a rulebook the master prompt holds.
// The options carry what matters of the rest.
const mostEntries = 40

// rulebook is the data of the master and reflex templates.
type rulebook struct {
	Name, About string
	// Linked is true of a game with exits, and Rooms of one whose map is a graph.
	Linked, Rooms bool
	// Tips are a sentence each about the verbs that need one. The reflex template has none.
	Tips       []string
	Sources    []world.Kind
	Recipes    []recipe
	Items      []item
	Creatures  []creature
	Milestones []world.Milestone
}

type recipe struct {
	Name string
	world.Recipe
	// Plain is true if it gives one of what it is named for.
	Plain bool
}

type item struct {
	Name string
	world.Item
}

type creature struct {
	Name string
	world.Creature
}

func describe(hero string, book *world.Book) rulebook {
	r := rulebook{Name: hero, About: book.About, Linked: book.Traits.Exits, Milestones: first(book.Milestones, mostEntries)}
	if book.Rooms {
		r.Rooms = true
		return r // Its items and creatures are only names, and would change the prompt in every room.
	}
	for _, k := range book.Kinds {
		if k.Gives != "" && len(r.Sources) < mostEntries {
			r.Sources = append(r.Sources, k)
		}
	}
	for _, name := range first(book.RecipeNames, mostEntries) {
		gives := book.Recipes[name].Gives
		r.Recipes = append(r.Recipes, recipe{name, book.Recipes[name], gives[name] == 1 && len(gives) == 1})
	}
	for _, name := range first(world.Sorted(book.Items), mostEntries) {
		r.Items = append(r.Items, item{name, book.Items[name]})
	}
	for _, name := range first(book.CreatureNames, mostEntries) {
		r.Creatures = append(r.Creatures, creature{name, book.Creatures[name]})
	}
	return r
}

// Master is the planner's standing instructions, made from the rulebook and from tips about the verbs.
func (s *Set) Master(hero string, book *world.Book, tips []string) string {
	data := describe(hero, book)
	data.Tips = tips
	return s.render("master", data)
}

// Reflex is the standing instructions of a language model in the reflex slot.
func (s *Set) Reflex(hero string, book *world.Book) string {
	return s.render("reflex", describe(hero, book))
}

// language is the data of the language template.
type language struct {
	Forms []form
	// Owner is the player that "me" means, or is empty.
	Owner string
	// Nights and Rooms are true of a game that has them.
	Nights, Rooms bool
}

type form struct{ Usage, Help string }

// Language follows the master prompt in a turn whose answer may hold orders. It is made from the table of skills.
func (s *Set) Language(game world.Traits, owner string) string {
	data := language{Owner: owner, Nights: game.Nights, Rooms: game.Rooms}
	for _, f := range orders.Forms(game) {
		data.Forms = append(data.Forms, form{orders.Usage(f), f.Help})
	}
	return s.render("language", data)
}
