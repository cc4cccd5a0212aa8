package main

import (
	"slices"
	"strings"
	"unicode"
)

// any fills templates until one passes a test.
func (w writer) any(test func(draft) bool) draft {
	for {
		if d := w.fill(w.templates[w.dice.IntN(len(w.templates))]); len(d.stretches) > 0 && test(d) {
			return d
		}
	}
}

// compose takes one sentence, or joins a few short ones.
func (w writer) compose() draft {
	const shortText = 70
	if w.chance(0.66) {
		return w.any(func(draft) bool { return true })
	}
	short := func(d draft) bool { return d.isOrder() && len(d.text()) < shortText && len(d.orders) < 3 }
	step := func(d draft) bool { return d.bare && d.isOrder() && !d.onlyRules() && d.ends() }
	switch roll := w.dice.Float64(); {
	case roll < 0.12:
		return w.frame("reversed", true, w.any(step), w.any(step))
	case roll < 0.22:
		return w.frame("forward", false, w.any(step), w.any(step))
	case roll < 0.3:
		d := w.any(step)
		if w.chance(0.7) {
			d = w.frame("then", false, d, w.any(step))
		}
		rounds := w.frames["rounds"]
		sentence, meaning, _ := strings.Cut(w.pick(rounds), " => ")
		return w.splice(w.fill(template{sentence, meaning}), false, d)
	case roll < 0.4:
		return w.frame("aside", false, w.any(short))
	}
	d := w.any(short)
	for more := true; more; more = len(d.orders) < 5 && w.chance(0.3) {
		next := w.any(func(next draft) bool {
			return short(next) && (next.onlyRules() || d.ends() && (!next.has("repeat") || d.onlyRules()))
		})
		kind := "then"
		if d.onlyRules() || next.onlyRules() {
			kind = "beside"
		}
		d = w.frame(kind, false, d, next)
	}
	return d
}

// frame puts some drafts into a frame of a kind. If that is reversed, the one that is said last is done first.
func (w writer) frame(kind string, reversed bool, inner ...draft) draft {
	outer := w.fill(template{w.pick(w.frames[kind]), "none"})
	outer.orders = nil
	return w.splice(outer, reversed, inner...)
}

// splice puts a draft in the place of each @ in another, whose own orders come last.
func (w writer) splice(outer draft, reversed bool, inner ...draft) (d draft) {
	for _, s := range outer.stretches {
		if s.kind != "" {
			d.stretches = append(d.stretches, s)
			continue
		}
		for i, text := range strings.Split(s.text, "@") {
			if i > 0 {
				next, before := inner[0], strings.TrimSpace(d.text())
				next.trim(before != "" && !strings.HasSuffix(before, "."), len(inner) > 1 || text != "")
				d.stretches, inner = append(d.stretches, next.stretches...), inner[1:]
				d.orders = slices.Insert(d.orders, map[bool]int{false: len(d.orders)}[reversed], next.orders...)
			}
			d.stretches = append(d.stretches, &stretch{text: text})
		}
	}
	d.orders = append(d.orders, outer.orders...)
	return d
}

// trim takes off its first capital or its last stop.
func (d draft) trim(capital, stop bool) {
	if first := d.stretches[0]; capital && first.text != "" && !strings.HasPrefix(first.text, "I ") {
		first.text = strings.ToLower(first.text[:1]) + first.text[1:]
	}
	for _, last := range slices.Backward(d.stretches) {
		if stop && last.kind == "" {
			last.text = strings.TrimRight(last.text, ".!? ")
		}
		if last.text != "" {
			break
		}
	}
}

// vary adds courtesies, and the marks of hasty typing.
func (w writer) vary(d draft) draft {
	if d.bare && w.chance(0.2) {
		d = w.frame("request", false, d)
	}
	if w.chance(0.15) {
		d = w.frame("courtesy", false, d)
	}
	if w.chance(0.06) {
		name := w.pick(w.fillers["player"])
		d.stretches = slices.Insert(d.stretches, 0, &stretch{name, "self", name}, &stretch{text: w.choose("[,|,|:|] ")})
	}
	d.trim(false, w.chance(0.3))
	lower, bare, curt, careless := w.chance(0.25), w.chance(0.08), w.chance(0.06), w.chance(0.1)
	for i, s := range d.stretches {
		switch {
		case lower:
			s.text = strings.ToLower(s.text)
		case i == 0 && s.text != "" && s.text[0] < unicode.MaxASCII && w.chance(0.6):
			s.text = strings.ToUpper(s.text[:1]) + s.text[1:]
		}
		if bare && s.kind == "" {
			s.text = strings.NewReplacer(", ", " ", "'", "").Replace(s.text)
		}
		if curt && s.kind == "" {
			s.text = strings.NewReplacer(" the ", " ", " a ", " ").Replace(s.text)
		}
		if careless && s.kind != "n" && s.kind != "cell" && w.chance(0.3) {
			s.text = w.slip(s.text)
		}
	}
	return d
}

// slip leaves out, doubles or swaps a letter.
func (w writer) slip(text string) string {
	letters := []rune(text)
	if len(letters) < 4 {
		return text
	}
	i := 1 + w.dice.IntN(len(letters)-2)
	if !unicode.IsLower(letters[i]) || !unicode.IsLower(letters[i+1]) {
		return text
	}
	return string(letters[:i]) + w.pick([]string{string(letters[i+1]), string(letters[i:i+1]) + string(letters[i:i+2]), string(letters[i+1]) + string(letters[i])}) + string(letters[i+2:])
}
