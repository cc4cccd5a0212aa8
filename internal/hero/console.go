package hero

import (
	"cmp"
	"errors"
	"strings"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

const (
	// mostText is how many lines of a game's own text are kept for those who watch.
	mostText = 300
	// A language model is given fewTries at one question of a login, and mostTries in a run.
	fewTries, mostTries = 2, 24
)

// Console is the text of a game of rooms. It is immutable.
type Console struct {
	// Lines are the latest, of which the first has the number First.
	Lines []*world.TextLine
	First int
	// Outside is true during a login. Question is one of its that waits for the owner, and Secret is true if that is for a password.
	Outside  bool
	Question string
	Secret   bool
}

// console keeps a game's text, and sees its login through.
type console struct {
	Console
	// lobby is from the latest frame that has had one. asked is the number of the question that the model or the owner was last given.
	lobby world.Lobby
	asked int
	// tries counts a model's answers to each question.
	tries world.Bag
}

func (c *console) take(f world.Frame) {
	for _, line := range f.Text {
		c.Lines = append(c.Lines, &line) // A view's list ends before these, so it does not change.
	}
	dropped := max(len(c.Lines)-mostText, 0)
	c.Lines, c.First, c.Outside = c.Lines[dropped:], c.First+dropped, f.Lobby != nil
	c.lobby = *cmp.Or(f.Lobby, &world.Lobby{})
	if c.lobby.Question == "" {
		c.Question, c.asked = "", 0
	}
}

// LastLine is a question itself, without what leads up to it.
func LastLine(question string) string { return question[strings.LastIndex(question, "\n")+1:] }

// waitOutside takes in a frame from before the game. A question that the adapter cannot answer goes to a language model, and failing that to the owner.
func (h *Hero) waitOutside(in Tick) {
	c := &h.console
	h.turn.drop()
	if c.lobby.Question == "" || c.asked == c.lobby.Asked || h.advisor.thinking() {
		return
	}
	if c.tries == nil {
		c.tries = world.Bag{}
	}
	c.asked = c.lobby.Asked
	if line := LastLine(c.lobby.Question); h.slots.planner.Reads && in.Planner.User && !c.lobby.Secret && c.tries[line] < fewTries && c.tries.Total() < mostTries {
		c.tries[line]++
		options := []world.Option{{Goal: skill.TryOwn}}
		h.questions.ask(&asked{
			Question: h.cfg.Prompts.Login(h.cfg.Name, c.lobby.Question), options: options, decision: h.journal.draft(memory.SlotPlanner, options), login: c.asked,
		})
		return
	}
	h.askOwner()
}

func (h *Hero) askOwner() {
	c := &h.console
	c.Question, c.Secret = c.lobby.Question, c.lobby.Secret
	h.out.notice("the game asks %q, and %s does not know the answer; type it on the page if there is one, or give a --profile that has it", LastLine(c.Question), h.cfg.Name)
}

// answerLogin takes a model's answer to such a question, which is empty if it has none.
func (h *Hero) answerLogin(q *asked, command string, d memory.Decision) {
	c := &h.console
	d.Outcome = cmp.Or(d.Outcome, memory.Done)
	h.journal.file(d)
	switch {
	case !c.Outside || q.login != c.lobby.Asked || c.lobby.Question == "":
	case command == "":
		h.askOwner()
	default:
		h.out.Act = &world.Act{Do: world.DoTry, Command: command}
	}
}

// typeOutside passes on the owner's answer to one.
func (h *Hero) typeOutside(text string) error {
	if h.console.lobby.Question == "" {
		return errors.New("the hero is logging in, and the game is not waiting for an answer")
	}
	h.out.Act = &world.Act{Do: world.DoType, Command: text}
	return nil
}

// checkCommand refuses a typed line that cannot be sent.
func (h *Hero) checkCommand(act *world.Act) error {
	switch {
	case act == nil || act.Do != world.DoType:
		return nil
	case h.mem == nil || !h.mem.Book.Rooms:
		return errors.New("commands can be typed only in a MUD")
	case len([]rune(act.Command)) > world.MaxCommand || strings.ContainsAny(act.Command, "\r\n"):
		return errors.New("a command is one line of at most 200 characters")
	}
	return nil
}
