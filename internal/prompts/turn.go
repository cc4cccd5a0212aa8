package prompts

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

const (
	// The bare ids of the options may take idPercent of a turn. WordedPercent is kept back from the lesser sections to describe them.
	idPercent, wordedPercent = 44, 24
	// leastVital is the fewest tokens that a vital section is shortened to.
	leastVital = 60
	// firstMissionLimit is where a mission template of the first release cuts the mission.
	firstMissionLimit = 400
)

// lengths are how many entries each list of a scene may have, from the tersest wording of a section to the fullest.
var lengths = [...]int{4, 8, 24}

// A rank says what becomes of a section that does not fit.
type rank int

const (
	whole  rank = iota // it is sent all the same, even past the budget
	vital              // it is shortened
	major              // it is dropped
	lesser             // it is dropped, and also to leave room for describing the options
)

// sections are a turn's templates, in order of importance.
var sections = []struct {
	name string
	rank rank
}{
	{"mission", whole}, {"request", whole},
	{"self", vital}, {"failure", vital}, {"stuck", vital}, {"orders", vital},
	{"heard", major}, {"place", major}, {"room", major},
	{"worn", lesser}, {"notes", lesser}, {"recap", lesser}, {"outcomes", lesser}, {"shortages", lesser}, {"sight", lesser},
	{"ground", lesser}, {"players", lesser}, {"property", lesser}, {"sources", lesser}, {"events", lesser}, {"needs", lesser}, {"rumours", lesser},
	{"landmarks", lesser}, {"creatures", lesser},
}

// Affordable is how many of the options, taken in order, have room for their ids in a turn of some tokens.
func Affordable(options []world.Option, budget int) int {
	tokens := 0
	for i, o := range options {
		tokens += brain.Tokens(o.ID()) + 1
		if tokens > budget*idPercent/100 {
			return max(i, 1)
		}
	}
	return len(options)
}

// Turn is a scene that is being worded. It keeps what it has worded, so that fitting it to a second budget is cheap.
type Turn struct {
	set    *Set
	scenes [len(lengths)]Scene
	// parts are by section and length, and nil until they are needed.
	parts [][len(lengths)]*part
	// ids and described are by option.
	ids, described []part
}

// part is some text, and the tokens that it takes with whatever parts it from its neighbour.
type part struct {
	text string
	cost int
}

func partOf(text string) part {
	if text == "" {
		return part{}
	}
	return part{text, brain.Tokens(text) + 1}
}

// Turn begins to word a scene.
func (s *Set) Turn(scene Scene) *Turn {
	t := &Turn{set: s, parts: make([][len(lengths)]*part, len(sections))}
	for i, n := range lengths {
		t.scenes[i] = scene.cut(n)
	}
	for _, o := range scene.Options {
		described := s.Describe(o)
		if described != "" {
			described = " - " + described
		}
		t.ids, t.described = append(t.ids, partOf(world.Line(o.ID(), 90))), append(t.described, part{described, brain.Tokens(described)})
	}
	return t
}

// Describe words one option, without its id.
func (s *Set) Describe(o Option) string { return strings.Join(s.facts(o), ", ") }

func (s *Set) facts(o Option) []string {
	if o.Lane != nil {
		return s.lines("step", o.Lane)
	}
	if s.own["option"] != nil {
		return s.lines("option", o)
	}
	return s.lines("option", flatten(o))
}

// flatOption is what the built-in option template reads of an Option. A template looks up the
// fields of an embedded struct by a slow search, which would take a third of the time to word a turn.
type flatOption struct {
	Verb                                                                                  world.Verb
	Target, What, Way, Foe, Milestone, MilestoneText, Urgent, Unfound, Rumour, Room, Need string
	Steps, Foes, Ticks, Needed, Harm, Gap, Price, Supply                                  int
	Mission, Fresh, Own, Lethal, Outmatched, Escaping, Narrow, Exposed                    bool
	Pay, Gain                                                                             world.Bag
	Map                                                                                   *world.Map
}

func flatten(o Option) *flatOption {
	return &flatOption{
		Verb: o.Verb, Target: o.Target, What: o.What, Way: o.Way, Foe: o.Foe, Milestone: o.Milestone, MilestoneText: o.MilestoneText,
		Urgent: o.Urgent, Unfound: o.Unfound, Rumour: o.Rumour, Room: o.Room,
		Steps: o.Steps, Foes: o.Foes, Ticks: o.Ticks, Needed: o.Needed, Harm: o.Harm, Gap: o.Gap, Price: o.Price,
		Mission: o.Mission, Fresh: o.Fresh, Own: o.Own, Lethal: o.Lethal, Pay: o.Pay, Gain: o.Gain, Map: o.Map,
		Need: o.Need, Supply: o.Supply, Outmatched: o.Outmatched, Escaping: o.Escaping, Narrow: o.Narrow, Exposed: o.Exposed,
	}
}

// section words a section with lists of one of the lengths.
func (t *Turn) section(i, length int) part {
	if t.parts[i][length] == nil {
		name, scene := sections[i].name, &t.scenes[length]
		text := t.set.render(name, scene)
		if name == "mission" && cutsMission(text, scene.Mission) {
			text, _ = execute(t.set.builtIn[name], scene)
		}
		t.parts[i][length] = new(partOf(text))
	}
	return *t.parts[i][length]
}

// cutsMission reports whether a user's template has cut short a mission that is longer than it was written for.
func cutsMission(text string, m memory.Mission) bool {
	return utf8.RuneCountInString(m.Text) > firstMissionLimit && strings.Contains(text, world.Line(m.Text, firstMissionLimit))
}

// Fit words the turn within a budget of tokens, by [brain.Tokens], which only a very long mission makes it pass.
// The text follows earlier turns, and the opening has a recap, to open a chain.
//
// Every option keeps its id. If not all else fits, each section is first given its tersest wording, or dropped.
// What is left goes to describing the options, and then to longer lists.
func (t *Turn) Fit(budget int) (text, opening string) {
	const heading = "Options:"
	left := budget - partOf(heading).cost - cost(t.ids)
	kept := make([]part, len(sections))
	for i := range sections {
		kept[i] = t.section(i, len(lengths)-1)
	}
	tight := cost(kept)+cost(t.described) > left
	if tight {
		kept = t.tersest(left, min(cost(t.described), budget*wordedPercent/100))
	}
	options, left := t.options(left - cost(kept))
	if tight {
		t.lengthen(kept, left)
	}
	join := func(without string) string {
		var lines []string
		for i, p := range kept {
			if p.text != "" && sections[i].name != without {
				lines = append(lines, p.text)
			}
		}
		if len(options) > 0 {
			lines = append(append(lines, heading), options...)
		}
		return strings.Join(lines, "\n")
	}
	return join("recap"), join("")
}

func cost(parts []part) (tokens int) {
	for _, p := range parts {
		tokens += p.cost
	}
	return tokens
}

// tersest gives each section its shortest lists, and leaves empty those for which there is no room.
func (t *Turn) tersest(left, forOptions int) []part {
	kept, forVital := make([]part, len(sections)), 0
	for i, s := range sections {
		if s.rank == vital {
			forVital += min(t.section(i, 0).cost, leastVital)
		}
	}
	for i, s := range sections {
		p := t.section(i, 0)
		switch {
		case s.rank == vital:
			forVital -= min(p.cost, leastVital)
			p = partOf(Shorten(p.text, max(left-forVital, leastVital)-1))
		case s.rank == major && p.cost > left, s.rank == lesser && p.cost > left-forOptions:
			continue
		}
		kept[i], left = p, left-p.cost
	}
	return kept
}

// options gives a line to each, and describes as many as fit. It also returns the tokens that are then left.
func (t *Turn) options(left int) ([]string, int) {
	options := t.scenes[0].Options
	lines, order := make([]string, len(options)), make([]int, len(options))
	for i := range options {
		lines[i], order[i] = t.ids[i].text, i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(obscurity(options[a]), obscurity(options[b])) })
	for _, i := range order {
		if d := t.described[i]; d.cost <= left {
			lines[i], left = lines[i]+d.text, left-d.cost
		}
	}
	return lines, left
}

// lengthen spends what is left on the sections that were kept. Each has a turn at one length before any has the next.
func (t *Turn) lengthen(kept []part, left int) {
	for length := 1; length < len(lengths); length++ {
		for i, p := range kept {
			if p.text == "" || left <= 0 {
				continue
			}
			if longer := t.section(i, length); longer.cost-p.cost <= left {
				kept[i], left = longer, left-(longer.cost-p.cost)
			}
		}
	}
}

// Shorten cuts text to at most some tokens.
func Shorten(text string, tokens int) string {
	for brain.Tokens(text) > tokens && len(text) > 8 {
		text = world.Clip(text, len([]rune(text))*7/8)
	}
	return text
}

// obscurity ranks the options whose ids say least, or that matter most, first.
func obscurity(o Option) int {
	switch {
	case o.Mission, o.Verb == world.Trade, o.Verb == world.Loot, o.Verb == world.Talk:
		return 0
	case o.Verb == world.Gather:
		return 1
	case o.Milestone != "":
		return 2
	}
	return 3
}
