package hero

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/orders"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/recall"
	"github.com/errant/errant/internal/world"
)

// conversation takes in what the owner says, on the page or in the game, and passes on the hero's replies.
// Code has the first try at each line: as a question for the memories, and then as orders. A model gets only what is left:
// the planner if that can read, and otherwise the parser.
type conversation struct {
	cfg     *Config
	env     *skill.Env
	mission *mission
	voice   *voice
	slot    *Slot
	turn    *turn
	out     *Effects
	status  func() recall.Status

	// begun is false until the first frame, without which no name can be settled.
	begun bool
	// offer is nil unless the owner has been asked to choose, and has given no orders since.
	offer *offer
	// passedOn is the id of the last message that has been logged, and spoken if it is for a player.
	passedOn int64
}

// begin settles the mission on the first frame in a world. Giving the same one again does not restart it, and a wrong one replaces none that is in force.
func (c *conversation) begin() {
	c.begun = true
	given, kept := c.cfg.Mission, c.env.Mem.Mission
	if given != nil && (oneLine(*given) != kept.Text || kept.Status != memory.MissionWorking) {
		err := c.assign(*given, false)
		if err == nil {
			return
		} else if !c.mission.progress.InForce() {
			c.mission.set(memory.Mission{Text: oneLine(*given), Status: memory.MissionImpossible, Why: err.Error(), Revisions: maxRevisions})
			return
		}
		c.env.Mem.Report(memory.MessageTrouble, fmt.Sprintf("The new mission is refused: %v. The orders are still: %s", err, kept.Text))
	}
	if kept.Question != "" && kept.Status == memory.MissionWorking && c.parses() && c.assign(kept.Text, false) == nil {
		return // It has asked again, since an offer is not stored.
	}
	if kept.Orders == "" && kept.Text != "" {
		c.upgrade(kept)
	}
	switch inWords := c.mission.progress.InWords(); {
	case kept.Status != memory.MissionWorking:
	case inWords && !c.slot.Reads:
		c.out.notice("the mission %q waits for a planner that can read it", kept.Text)
	case given == nil:
		c.out.notice("carrying on with the mission %q", kept.Text)
	}
}

// upgrade finds the orders of a stored mission that has only its text, as those of format 1 do. Its progress stays.
func (c *conversation) upgrade(kept memory.Mission) {
	reader := c.reader("", c.env.Mem.You.At)
	reader.Wary = !orders.Formal(kept.Text)
	list, err := reader.Read(kept.Text)
	if err != nil && orders.Formal(kept.Text) {
		list, err = orders.Parse(strings.ToLower(kept.Text)) // It was accepted once, and each step is judged in its turn.
	}
	switch {
	case err == nil:
		kept.Orders = list.String()
		c.mission.progress.Set(kept)
	case kept.Status == memory.MissionWorking && kept.Question == "" && c.env.Mem.Request == nil:
		c.mission.putToModel("")
	}
}

// reader is for what a player has said, or the page if that is empty, with the hero at some cell.
func (c *conversation) reader(player string, at world.Pos) orders.Reader {
	if player == "" && len(c.cfg.Owners) == 1 {
		player = c.cfg.Owners[0]
	}
	return orders.Reader{Env: c.env, Self: c.cfg.Name, Speaker: player, Here: at, Quiet: c.cfg.Quiet}
}

// parses reports whether plain words go to the parser.
func (c *conversation) parses() bool { return !c.slot.Reads && c.cfg.Parser != nil }

// errPlainWords is for a text that a language model is to read.
var errPlainWords = errors.New("it is in plain words")

// obey takes a text as typed orders, or has the parser read it. If it returns an error, nothing has changed.
func (c *conversation) obey(text, player string) error {
	if oneLine(text) == "" || orders.Cancels(text) {
		c.cancel(player)
		return nil
	}
	reader := c.reader(player, c.env.Mem.You.At)
	reader.Wary = (c.slot.Reads || c.parses()) && !orders.Formal(text)
	err := c.follow(reader, text, memory.Mission{Owner: player})
	switch {
	case err == nil:
		return nil
	case orders.Formal(text) || errors.Is(err, orders.ErrConflict) || orders.CheckLength(text) != nil:
		return err
	case c.slot.Reads:
		return errPlainWords
	case c.parses() && errors.Is(err, errNoOrder):
		return err
	case c.parses():
		return c.interpret(text, player)
	}
	return fmt.Errorf("%w (without a language model, the hero cannot read a mission in plain words)", err)
}

// order is obey for a text that must be typed orders.
func (c *conversation) order(text, by string) error {
	if orders.Cancels(text) {
		c.cancel("")
		return nil
	}
	// If they fail, it is for whoever wrote them to write others, and not for the planner.
	return c.follow(c.reader("", c.env.Mem.You.At), text, memory.Mission{By: by, Revisions: maxRevisions})
}

var errNoOrder = errors.New("it holds no order")

// follow reads typed orders, and puts them in force as a mission of which all else is given.
func (c *conversation) follow(reader orders.Reader, text string, mission memory.Mission) error {
	list, err := reader.Read(text)
	if err != nil {
		return err
	} else if len(list) == 0 {
		return errNoOrder
	}
	mission.Text, mission.Orders = oneLine(text), list.String()
	c.mission.set(mission)
	return nil
}

func (c *conversation) cancel(player string) {
	had := c.env.Mem.Mission.Text != ""
	c.mission.set(memory.Mission{})
	if had || player != "" {
		c.env.Mem.Converse(memory.MessageReply, player, "I have no orders now, and go back to my own goals.")
	}
}

// assign takes a text that is known to be a mission.
func (c *conversation) assign(text string, unattended bool) error {
	err := c.obey(text, "")
	if doubt, asks := errors.AsType[unsure](err); asks {
		if now := c.env.Mem.Mission; now.Orders == "" || now.Status != memory.MissionWorking {
			c.mission.set(memory.Mission{Text: oneLine(text), Question: doubt.Error()})
		} else if unattended {
			return doubt
		}
		c.ask(doubt)
		return nil
	} else if !errors.Is(err, errPlainWords) {
		return err
	}
	c.mission.set(memory.Mission{Text: oneLine(text)})
	c.mission.putToModel("")
	return nil
}

// hear takes a line from the owner: a player in the game, or the page if that is empty. It reports whether that has given new orders.
// The error is for orders that are refused, as the conversation also says.
func (c *conversation) hear(text, player string) (ordered bool, err error) {
	m := c.env.Mem
	said := m.Converse(memory.MessageOwner, player, text)
	if answered, ordered := c.settle(text, player); answered {
		return ordered, nil
	}
	if reply, ok := recall.Answer(m, c.status(), text); ok {
		kind := memory.MessageReply
		if reply.Hearsay {
			kind = memory.MessageHearsay
		}
		m.Converse(kind, player, reply.Text)
		return false, nil
	}
	err = c.obey(text, player)
	doubt, asks := errors.AsType[unsure](err)
	switch {
	case err == nil:
		return true, nil
	case errors.Is(err, errPlainWords):
		c.request(said)
		return false, nil
	case asks:
		c.ask(doubt)
		return false, nil
	case recall.IsQuestion(text):
		m.Converse(memory.MessageReply, player, "I need a language model for that question. Without one, ask about my bag, my place, my progress, or where something is.")
		return false, nil
	}
	m.Converse(memory.MessageTrouble, player, "My orders have not changed: "+err.Error())
	return false, err
}

// request keeps a line for a language model. If it has yet to read an earlier wish, it gets both.
func (c *conversation) request(said memory.Message) {
	m := c.env.Mem
	r := memory.Request{ID: said.ID, Text: said.Text, Player: said.Player, At: m.You.Place(), Since: m.Now}
	if earlier := m.Request; earlier != nil && !isQuestion(earlier) {
		r.Text, r.Mission = oneLine(earlier.Text+" "+said.Text), earlier.Mission
	} else if m.Mission.Question != "" && !recall.IsQuestion(said.Text) {
		r.Mission = true
	}
	m.Request = &r
}

// isQuestion reports whether a request asks for nothing but an answer.
func isQuestion(r *memory.Request) bool { return !r.Mission && recall.IsQuestion(r.Text) }

// orderIn returns what follows the hero's name, if a speech is an owner's and begins with that, or all of a private one. The speaker is
// whoever the server names. A creature that shares an owner's name is no owner.
func (c *conversation) orderIn(e world.Event) (text string, ok bool) {
	from := c.env.Mem.Sighting(e.From)
	// A game of rooms spells every name with a capital, and lets no two differ by that alone.
	owns := func(owner string) bool {
		return owner == e.Name || c.env.Mem.Book.Rooms && strings.EqualFold(owner, e.Name)
	}
	if !slices.ContainsFunc(c.cfg.Owners, owns) || from != nil && from.Kind != world.KindHero {
		return "", false
	}
	text, name := strings.TrimLeft(e.Text, " @"), c.cfg.Name
	if len(text) < len(name) || !strings.EqualFold(text[:len(name)], name) {
		return text, e.Private && text != ""
	}
	if next, _ := utf8.DecodeRuneInString(text[len(name):]); !unicode.IsSpace(next) && !strings.ContainsRune(",:;!", next) {
		return text, e.Private
	}
	text = strings.TrimLeft(text[len(name):], " \t,:;!")
	return text, oneLine(text) != ""
}

// passOn logs the hero's new messages, and has those that are for a player spoken.
func (c *conversation) passOn() {
	m := c.env.Mem
	for _, said := range m.Conversation {
		if said.ID <= c.passedOn {
			continue
		}
		c.passedOn = said.ID
		switch news, isNews := strings.CutPrefix(said.Text, aboutMission); {
		case said.Kind == memory.MessageOwner:
			c.out.notice("tick %d: %s says: %s", m.Now, cmp.Or(said.Player, "the owner"), said.Text)
			continue
		case isNews:
			c.out.notice("tick %d: the mission %s", m.Now, news)
		default:
			c.out.notice("tick %d: %s says: %s", m.Now, c.cfg.Name, said.Text)
		}
		if said.Player != "" {
			c.voice.report(said)
		}
	}
}
