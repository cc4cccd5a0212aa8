package hero

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/errant/errant/internal/interpret"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/orders"
	"github.com/errant/errant/internal/recall"
	"github.com/errant/errant/internal/world"
)

const offerTicks = 1000

// offer is some readings of the owner's words, between which the hero has asked the owner to choose.
type offer struct {
	text, player string
	readings     []interpret.Reading
	// made is its tick. It can be answered for offerTicks, or for as long as the hero has no other mission.
	made int
}

// unsure is the error for words that the hero must ask about.
type unsure struct{ offer }

func (u unsure) Error() string {
	if len(u.readings) == 1 {
		return fmt.Sprintf("I am not sure that I understand. Do you mean %s? Say yes, or put it another way.", wordingOf(u.readings[0]))
	}
	var each []string
	for i, r := range u.readings {
		each = append(each, fmt.Sprintf("(%d) %s", i+1, wordingOf(r)))
	}
	return fmt.Sprintf("I am not sure that I understand. Do you mean %s? Give the number, or put it another way.", strings.Join(each, " or "))
}

func wordingOf(r interpret.Reading) string {
	if r.Cancel {
		return orders.Cancel
	}
	return r.Orders.String()
}

// interpret has the small model read some plain words.
func (c *conversation) interpret(text, player string) error {
	if recall.IsQuestion(text) {
		return errors.New("it is a question, and no order")
	}
	reader := c.reader(player, c.env.Mem.You.At)
	typed, _ := reader.Read(text) // This is what code makes of them by guessing at names, and may be empty.
	readings, certain := interpret.Interpreter{Reader: reader, Parser: c.cfg.Parser, TickMS: c.turn.tickMS}.Read(text)
	best := readings[0]
	switch {
	case c.prefers(typed, best, certain):
		c.mission.set(memory.Mission{Text: oneLine(text), Orders: typed.String(), Owner: player})
	case errors.Is(best.Err, interpret.ErrNoOrder), errors.Is(best.Err, interpret.ErrUnclear):
		return fmt.Errorf("%w; say what to do, to what and where, or give orders such as \"get:ITEM 4\"", best.Err)
	case best.Err != nil:
		return best.Err
	case !certain:
		return unsure{offer{oneLine(text), player, readings, c.env.Mem.Now}}
	default:
		c.adopt(best, oneLine(text), player)
	}
	return nil
}

// prefers reports whether code's guess at some typed orders is to stand, beside a model's best reading of them.
func (c *conversation) prefers(typed orders.List, best interpret.Reading, certain bool) bool {
	if len(typed) == 0 || slices.ContainsFunc(world.Words(typed.String()), orders.IsPronoun) {
		return false
	}
	// Where names are learned in play, one that the hero does not know may well be right.
	learns := c.env.Mem.Book.Traits.Exits && !c.env.Mem.Book.Traits.Crafting
	sameVerbs := slices.EqualFunc(typed, best.Orders, func(a, b orders.Order) bool { return a.Verb == b.Verb })
	// A name of several words may have swallowed a whole clause.
	plain := !strings.Contains(typed.String(), "_")
	return typed.String() == best.Orders.String() || learns && (sameVerbs || plain) || plain && (!certain || best.Err != nil)
}

func (c *conversation) adopt(r interpret.Reading, text, player string) {
	if r.Cancel {
		c.cancel(player)
		return
	}
	c.out.notice("the %s model has read the mission %q", c.cfg.Parser.Kind(), text)
	c.mission.set(memory.Mission{Text: text, Orders: r.Orders.String(), By: c.cfg.Parser.Kind(), Owner: player})
}

// ask puts an offer to the owner.
func (c *conversation) ask(u unsure) {
	c.offer = &u.offer
	c.env.Mem.Converse(memory.MessageReply, u.player, u.Error())
}

// firstYes is where the words for yes begin, among those for the first reading.
const firstYes = 4

// The words for each of an offer's readings, and for none of them.
var (
	picks   = [][]string{{"1", "one", "first", "former", "yes", "y", "yeah", "yep", "ok", "okay", "right", "correct", "sure"}, {"2", "two", "second", "latter"}, {"3", "three", "third"}}
	noes    = []string{"no", "n", "nope", "neither", "none"}
	padding = []string{"the", "number", "option", "please", "that", "thats", "s", "is", "it", "of", "them", "those", "thanks", "i", "mean", "meant"}
)

// settle takes a line for the answer to the offer, if there is one and the line can be that.
func (c *conversation) settle(text, player string) (answered, ordered bool) {
	o := c.offer
	words := slices.DeleteFunc(world.Words(text), func(word string) bool { return slices.Contains(padding, word) })
	if len(words) == 2 && words[1] == "one" {
		words = words[:1]
	}
	if o == nil || len(words) == 0 || strings.Contains(text, "?") || player != "" && o.player != "" && player != o.player ||
		c.env.Mem.Now-o.made > offerTicks && c.env.Mem.Mission.Question == "" {
		return false, false
	}
	if len(words) == 2 && slices.Contains(picks[0][firstYes:], words[0]) {
		words = words[1:] // as in "yes, the second"
	} else if len(words) > 1 {
		return false, false
	}
	switch i := slices.IndexFunc(picks, func(ways []string) bool { return slices.Contains(ways, words[0]) }); {
	case i >= 0 && i < len(o.readings):
		c.adopt(o.readings[i], o.text, cmp.Or(player, o.player))
		return true, true
	case slices.Contains(noes, words[0]):
		c.offer = nil
		if c.env.Mem.Mission.Question != "" {
			c.mission.set(memory.Mission{})
		}
		c.env.Mem.Converse(memory.MessageReply, player, "Then please put it another way.")
		return true, false
	}
	return false, false
}
