package prompts

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/world"
)

// The ids of a choice prompt's questions.
const (
	ChoiceID   = "choice"
	DangerID   = "danger"
	SeverityID = "severity"
)

// Style is how a System-1 model is asked.
type Style struct {
	// Verdict puts the rules' judgement before each option's facts. Without it, no score reaches a word.
	Verdict bool
	// Neutral labels the options with letters, and leaves out the names of directions.
	Neutral bool
	// Rotations is brain.ChoicePrompt's.
	Rotations int
}

// setting is the data of the state and choice templates.
type setting struct {
	Stats                                map[string]world.Stat
	Load, Capacity, Near, Within, Fright int
	Foe, Killer, Twilight                string
	// Goal is true of a planner's question, and Steps of a choice between ways.
	Goal, Steps bool
}

// verdict is the data of the verdict template. Loss is how far the option scores below the best.
type verdict struct {
	Verb world.Verb
	Best bool
	Loss float64
}

// ChoicePrompt words a question for a System-1 model. A reflex also has the side questions.
func (s *Set) ChoicePrompt(style Style, reflex bool, at world.Situation, options []world.Option) brain.ChoicePrompt {
	data := setting{at.Stats, at.Load, at.Capacity, at.Near, at.Within, at.Fright, at.Foe, at.Killer, at.Twilight, !reflex, options[0].Verb == world.Dodge}
	prompt := brain.ChoicePrompt{
		State: s.lines("state", data), Rotations: style.Rotations, Lettered: style.Neutral,
		Choice: brain.Item{ID: ChoiceID, Type: brain.TypeChoice, Instructions: s.render("choice", data), Criteria: make([]brain.Criterion, len(options))},
	}
	top := options[0].Score
	for _, o := range options {
		top = max(top, o.Score)
	}
	for i, o := range options {
		var facts []string
		if style.Verdict {
			facts = s.lines("verdict", verdict{o.Verb, o.Score == top, top - o.Score})
		}
		label, directed := world.Line(o.ID(), 90), o.Verb == world.Flee || o.Verb == world.Explore
		if o.Verb == world.Dodge {
			label = o.Target
		}
		if style.Neutral {
			if directed {
				facts = append(facts, string(o.Verb))
			} else if o.Verb != world.Dodge {
				facts = append(facts, string(o.Verb)+" "+words(o.Target))
			}
			label = letters(i)
		}
		if slices.ContainsFunc(prompt.Choice.Criteria[:i], func(c brain.Criterion) bool { return c.Label == label }) {
			label += " " + letters(i)
		}
		prompt.Choice.Criteria[i] = brain.Criterion{Label: label, Text: strings.Join(append(facts, s.facts(Option{o.Goal, o.Facts})...), ", ")}
	}
	if reflex {
		prompt.Side = s.side()
	}
	return prompt
}

// letters names slot i as a spreadsheet names a column.
func letters(i int) string {
	if i < 26 {
		return string(rune('A' + i))
	}
	return letters(i/26-1) + letters(i%26)
}

func (s *Set) sideQuestions() []brain.Item {
	items := []brain.Item{{ID: DangerID, Type: brain.TypeYesNo}, {ID: SeverityID, Type: brain.TypeScore}}
	for i := range items {
		lines := s.lines(items[i].ID, nil)
		items[i].Instructions = lines[0]
		for _, line := range lines[1:] {
			items[i].Criteria = append(items[i].Criteria, brain.Criterion{Text: line})
		}
	}
	return items
}

// checkSide refuses a side question's template that writes the wrong number of lines.
func checkSide(name, text string) error {
	if want := map[string]int{DangerID: 3, SeverityID: 4}[name]; want > 0 && len(split(text)) != want {
		return fmt.Errorf("it must write %d lines, the question and then each answer, and it writes %d", want, len(split(text)))
	}
	return nil
}

// lines renders a template, and returns the lines that are not blank.
func (s *Set) lines(name string, data any) []string { return split(s.render(name, data)) }

func split(text string) (lines []string) {
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

func steps(n int) string {
	if n == 1 {
		return "1 step"
	}
	return strconv.Itoa(round(n)) + " steps"
}

// round keeps two figures of a number, which is all that a choice depends on.
func round(n int) int {
	unit := 1
	for n/unit >= 100 {
		unit *= 10
	}
	return (n + unit/2) / unit * unit
}

// Glance words a choice between ways for a language model, which reads the same facts and answers with an id.
func (s *Set) Glance(style Style, at world.Situation, options []world.Option) string {
	style.Neutral = false
	prompt := s.ChoicePrompt(style, true, at, options)
	for i, o := range options {
		prompt.Choice.Criteria[i].Label = o.ID()
	}
	return prompt.Text()
}
