package digest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// mostLines is how many of its latest entries a section shows.
const mostLines = 8

// Section is one heading of a digest, with its lines.
type Section struct {
	Title string `json:"title"`
	Lines []Line `json:"lines"`
}

// Line is one sentence. Time is nil if it is of no one moment, and Bad is true of trouble.
type Line struct {
	Time *time.Time `json:"time,omitempty"`
	Text string     `json:"text"`
	Bad  bool       `json:"bad,omitempty"`
}

func (d *Digest) headline() string {
	ended := map[string]int{}
	for _, e := range d.Orders {
		ended[e.Status] += e.Count
	}
	games := 0
	for _, e := range d.Games {
		games += e.Count
	}
	var parts []string
	for _, part := range []struct {
		n           int
		noun, after string
	}{
		{ended[memory.MissionDone], "mission", " done"}, {ended[memory.MissionImpossible], "mission", " failed"}, {games, "game", " ended"}, {d.Deaths, "death", ""},
		{len(d.Milestones), "milestone", ""}, {len(d.Speakers), "speaker", ""}, {d.Calls, "model call", ""},
	} {
		if part.n > 0 {
			parts = append(parts, counted(part.n, part.noun)+part.after)
		}
	}
	return cmp.Or(strings.Join(parts, ", "), "Nothing stands out") + "."
}

// words leaves out the sections that would be empty.
func (d *Digest) words() []Section {
	return slices.DeleteFunc([]Section{
		{"Orders", d.orderLines()},
		{"Games", latest(d.Games, func(e Entry) Line { return e.line(cmp.Or(e.Text, "The game ended."), false) })},
		{"Deaths", d.deathLines()},
		{"Stuck", latest(d.Stuck, func(e Entry) Line { return e.line(e.Text, true) })},
		{"Gains", d.gainLines()},
		{"Still short of", d.shortageLines()},
		{"Spoken to by", latest(d.Speakers, func(s Speaker) Line { return s.line(fmt.Sprintf("%s: “%s”", s.Name, s.Text), false) })},
		{"Play", d.playLines()},
	}, func(s Section) bool { return len(s.Lines) == 0 })
}

func (e Entry) line(text string, bad bool) Line {
	if e.Count > 1 {
		text += fmt.Sprintf(" (%d times)", e.Count)
	}
	return Line{e.Time, text, bad}
}

// latest words the last few entries, and counts the others.
func latest[T any](entries []T, word func(T) Line) (lines []Line) {
	if earlier := len(entries) - mostLines; earlier > 0 {
		lines, entries = []Line{{Text: fmt.Sprintf("%d earlier, and then:", earlier)}}, entries[earlier:]
	}
	for _, e := range entries {
		lines = append(lines, word(e))
	}
	return lines
}

func (d *Digest) orderLines() []Line {
	lines := latest(d.Orders, func(e Ending) Line { return e.line(e.Text, e.Status != memory.MissionDone) })
	if d.InForce != "" {
		lines = append(lines, Line{Text: "In force now: " + world.Clip(d.InForce, world.MaxSay)})
	}
	return lines
}

func (d *Digest) deathLines() []Line {
	if d.Deaths <= 0 {
		return nil
	}
	told := latest(d.Died, func(e Entry) Line { return e.line(cmp.Or(e.Text, "It died."), true) })
	return append([]Line{{Text: counted(d.Deaths, "death") + ".", Bad: true}}, told...)
}

func (d *Digest) gainLines() (lines []Line) {
	add := func(label, list string) {
		if list != "" {
			lines = append(lines, Line{Text: label + ": " + list + "."})
		}
	}
	var milestones, changes []string
	for _, m := range d.Milestones {
		milestones = append(milestones, strings.TrimSuffix(m.Text, "."))
	}
	if d.Score != 0 {
		changes = append(changes, fmt.Sprintf("score %+d", d.Score))
	}
	if d.Money != 0 {
		changes = append(changes, fmt.Sprintf("money %+d", d.Money))
	}
	add(counted(len(milestones), "milestone"), listed(milestones))
	add("Built", listedBag(d.Built))
	add("Has more", listedBag(d.Gained))
	add("Has less", listedBag(d.Spent))
	add("Change", listed(changes))
	return lines
}

// shortageLines has a line for each item, since one that is missing holds up many things.
func (d *Digest) shortageLines() []Line {
	most, uses := world.Bag{}, map[string][]string{}
	for _, s := range d.Shortages {
		most[s.Item] = max(most[s.Item], s.Count)
		if !slices.Contains(uses[s.Item], s.For) {
			uses[s.Item] = append(uses[s.Item], s.For)
		}
	}
	var lines []Line
	for i, item := range most.Names() {
		if i == mostLines {
			return append(lines, Line{Text: fmt.Sprintf("And %s.", counted(len(most)-i, "other item"))})
		}
		lines = append(lines, Line{Text: fmt.Sprintf("%d %s, for %s.", most[item], world.Spaced(item), listed(uses[item]))})
	}
	return lines
}

func (d *Digest) playLines() []Line {
	var lines []Line
	if d.Undated {
		lines = append(lines, Line{Text: "This includes play whose times were not kept. Some of it may be older, and its calls may not be counted."})
	}
	played := counted(d.Ticks, "tick")
	switch {
	case d.Ticks == 0 && d.Undated:
		return lines
	case d.Ticks == 0:
		return []Line{{Text: "It has not played."}}
	case d.Calls == 0:
		return append(lines, Line{Text: played + ", with no calls to a model."})
	}
	text := fmt.Sprintf("%s, with %s to models and %s", played, counted(d.Calls, "call"), counted(d.TokensIn+d.TokensOut, "token"))
	if d.Cost > 0 {
		text += fmt.Sprintf(", which cost $%.4f at paid prices", d.Cost)
	}
	return append(lines, Line{Text: text + "."})
}

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func listed(items []string) string {
	const most = 24
	if len(items) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:most], ", "), len(items)-most)
	}
	return strings.Join(items, ", ")
}

func listedBag(bag world.Bag) string {
	var items []string
	for _, item := range bag.Names() {
		items = append(items, fmt.Sprintf("%d %s", bag[item], world.Spaced(item)))
	}
	return listed(items)
}
