package recall

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// is reports whether the subject is the whole of a name, in the singular or the plural.
func (q *query) is(name string) bool {
	if len(world.Words(name)) != strings.Count(q.subject, " ")+1 {
		return false
	}
	stem, ves := strings.CutSuffix(q.subject, "ves")
	return memory.Names(q.subject, name) || ves && memory.Names(stem+"f", name) || memory.Names(strings.TrimSuffix(q.subject, "es"), name)
}

// among returns the names that the subject is the whole of, or failing that those that it is a part of.
func (q *query) among(names []string) []string {
	if whole := filter(names, q.is); len(whole) > 0 {
		return whole
	}
	return filter(names, func(name string) bool { return memory.Names(name, q.subject) })
}

// restoring lists the items that restore the stat that the subject names, so that "food" means whatever can be eaten.
func (q *query) restoring() []string {
	return filter(q.Book.ItemNames, func(item string) bool { return slices.ContainsFunc(q.Book.Items[item].Restores.Names(), q.is) })
}

// player returns the one that the subject names, or nil.
func (q *query) player() *memory.Player {
	for i, p := range q.Players {
		if strings.Join(world.Words(apostrophes.Replace(p.Name)), " ") == q.subject {
			return &q.Players[i]
		}
	}
	return nil
}

// stranger answers about somebody who has not been met. Only a capital letter tells such a name from any other word.
func (q *query) stranger() string {
	for _, word := range strings.FieldsFunc(q.text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		first, _ := utf8.DecodeRuneInString(word)
		if unicode.IsUpper(first) && word != strings.ToUpper(word) && strings.ToLower(word) == q.subject {
			return sentence("I have not met %s", word)
		}
	}
	return ""
}

func filter[T any](all []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(v T) bool { return !keep(v) })
}
