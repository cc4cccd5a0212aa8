package main

import (
	"time"

	"github.com/errant/errant/internal/config"
	"github.com/errant/errant/internal/inspect"
)

func inspectSummary(c console, cfg *config.Config, in *inspect.Inspector) error {
	var since time.Time
	span := "from the start"
	if cfg.Inspect.Since > 0 {
		since = time.Now().Add(-cfg.Inspect.Since)
		span = "since " + since.Format(minuteLayout)
	}
	d, err := in.Summary(since)
	if err != nil {
		return err
	}
	if cfg.JSON {
		return c.printJSON(d)
	}
	c.say("%s in %s, %s", d.Name, d.World, span)
	c.say("%s", d.Headline)
	for _, section := range d.Sections {
		c.say("")
		c.say("%s", section.Title)
		for _, line := range section.Lines {
			if line.Time != nil {
				line.Text = line.Time.Format(minuteLayout) + "  " + line.Text
			}
			c.say("  %s", line.Text)
		}
	}
	return nil
}
