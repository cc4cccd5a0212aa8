// Package profile holds what is particular to a MUD, as data: the patterns of its messages, its commands, the words
// for its things, and the answers to its login.
//
// [Default] knows the common families. A user's file adds to that, and [Parse] reads one.
package profile

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/errant/errant/internal/world"
)

// Profile is immutable.
type Profile struct {
	patterns map[Message][]Pattern
	commands map[Command][]string
	words    map[Class][]string
	slots    map[string][]string
	// Login lists the questions that may come before the game, in the order in which they are tried.
	Login []Question
}

// Pattern is one regular expression of a profile. Own is true if it is from the user's file.
type Pattern struct {
	*regexp.Regexp
	Own bool
}

// Source is the expression as it was written.
func (p Pattern) Source() string { return strings.TrimPrefix(p.String(), anyCase) }

// Question is something that a server asks before the game. Each time that it comes again it gets the next of its Answers.
type Question struct {
	Ask Pattern
	// Answers may hold {name} and {password}. One that a menu lists is given as that menu's key.
	Answers []string
	// Once means that it is matched against all that has been said since the last answer, and is answered one time.
	Once bool
}

// Groups are the named parts of a match.
type Groups map[string]string

// Match tries a line against the patterns for a message, the user's first.
func (p *Profile) Match(m Message, line string) (Groups, bool) {
	for _, pattern := range p.patterns[m] {
		if !pattern.MatchString(line) {
			continue
		}
		groups := Groups{}
		for i, text := range pattern.FindStringSubmatch(line) {
			if name := pattern.SubexpNames()[i]; name != "" {
				groups[name] = cmp.Or(groups[name], strings.TrimSpace(text))
			}
		}
		return groups, true
	}
	return nil, false
}

// Is reports whether a line is such a message.
func (p *Profile) Is(m Message, line string) bool {
	return slices.ContainsFunc(p.patterns[m], func(pattern Pattern) bool { return pattern.MatchString(line) })
}

// Own lists the patterns of the user's file, by the message that each is for. Those of the login are under "login".
func (p *Profile) Own() map[string][]Pattern {
	own := map[string][]Pattern{}
	for m, patterns := range p.patterns {
		for _, pattern := range patterns {
			if pattern.Own {
				own[string(m)] = append(own[string(m)], pattern)
			}
		}
	}
	for _, q := range p.Login {
		if q.Ask.Own {
			own["login"] = append(own["login"], q.Ask)
		}
	}
	return own
}

// Commands lists the ways to do something, to be tried in turn. Args are pairs of a placeholder's name and its text.
func (p *Profile) Commands(c Command, args ...string) []string {
	pairs := slices.Clone(args)
	for i := 0; i < len(pairs); i += 2 {
		pairs[i] = "{" + pairs[i] + "}"
	}
	commands := slices.Clone(p.commands[c])
	for i := range commands {
		commands[i] = strings.NewReplacer(pairs...).Replace(commands[i])
	}
	return commands
}

// Words lists those of a class.
func (p *Profile) Words(c Class) []string { return p.words[c] }

// Has reports whether a word in lower case is of a class, in the singular or the plural.
func (p *Profile) Has(c Class, word string) bool { return among(p.words[c], word) }

// Mentions reports whether a text has a word of a class.
func (p *Profile) Mentions(c Class, text string) bool {
	return slices.ContainsFunc(world.Words(text), func(word string) bool { return p.Has(c, word) })
}

// Slot is where something is worn, by its noun or by a word for the place. It is empty if the word is not known.
func (p *Profile) Slot(word string) string {
	for _, slot := range world.Sorted(p.slots) {
		if word == slot || among(p.slots[slot], word) {
			return slot
		}
	}
	return ""
}

func among(words []string, word string) bool {
	return slices.ContainsFunc(words, func(w string) bool { return world.Alike(w, word) })
}
