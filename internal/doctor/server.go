package doctor

import (
	"context"
	"errors"
	"fmt"

	"github.com/errant/errant/internal/config"
	"github.com/errant/errant/internal/world"
	"github.com/errant/errant/internal/worldparse"
)

// checkServer visits a game's server, and turns the report into checks.
func (c *checker) checkServer(ctx context.Context, server config.Server) {
	report, err := Visit(ctx, server.Address, server.Password, answerTimeout)
	c.result.Server = &report
	farewell, dismissed := errors.AsType[worldparse.Farewell](err)
	switch {
	case farewell.Code == worldparse.CodeDenied:
		c.add("server", Fail, "%v; if it asks for a password, set ERRANT_PASSWORD", err)
	case dismissed:
		c.add("server", Fail, "it ended the visit with the code %q and the message %q", farewell.Code, farewell.Message)
	case err != nil:
		c.add("server", Fail, "%v; check the address, and that the server is running", err)
	case report.Ticks > 0 && report.World != "":
		c.add("server", OK, "played %d ticks in the world %q", report.Ticks, report.World)
		c.addRoundTrip(report)
	}
	for _, f := range report.Findings {
		c.addFinding(f)
	}
	for _, id := range world.Sorted(report.Unplanned) {
		c.add("milestone "+id, Fail, "the hero cannot plan it: %s", report.Unplanned[id])
	}
}

func (c *checker) addRoundTrip(r Report) {
	const name = "round trip"
	lag, millis := r.Lag, float64(r.Lag.RoundTrip())*r.TickMS
	switch {
	case r.TickMS <= 0:
	case lag.Most == 0:
		c.add(name, OK, "within one tick of %.0f ms", r.TickMS)
	case lag.Jitter() == 0:
		c.add(name, OK, "%d ticks, or about %.0f ms; the hero plays ahead", lag.RoundTrip(), millis)
	default:
		c.add(name, Note, "%d to %d ticks, and usually about %.0f ms; since it varies, the server drops some acts and the hero is slower", lag.Least+1, lag.Most+1, millis)
	}
}

func (c *checker) addFinding(f Finding) {
	name, verdict, text := fmt.Sprintf("line %d", f.Line), Note, f.Text
	if f.Field != "" {
		name += ", " + f.Field
	}
	if f.Breach {
		verdict = Fail
	}
	if f.Count > 1 {
		text += fmt.Sprintf(" x%d", f.Count)
	}
	c.add(name, verdict, "%s", text)
}
