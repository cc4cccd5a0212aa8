package memory

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/errant/errant/internal/world"
)

const maxRumours = 24

// Rumour is a hint that something lies in some direction.
type Rumour struct {
	// Subject is a tile, a creature, or an item that no tile gives.
	Subject string      `json:"subject"`
	From    world.Place `json:"from"`
	// Way has -1, 0 or 1 on each axis. Far is zero if no distance was given.
	Way  world.Pos `json:"way"`
	Far  int       `json:"far,omitempty"`
	By   string    `json:"by"`
	Tick int       `json:"tick"`
	// Followed counts the ticks spent on it, so that a lie is given up.
	Followed int `json:"followed,omitempty"`
}

// Guess is the likeliest place.
func (r Rumour) Guess() world.Pos { return r.From.At.Add(stride(r.Way, cmp.Or(r.Far, 30))) }

// stride is the offset that lies far cells along way, as the crow flies.
func stride(way world.Pos, far int) world.Pos {
	if way.X != 0 && way.Y != 0 {
		far = far * 12 / 17
	}
	return world.Pos{X: way.X * far, Y: way.Y * far}
}

// Bearing reads words such as "20 steps north-east" or "5 east, 3 north" as an
// offset. A direction with no distance counts as usual cells.
func Bearing(text string, usual int) (offset world.Pos) {
	words, from := world.Words(text), 0
	for _, d := range directions(words) {
		far := usual
		for _, word := range words[from:d.at] {
			far = cmp.Or(number(word), far)
		}
		offset, from = offset.Add(stride(d.way, far)), d.at
	}
	return offset
}

// overhear turns each sentence that names a subject and a direction into a rumour.
func (hs Hearsay) overhear(e world.Event, speaker world.Pos) (found int) {
	m := hs.m
	text := world.Clip(e.Text, maxText)
	for sentence := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(".!;\n", r) }) {
		if i := strings.LastIndex(sentence, "?"); i >= 0 && len(directions(world.Words(sentence[:i]))) > 0 {
			sentence = sentence[i:] // A question about a direction tells nothing.
		}
		words := world.Words(sentence)
		ways := directions(words)
		if len(ways) == 0 {
			continue
		}
		named := mentions(m.Book, words)
		for i, subject := range named {
			way := slices.MinFunc(ways, func(a, b direction) int { return gap(a.at, subject.at) - gap(b.at, subject.at) })
			if len(ways) == len(named) {
				way = ways[i]
			}
			if denied(words, subject.at) || denied(words, way.at) {
				continue
			}
			r := Rumour{
				Subject: subject.name, From: world.Place{Area: m.You.Area, At: speaker}, Way: way.way,
				By: world.Line(e.Name, 40), Tick: m.Now,
			}
			if len(ways) == 1 {
				r.Far = distance(words)
			}
			m.Rumours = slices.DeleteFunc(m.Rumours, func(old Rumour) bool { return old.Subject == r.Subject && old.By == r.By })
			m.Rumours = keepLast(m.Rumours, r, maxRumours)
			found++
		}
	}
	return found
}

func gap(a, b int) int { return max(a-b, b-a) }

// denied reports whether one of the three words before word i negates it.
func denied(words []string, i int) bool {
	return slices.ContainsFunc(words[max(i-3, 0):i], func(w string) bool {
		return w == "no" || w == "not" || w == "never" || w == "t" // as in "isn't"
	})
}

type direction struct {
	at  int
	way world.Pos
}

func directions(words []string) (found []direction) {
	for i, word := range words {
		var way world.Pos
		for _, d := range [...]world.Dir{world.North, world.South, world.East, world.West} {
			if rest, ok := strings.CutPrefix(word, string(d)); ok {
				way, word = way.Add(d.Offset()), rest
			}
		}
		if way == (world.Pos{}) || !slices.Contains([]string{"", "ern", "ward", "wards", "erly"}, word) {
			continue
		}
		if n := len(found) - 1; n >= 0 && found[n].at == i-1 && found[n].way.X == 0 && way.Y == 0 {
			found[n].way.X = way.X
		} else {
			found = append(found, direction{i, way})
		}
	}
	return found
}

var tens = []string{"ten", "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety", "hundred"}

func number(word string) int {
	if n, err := strconv.Atoi(word); err == nil && n < 10_000 {
		return n
	}
	return 10 * (slices.Index(tens, word) + 1)
}

func distance(words []string) int {
	for i := 1; i < len(words); i++ {
		if slices.Contains([]string{"paces", "steps", "cells", "tiles", "squares", "strides"}, words[i]) {
			return number(words[i-1])
		}
	}
	return 0
}
