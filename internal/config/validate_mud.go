package config

import (
	"cmp"

	"github.com/errant/errant/internal/adapter/mud"
	"github.com/errant/errant/internal/adapter/mud/profile"
	"github.com/errant/errant/internal/textfile"
)

// checkMUD reads the settings of a server that is a MUD.
func checkMUD(c *Config) (err error) {
	s := &c.Server
	s.MUD.Address, s.MUD.World, s.MUD.TLS = s.Address.MUD()
	if !s.Address.Loopback() && !s.BotsAllowed {
		return invalid("server", "%s is beyond this machine, and most public MUDs forbid bots and delete their characters; "+
			"if you run the game, or its rules or its staff allow a bot, say so with --bots-allowed", s.Address)
	}
	if err := mud.CheckName(c.Hero.Name); err != nil {
		return invalid("name", "%w", err)
	}
	if tick := c.World.Tick; tick != nil {
		s.MUD.Pace = max(*tick, mud.LeastPace)
	}
	s.MUD.Charset, err = mud.Charset(cmp.Or(s.Charset, "utf-8"))
	if err != nil {
		return invalid("charset", "%w", err)
	}
	s.MUD.Profile = profile.Default()
	if s.Profile == "" {
		return nil
	}
	text, err := textfile.Read(s.Profile, profile.MaxSize)
	if err == nil {
		s.MUD.Profile, err = profile.Parse(text)
	}
	if err != nil {
		return invalid("profile", "%s: %w", s.Profile, err)
	}
	return nil
}
