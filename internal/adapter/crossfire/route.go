package crossfire

import (
	"strings"

	"github.com/errant/errant/internal/adapter/crossfire/packet"
	"github.com/errant/errant/internal/world"
	"github.com/errant/errant/internal/worldparse"
)

// handle passes a packet to the parts that it concerns, and returns the message that it makes for the hero, if any.
func (c *Conn) handle(p any) (msg any, err error) {
	switch p := p.(type) {
	case packet.Setup, packet.Characters, packet.Failure, packet.Joined:
		if farewell := c.login.handle(p); farewell != nil {
			return *farewell, nil //nolint:nilerr // A farewell is a message for the hero, though it is an error too.
		}
	case packet.Goodbye:
		return worldparse.Farewell{Code: worldparse.CodeShutdown, Message: "The server said goodbye."}, nil
	case packet.FaceName:
		c.faces.Name(p)
	case packet.Animation:
		c.faces.Animate(p)
	case packet.FaceImage:
		c.sprites.receive(p)
	case packet.NewMap:
		c.leaveMap()
	case packet.MapUpdate:
		c.grid.Update(p)
	case packet.Stats:
		c.character.update(p)
	case packet.Player, packet.ItemsPlaced, packet.ItemsGone, packet.Emptied, packet.ItemChanged:
		c.inventory.update(p)
	case packet.Text:
		c.hear(p)
	case packet.Completed:
		c.out.Acknowledge(p.Number)
		c.inquirer.acknowledge(p.Number)
		c.pacer.acknowledge()
	case packet.Tick:
		return c.tick()
	}
	return nil, nil
}

// hear passes one of the server's texts to the parts that it concerns.
func (c *Conn) hear(t packet.Text) {
	c.runner.hear(t)
	words := plain(t.Words)
	switch t.Type {
	case packet.TextCommand:
		c.hearCommand(t)
	case packet.TextDialogue:
		c.talker.hearDialogue(t, c.runner.doing(world.DoTalk))
	case packet.TextSpeech:
		c.talker.hearSpeech(t)
	case packet.TextSign:
		c.events.add(world.Event{Kind: world.EventSpeech, Name: signName, Text: words})
	case packet.TextVictim:
		switch t.Subtype {
		case packet.VictimDied:
			c.die(words)
		case packet.VictimHit:
			c.hostility.hearBlow(words)
		}
	case packet.TextShop:
		c.events.add(world.Event{Kind: eventShop, Text: words})
		c.shop.hear(words)
		if t.Subtype == packet.ShopPayment && strings.HasPrefix(words, "You paid") {
			c.milestones.pay()
		}
	case packet.TextAttribute:
		switch {
		case strings.Contains(words, "confused"):
			c.hostility.confuse()
		case strings.Contains(words, "regain your senses"):
			c.hostility.endConfusion()
		case strings.Contains(words, "level"):
			c.events.add(world.Event{Kind: eventLevel, Text: words})
		}
	}
}

// hearCommand passes on what a command has printed. Lines that hold names of players' choosing never reach the locator.
func (c *Conn) hearCommand(t packet.Text) {
	switch t.Subtype {
	case packet.CommandWho, packet.CommandExamine, packet.CommandInventory:
		c.inquirer.hear(t.Words)
	default:
		if c.locator.hear(t.Words) == pathAcrossEdge {
			c.milestones.crossEdge()
		}
	}
}

// die notes a death once, though the server may tell of it in several texts.
func (c *Conn) die(words string) {
	if c.milestones.dead() {
		return
	}
	c.milestones.die()
	c.locator.departFrom(world.Place{})
	c.events.add(world.Event{Kind: world.EventDied, Text: words})
}

// leaveMap begins a new map. The hero is lost until enterMap.
func (c *Conn) leaveMap() {
	if !c.locator.lost() {
		if by, striding := c.runner.currentTarget(); striding && !c.milestones.dead() {
			c.locator.departFrom(by)
			c.player.notes.depart(by)
		}
		c.shop.leave(c.scene.At(c.locator.departureOffset()).Fixture())
	}
	c.grid.Reset()
	if c.login.playing() {
		c.locator.lose()
	}
}

// enterMap finds the hero on a new map, and drops what held only for the old one.
func (c *Conn) enterMap() {
	left := c.locator.chart()
	from, to := c.locator.locate(c.scene)
	c.milestones.arrive(from, to)
	c.shop.arrive(from == to)
	// A shop's mat leads to the same map, where everybody is who they were.
	if c.locator.chart() != left {
		c.tracker.reset()
	}
	c.hostility.forgive()
	c.gates.reset()
}
