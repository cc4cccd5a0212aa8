package hero

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/orders"
	"github.com/errant/errant/internal/planner/skill"
)

const (
	// maxTries is how many of a model's answers to one request may be refused, before the hero gives that up.
	maxTries = 3
	// maxGarbled is how many may be unreadable, before the model is asked only for a goal. A very small one can write orders without end.
	maxGarbled = 2
)

// requests acts on what a language model makes of the owner's plain words.
type requests struct {
	mem          *memory.Memory
	mission      *mission
	conversation *conversation

	// excused is the id of the request for whose delay the owner has had an excuse.
	excused int64
}

// answer settles the request that is waiting. It reports whether the answer's action and "then" are to be followed,
// which is so only for a mission that the model takes on without writing orders.
func (rs *requests) answer(r brain.Result) (inWords bool, refused error) {
	m, asked := rs.mem, *rs.mem.Request
	m.Request = nil
	reply := cmp.Or(r.Reply, r.Say)
	switch carriesOn := r.Action == skill.CarryOn.ID(); {
	case isQuestion(&asked):
		m.Converse(memory.MessageHearsay, asked.Player, cmp.Or(reply, r.Thoughts, "I do not know."))
	case len(r.Orders) > 0:
		return false, rs.takeOrders(asked, r)
	case r.Mission == memory.MissionImpossible || asked.Refused != "" && rs.mission.progress.IsList() && asked.Mission && r.Mission != brain.Unclear:
		rs.decline(asked, cmp.Or(r.Reply, asked.Refused, r.Thoughts, "the model gave no reason"))
	case r.Mission == brain.Unclear || carriesOn && strings.HasSuffix(reply, "?"):
		question := cmp.Or(reply, `I found no order in that. Say it in other words, or type orders such as "get:ITEM 4".`)
		m.Converse(memory.MessageReply, asked.Player, question)
		if asked.Mission {
			m.Mission.Question = question
		}
	case asked.Mission:
		m.Mission.Question = ""
		if r.Reply != "" {
			m.Converse(memory.MessageReply, asked.Player, r.Reply)
		}
		return true, nil
	case carriesOn || r.Reply != "":
		m.Converse(memory.MessageReply, asked.Player, cmp.Or(reply, "I found nothing to do in that, and carry on."))
	default:
		rs.mission.set(memory.Mission{Text: asked.Text, Owner: asked.Player})
		m.Report(memory.MessageReply, "I will work on that, beginning with "+r.Action+".")
		return true, nil
	}
	return false, nil
}

// wholeWish is a request's text, after that of the mission if the owner is answering a question about that.
func wholeWish(mission memory.Mission, r memory.Request) string {
	if r.Mission && mission.Question != "" && r.Text != mission.Text {
		return oneLine(mission.Text + " " + r.Text)
	}
	return r.Text
}

// takeOrders puts a model's orders in force, or sends them back to it with the reason.
func (rs *requests) takeOrders(asked memory.Request, r brain.Result) error {
	m, drafts := rs.mem, make([]string, len(r.Orders))
	for i, o := range r.Orders {
		drafts[i] = orders.Draft(o).String()
	}
	written := strings.Join(drafts, ", ")
	if orders.Cancels(written) {
		rs.conversation.cancel(asked.Player)
		return nil
	}
	reader, wish := rs.conversation.reader(asked.Player, asked.At.At), wholeWish(m.Mission, asked)
	if r.Brief {
		written = reader.Amend(written, wish)
	}
	parsed, _ := orders.Parse(written)
	list, err := reader.Read(written)
	if err == nil {
		list, err = reader.Read(list.WithAmounts(m.Book, asked.Text))
	}
	if err == nil && len(list) == 0 {
		err = errors.New("they hold no order")
	}
	if err == nil && asked.Refused == "" {
		err = list.Neglects(m.Book, wish) // Only once, since the owner may have meant it so.
	}
	if err == nil && asked.Refused == "" && r.Brief {
		err = reader.Overlooks(list, wish)
	}
	if err != nil {
		if r.Brief && (asked.Tries > 0 || errors.Is(err, orders.ErrConflict) && slices.ContainsFunc(parsed, orders.Order.IsRule)) {
			asked.Tries = maxTries // A small model would mend a conflict by dropping the owner's rule.
		}
		rs.sendBack(asked, written, err)
		return err
	}
	next := memory.Mission{Text: wish, Orders: list.String(), By: r.Kind, Owner: asked.Player}
	if asked.Mission {
		next.Revisions = m.Mission.Revisions
	}
	if r.Brief {
		next.Revisions = maxRevisions // It only rewords the wish, and knows no other way.
	}
	if r.Reply != "" {
		m.Converse(memory.MessageReply, asked.Player, r.Reply)
	}
	rs.mission.set(next)
	return nil
}

func (rs *requests) sendBack(asked memory.Request, written string, why error) {
	asked.Tries++
	if asked.Tries >= maxTries {
		rs.decline(asked, why.Error())
		return
	}
	asked.Refused = oneLine(why.Error() + ". The orders were: " + written)
	rs.mem.Request = &asked
	rs.mem.Converse(memory.MessageTrouble, "", "I am asking the model again, since its orders would not do: "+asked.Refused)
}

// decline says that a request cannot be done. Unless it is the mission, the orders in force stay.
func (rs *requests) decline(asked memory.Request, why string) {
	if asked.Mission {
		rs.mission.giveUp(why)
	} else {
		rs.mem.Converse(memory.MessageTrouble, asked.Player, "I cannot do that, and my orders have not changed: "+why)
	}
}

// garbled notes that an answer to a request could not be read.
func (rs *requests) garbled(asked *memory.Request) {
	if asked == rs.mem.Request {
		again := *asked
		again.Garbled++
		rs.mem.Request = &again
	}
}

// excuse tells the owner, once for each request, that the model has not answered it.
func (rs *requests) excuse() {
	if asked := rs.mem.Request; asked != nil && asked.ID != rs.excused {
		rs.excused = asked.ID
		rs.mem.Converse(memory.MessageTrouble, asked.Player, "The model has not answered yet, and I will ask again. Typed orders work without it.")
	}
}
