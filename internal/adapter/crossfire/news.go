package crossfire

import (
	"regexp"
	"strings"

	"github.com/errant/errant/internal/world"
)

// The types of the server's texts, and some of their subtypes.
const (
	textSign, textDialogue, textAdmin, textShop, textCommand = 4, 6, 8, 9, 10
	textAttribute, textApply, textAttack, textSpeech         = 11, 13, 14, 15
	textVictim                                               = 19

	shopPayment, attackKilled, victimDied = 2, 4, 5
)

// mostEvents bounds one frame's events, and what one job remembers of the server's texts.
const mostEvents = 64

var (
	styling  = regexp.MustCompile(`\[/?(?:b|i|ul|fixed|arcane|hand|strange|print|color(?:=[^\]]*)?)\]`)
	mapTitle = regexp.MustCompile(`^[^\n]*\(([~/][^()\s]{1,200})\)[^()\n]*$`)
	speaker  = regexp.MustCompile(`(?s)^(?:The )?([^:\n]{1,60}?) (?:says|asks|replies|shouts|tells you|chats): *(.*)$`)
)

func plain(words string) string { return world.Line(styling.ReplaceAllString(words, ""), 500) }

func (c *Conn) tell(e world.Event) {
	if len(c.events) < mostEvents {
		c.events = append(c.events, e)
	}
}

// hear takes in one of the server's texts.
func (c *Conn) hear(t text) {
	if c.job != nil && len(c.job.said) < mostEvents {
		c.job.said = append(c.job.said, t)
	}
	switch words := plain(t.words); {
	case t.kind == textCommand:
		c.answer(t.words)
	case t.kind == textDialogue, t.kind == textSpeech && !strings.HasPrefix(words, "You ") && speaker.MatchString(words):
		c.speech(words, t.kind == textDialogue)
	case t.kind == textSign:
		c.tell(world.Event{Kind: world.EventSpeech, Name: "a sign", Text: words})
	case t.kind == textVictim && t.sub == victimDied:
		c.die(words)
	case t.kind == textVictim:
		c.struck(words)
	case t.kind == textShop:
		c.tell(world.Event{Kind: "shop", Text: words})
		if t.sub == shopPayment && strings.HasPrefix(words, "You paid") {
			c.paid = true
		}
		c.leftShop = c.leftShop || strings.Contains(words, "Thank you for visiting") || strings.HasPrefix(words, "The shopkeeper")
	case t.kind == textAttribute && strings.Contains(words, "confused"):
		c.confusedTil = c.ticks + confusedTicks
	case t.kind == textAttribute && strings.Contains(words, "regain your senses"):
		c.confusedTil = 0
	case t.kind == textAttribute && strings.Contains(words, "level"):
		c.tell(world.Event{Kind: "level", Text: words})
	}
}

// answer reads what mapinfo or lookat has printed.
func (c *Conn) answer(words string) {
	if found := mapTitle.FindStringSubmatch(words); found != nil && c.asked > 0 {
		c.asked--
		if c.asked == 0 {
			c.crossed(c.path, found[1])
			c.path = found[1]
		}
	} else if name, listed := strings.CutPrefix(words, "- "); listed && c.looking != nil {
		c.label(*c.looking, strings.TrimSuffix(strings.TrimSpace(name), "."))
		c.looking = nil
	}
}

func (c *Conn) speech(words string, townsperson bool) {
	e := world.Event{Kind: world.EventSpeech, Name: "somebody", Text: words}
	if found := speaker.FindStringSubmatch(words); found != nil {
		e.Name, e.Text = found[1], found[2]
	}
	if townsperson && c.job != nil && c.job.Do == world.DoTalk && e.Name != "somebody" {
		e.From = c.job.Thing
		c.reach(answered)
	}
	c.tell(e)
}
