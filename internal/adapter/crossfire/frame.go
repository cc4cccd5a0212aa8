package crossfire

import (
	"errors"
	"slices"

	"github.com/errant/errant/internal/world"
	"github.com/errant/errant/internal/worldparse"
)

// tick ends one of the server's ticks. It returns a welcome or a frame, or nil if neither is due.
func (c *Conn) tick() (msg any, err error) {
	if !c.login.playing() {
		return nil, nil
	}
	c.pacer.tick(c.runner.striding())
	if !c.timer.done() {
		c.timer.tick()
		if !c.timer.done() {
			return nil, nil
		}
		return c.welcome(), nil
	}

	c.player.clock.advance()
	if c.locator.overdue() {
		return nil, errors.New("the server did not say which map the hero is on")
	}
	if c.locator.waiting() {
		return nil, nil
	}
	if c.runner.expectsAct() {
		c.runner.missAct()
		return nil, nil
	}

	c.scene.Read(c.grid, c.faces)
	if c.locator.lost() {
		c.enterMap()
	}
	c.locator.markViewpoint()
	if c.runner.idle() {
		c.locator.departFrom(c.locator.here())
	}
	c.runner.advance()
	if !c.milestones.crossedEdge() {
		c.locator.watchForEdge()
	}
	if it, found := c.inventory.exitUnderfoot(); found {
		c.exits.standOn(it.Name)
	}
	frame := c.frame()
	// A look is by an offset, so it is sent only while it can be told where the hero will stand.
	if c.runner.open() && c.inquirer.idle() {
		c.people.lookAround()
		c.exits.lookAround()
	}
	return frame, nil
}

func (c *Conn) welcome() worldparse.Welcome {
	c.milestones.connect()
	c.locator.start()
	return worldparse.Welcome{
		Protocol: worldparse.Version,
		World:    "crossfire-" + c.player.address,
		TickMS:   c.timer.tickMS(),
		Rulebook: baseRulebook(),
	}
}

// frame assembles what the hero learns in this tick. The rulebook comes last, since the rest adds to it.
func (c *Conn) frame() world.Frame {
	view := c.painter.view()
	c.gates.watch(c.runner.doing(world.DoApply) != nil)
	here := c.locator.here()
	c.tracker.update(c.scene, here.At)
	c.people.review()
	c.runner.launch()
	c.piles.watchPlayers(c.tracker.playerCells())
	things := slices.Concat(c.bestiary.things(), c.piles.things())

	you := c.character.describe()
	you.Area, you.At = here.Area, here.At
	you.Shop = c.shop.inside()
	you.Milestones = c.milestones.reached()
	result := c.runner.report()
	you.Busy = c.runner.busyTicks()
	c.milestones.review(you.Unpaid, c.character.level(), c.locator.chart())
	c.events.noteHP(you.Stats[world.HP].Now)

	return world.Frame{
		N:        c.player.clock.now(),
		You:      you,
		View:     view,
		Things:   things,
		Events:   c.events.drain(),
		Result:   result,
		Lag:      c.pacer.roundTrip() - 1,
		Rulebook: c.player.book.drain(),
	}
}
