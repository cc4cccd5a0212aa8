package memory

import (
	"slices"

	"github.com/errant/errant/internal/world"
)

// mention is a subject named by words[at:end].
type mention struct {
	name    string
	at, end int
}

// mentions finds the subjects of a rulebook in a sentence, in order. A subject
// is named by its whole name, by that of the item it gives, or by a word that
// no other subject has: "salt" names salt_seam, and "seam" does not if there
// is also a chalk_seam.
func mentions(book *world.Book, words []string) []mention {
	type alias struct {
		subject, group string // tiles that give one item are one group
		words          []string
	}
	var aliases, items []alias
	for _, k := range book.Kinds {
		if k.Notable && k.Gives != "" {
			aliases = append(aliases, alias{k.Name, k.Gives, world.Words(k.Name)}, alias{k.Name, k.Gives, world.Words(k.Gives)})
		} else if k.Notable {
			aliases = append(aliases, alias{k.Name, k.Name, world.Words(k.Name)})
		}
	}
	for _, name := range book.CreatureNames {
		aliases = append(aliases, alias{name, name, world.Words(name)})
	}
	for _, name := range book.ItemNames {
		if len(book.Yields[name]) == 0 && len(book.Makes[name]) == 0 {
			items = append(items, alias{name, name, world.Words(name)})
		}
	}

	var found []mention
	for at := 0; at < len(words); at++ {
		best := mention{at: at, end: at}
		for _, a := range slices.Concat(aliases, items) {
			if end := at + len(a.words); end > best.end && end <= len(words) && slices.EqualFunc(a.words, words[at:end], world.Alike) {
				best = mention{a.subject, at, end}
			}
		}
		if best.name == "" && len(words[at]) > 2 {
			var group string
			for _, a := range aliases {
				if !slices.ContainsFunc(a.words, func(w string) bool { return world.Alike(w, words[at]) }) || a.group == group {
					continue
				}
				if group != "" {
					best.name = ""
					break
				}
				group, best = a.group, mention{a.subject, at, at + 1}
			}
		}
		if best.name != "" {
			at = best.end - 1
			if !slices.ContainsFunc(found, func(m mention) bool { return m.name == best.name }) {
				found = append(found, best)
			}
		}
	}
	// In "a trader saw salt to the east", the trader is not the news.
	news := slices.DeleteFunc(slices.Clone(found), func(m mention) bool {
		return book.Creatures[m.name].Talks || book.Creatures[m.name].Trades
	})
	if len(news) > 0 {
		return news
	}
	return found
}

// Names reports whether text names an item or a tile, in the singular or the plural.
func Names(text, name string) bool {
	words, parts := world.Words(text), world.Words(name)
	for i := 0; len(parts) > 0 && i+len(parts) <= len(words); i++ {
		if slices.EqualFunc(parts, words[i:i+len(parts)], world.Alike) {
			return true
		}
	}
	return false
}
