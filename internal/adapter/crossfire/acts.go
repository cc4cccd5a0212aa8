package crossfire

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/errant/errant/internal/world"
)

const (
	// jobTicks is how long the server may take over one command, as when the hero is paralysed.
	jobTicks = 100
	// leverTicks is how long a gate takes to move, and answerTicks somebody to speak.
	leverTicks, answerTicks = 14, 3
	mostJunk                = 1 << 14
)

// job is an act under way. The server acknowledges a command without saying how it went, so
// each stage sends something, and the next judges it at the first tick after that.
type job struct {
	world.Act
	stage func() *world.Result
	// wait is the ticks still to pass after the acknowledgement, and patience those for which it may fail to come.
	wait, patience int
	from           world.Place
	said           []text
}

func refuse(reason world.Reason, why string) *world.Result {
	return &world.Result{Reason: reason, Text: why}
}

func succeed() *world.Result { return &world.Result{OK: true} }

// heard is the last that the server has said of a type during this job.
func (j *job) heard(kind int, subs ...int) (words string, ok bool) {
	for _, t := range slices.Backward(j.said) {
		if t.kind == kind && (len(subs) == 0 || slices.Contains(subs, t.sub)) {
			return plain(t.words), true
		}
	}
	return "", false
}

func (j *job) lastWords() string {
	for _, t := range slices.Backward(j.said) {
		if t.kind != textCommand {
			return plain(t.words)
		}
	}
	return ""
}

// command sends one that the server acknowledges.
func (c *Conn) command(words string) {
	c.sent++
	c.write("ncom " + string(binary.BigEndian.AppendUint16(nil, c.sent)) + "\x00\x00\x00\x00" + words)
}

// then makes next the job's stage once the server has dealt with all that was sent, and some ticks more.
func (c *Conn) then(wait int, next func() *world.Result) *world.Result {
	c.job.stage, c.job.wait, c.job.patience = next, wait, jobTicks
	return nil
}

// begin starts an act, or returns its result if that is known at once.
func (c *Conn) begin(act world.Act) *world.Result {
	if words := world.Line(act.Say, world.MaxSay); words != "" && act.Do != world.DoTalk {
		c.command("say " + words)
	}
	if act.Do == world.DoWait {
		return succeed()
	} else if c.job != nil || c.lost {
		return refuse(world.Busy, "")
	}
	c.job = &job{Act: act, from: c.place(world.Pos{})}
	start := map[world.Do]func() *world.Result{
		world.DoMove: c.move, world.DoAttack: c.attack, world.DoTalk: c.talk, world.DoApply: c.apply,
		world.DoTake: c.fetch, world.DoBuy: c.fetch, world.DoUse: c.eat, world.DoDrop: c.part, world.DoSell: c.part,
	}[act.Do]
	result := refuse(world.Invalid, "Crossfire has no such act.")
	if start != nil {
		result = start()
	}
	if result != nil {
		c.job = nil
	}
	return result
}

// advance moves the job on by a tick, and returns its result when it has one.
func (c *Conn) advance() (result *world.Result) {
	switch j := c.job; {
	case j == nil:
		return nil
	case c.acknowledged != c.sent && j.patience > 0:
		j.patience--
	case c.acknowledged != c.sent:
		c.acknowledged, result = c.sent, refuse(world.Busy, "The server did not get to it.")
	case j.wait > 0:
		j.wait--
	default:
		result = j.stage()
	}
	if result != nil {
		result.ID, c.job = c.job.ID, nil
	}
	return result
}

func (c *Conn) moved() bool { return c.place(world.Pos{}) != c.job.from }

// step walks to a neighbour. Walking into a creature would strike it, and so is refused.
func (c *Conn) step(offset world.Pos, next func() *world.Result) *world.Result {
	switch s := c.scene.at(offset); {
	case offset.Heading() == "":
		return refuse(world.Invalid, "")
	case s.being != nil || s.covered:
		return refuse(world.Blocked, "Somebody is there.")
	case c.reckless():
		return refuse(world.Busy, "The hero is confused, and somebody is too near.")
	case s.seen() && s.feature().fixture == world.Exit && c.owes():
		return refuse(world.Blocked, "There are goods to pay for first.")
	}
	c.last = c.place(offset)
	c.command(string(offset.Heading()))
	return c.then(0, next)
}

func (c *Conn) move() *world.Result {
	offset := c.job.Dir.Reach()
	s, to := c.scene.at(offset), c.place(offset)
	opening := s.seen() && c.draw(offset, s).door
	return c.step(offset, func() *world.Result {
		if words, _ := c.job.heard(textAttack); c.moved() {
			c.walkOn()
			if c.disguised[to] == world.Door {
				delete(c.disguised, to)
			}
		} else if !opening && strings.Contains(words, " door") {
			c.unmask(to, world.Door)
		} else if !opening {
			return refuse(world.Blocked, c.job.lastWords())
		}
		return succeed()
	})
}

func (c *Conn) talk() *world.Result {
	t := c.tracked(c.job.Thing)
	if t == nil {
		return refuse(world.Gone, "")
	} else if t.at.Sub(c.job.from.At).Span() > 2 {
		return refuse(world.OutOfReach, "")
	}
	c.command("say " + cmp.Or(world.Line(c.job.Say, world.MaxSay), "hi"))
	return c.then(answerTicks, succeed)
}

// apply works the fixture underfoot, by its tag, since a bare "apply" would take whatever lies on top.
func (c *Conn) apply() *world.Result {
	s := c.scene.at(world.Pos{})
	if !s.seen() {
		return refuse(world.Gone, "")
	}
	feature := s.feature()
	it := c.underfoot(func(it item) bool { return stem(c.faceOf(it).name) == stem(feature.name) })
	if it == nil || feature.fixture != world.Lever && feature.fixture != world.Sign {
		it = cmp.Or(c.underfoot(func(it item) bool { return it.sort == sortExit }), it)
	}
	switch {
	case it == nil || feature.fixture == "" && it.sort != sortExit:
		return refuse(world.Gone, "There is nothing here to work.")
	case c.owes():
		return refuse(world.Blocked, "There are goods to pay for first.")
	}
	c.last = c.job.from
	c.write(fmt.Sprint("apply ", it.tag))
	switch feature.fixture {
	case world.Lever:
		c.beforeLever = maps.Clone(c.chart.shut)
		return c.then(leverTicks, succeed)
	case world.Sign:
		return c.then(1, succeed)
	}
	return c.then(2, func() *world.Result {
		if words, _ := c.job.heard(textApply); !c.moved() {
			return refuse(world.Blocked, cmp.Or(words, "It leads nowhere."))
		}
		return succeed()
	})
}

// fetch steps onto a pile if need be, and then takes or buys from it.
func (c *Conn) fetch() *world.Result {
	at, known := c.pileAt[c.job.Thing]
	offset := at.Sub(c.job.from.At)
	switch {
	case !known:
		return refuse(world.Gone, "")
	case offset.Span() > 1:
		return refuse(world.OutOfReach, "")
	case offset.Span() == 0:
		return c.pickUp()
	}
	return c.step(offset, func() *world.Result {
		if c.place(world.Pos{}) != (world.Place{Area: c.job.from.Area, At: at}) {
			c.discard(world.Place{Area: c.job.from.Area, At: at})
			return refuse(world.Gone, "It cannot be reached.")
		}
		return c.pickUp()
	})
}

// discard stops showing what lies at a place as something to take.
func (c *Conn) discard(place world.Place) {
	if len(c.junk) > mostJunk {
		clear(c.junk)
	}
	for _, f := range c.scene.at(place.At.Sub(c.place(world.Pos{}).At)).items {
		if f != nil {
			c.junk[junk{place, f.name}] = true
		}
	}
}

func (c *Conn) pickUp() *world.Result {
	buying, before, grams := c.job.Do == world.DoBuy, c.you(), 0
	for _, it := range c.items {
		f, unpaid := c.faceOf(it), it.flags&flagUnpaid != 0
		c.shop = c.shop || unpaid && it.location == 0
		if it.location != 0 || it.flags&(flagFixed|flagCursed) != 0 || unpaid != buying {
			continue
		}
		if buying && kindName(f) == c.job.Item {
			c.write(fmt.Sprint("move ", c.tag, " ", it.tag, " 1"))
			break
		} else if !buying && c.worthwhile(f, max(it.grams, 0)) && (f.coin || c.load()+grams+it.grams*it.count <= mostLoad) {
			grams += it.grams * it.count
			c.write(fmt.Sprint("move ", c.tag, " ", it.tag, " 0"))
		}
	}
	return c.then(1, func() *world.Result {
		now := c.you()
		if now.Money <= before.Money && now.Bag.Total() <= before.Bag.Total() && now.Unpaid.Total() <= before.Unpaid.Total() {
			c.discard(c.place(world.Pos{}))
			return refuse(world.Gone, "There is nothing here worth having.")
		}
		if !buying {
			c.looted()
		}
		return succeed()
	})
}

func (c *Conn) eat() *world.Result {
	it, held := c.carried(c.job.Item)
	if !held {
		return &world.Result{Reason: world.Missing, Missing: world.Bag{c.job.Item: 1}}
	} else if c.faceOf(it).food == 0 || it.flags&flagUnpaid != 0 {
		return refuse(world.Invalid, "That is not the hero's to eat.")
	}
	c.write(fmt.Sprint("apply ", it.tag))
	return c.then(1, func() *world.Result {
		if slices.ContainsFunc(c.items, func(now item) bool { return now.tag == it.tag && now.count >= it.count }) {
			return refuse(world.Invalid, "It could not be eaten.")
		}
		c.ate(c.job.Item)
		return succeed()
	})
}

// part drops an item. On a shop's floor, that sells it.
func (c *Conn) part() *world.Result {
	it, held := c.carried(c.job.Item)
	selling, money := c.job.Do == world.DoSell, c.you().Money
	if !held {
		return &world.Result{Reason: world.Missing, Missing: world.Bag{c.job.Item: 1}}
	} else if selling && !c.shop {
		return refuse(world.NoStation, "This is no shop.")
	}
	c.write(fmt.Sprint("move 0 ", it.tag, " ", min(max(c.job.Count, 0), it.count)))
	return c.then(1, func() *world.Result {
		c.discard(c.place(world.Pos{}))
		_, noticed := c.job.heard(textShop)
		if selling && c.you().Money > money {
			c.reach(soldLoot)
		} else if selling && !noticed {
			c.shop = false
			c.write(fmt.Sprint("move ", c.tag, " ", it.tag, " 0"))
			return refuse(world.NoStation, "Nobody buys here.")
		}
		return succeed()
	})
}
