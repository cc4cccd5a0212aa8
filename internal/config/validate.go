package config

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/errant/errant/internal/adapter/crossfire"
	"github.com/errant/errant/internal/adapter/line"
	"github.com/errant/errant/internal/games"
	"github.com/errant/errant/internal/games/bundled"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/textfile"
	"github.com/errant/errant/internal/web"
	"github.com/errant/errant/internal/worldparse"
)

// maxMaze is the most bytes in a maze's file.
const maxMaze = 64 << 10

// Validate returns the first mistake in the settings, as an [*Error]. Checking a
// setting is parsing it, so Validate also sets the fields that are derived from
// others. It reads the maze and the prompts, and writes nothing.
func (c *Config) Validate() error {
	for _, check := range c.schema.checks {
		if err := check(c); err != nil {
			return err
		}
	}
	return nil
}

func checkName(c *Config) error {
	name := c.Hero.Name
	if strings.TrimSpace(name) == "" || utf8.RuneCountInString(name) > worldparse.MaxName || !utf8.ValidString(name) {
		return invalid("name", "a name has 1 to %d characters", worldparse.MaxName)
	}
	for _, owner := range c.Hero.Owners {
		if strings.TrimSpace(owner) == "" || owner == name {
			return invalid("owner", "an owner is another player, by the name that the server gives, and %q is not", owner)
		}
	}
	return nil
}

func checkPage(c *Config) error {
	if c.Page.Address == "" || c.Page.Off() {
		return nil
	}
	address, err := web.CheckAddress(c.Page.Address)
	if err != nil {
		return &Error{Setting: "web", Err: fmt.Errorf("--web %q: %w", c.Page.Address, err)}
	}
	c.Page.Address = address
	return nil
}

func checkReplayPage(c *Config) error {
	if c.Page.Off() {
		return invalid("web", "a replay needs its page")
	}
	return nil
}

func checkListen(c *Config) error {
	if _, _, err := net.SplitHostPort(c.Server.Listen); err != nil {
		return &Error{Setting: "listen", Err: fmt.Errorf("--listen %q: give HOST:PORT, such as 127.0.0.1:7170", c.Server.Listen)}
	}
	return nil
}

// checkServerOrWorld settles where a hero plays. Asking for both a server and a
// bundled world is a mistake only if both are explicit. An explicit world wins
// over ERRANT_SERVER, and any server wins over a world from the environment.
// A tick asks for a bundled world only if no server is explicit. Otherwise it paces that server.
func checkServerOrWorld(c *Config) error {
	name := c.firstExplicit("game", "seed", "hard", "maze")
	if c.Server.Dial != nil {
		c.Server.URL, name = "", cmp.Or(name, c.firstExplicit("server"))
		if name != "" {
			return invalid(name, "the program has a game of its own; leave one out")
		}
		return nil
	}
	if name == "" && c.sources["server"] != explicit {
		name = c.firstExplicit("tick")
	}
	if name != "" && c.Server.URL != "" {
		if c.sources["server"] == explicit {
			return &Error{
				Setting: name, Mentions: []string{"server"},
				Err: fmt.Errorf("--%s is for a bundled world, and --server plays somebody else's; leave one out", name),
			}
		}
		c.Server.URL = ""
	}
	if c.Server.URL == "" {
		return checkWorld(c)
	}
	if err := checkServer(c); err != nil {
		return err
	}
	if _, isCrossfire := c.Server.Address.Crossfire(); isCrossfire {
		if err := crossfire.CheckName(c.Hero.Name); err != nil {
			return invalid("name", "%w", err)
		}
	}
	return nil
}

func checkServer(c *Config) error {
	address, err := line.ParseAddress(c.Server.URL)
	if err != nil {
		return invalid("server", "%w", err)
	}
	c.Server.Address = address
	if address.IsMUD() {
		return checkMUD(c)
	}
	if name := c.firstExplicit("profile", "charset"); name != "" {
		return invalid(name, "it is for a MUD, whose address begins with mud:// or muds://")
	}
	return nil
}

func checkDoctorServer(c *Config) error {
	if c.Server.URL == "" {
		return nil
	}
	if err := checkServer(c); err != nil {
		return err
	}
	if _, isCrossfire := c.Server.Address.Crossfire(); isCrossfire {
		return invalid("server", "this checks servers of the line protocol; try a Crossfire server with errant play --ticks 100")
	}
	return nil
}

func checkWorld(c *Config) (err error) {
	w := &c.World
	w.Kind, err = bundled.Find(w.Game)
	if err != nil {
		return &Error{Setting: "game", Err: err}
	}
	if w.MazeFile != "" {
		w.Variant.Maze, err = readMaze(w.MazeFile)
		if err != nil {
			return err
		}
	}
	err = w.Kind.Check(w.Variant)
	if variant, ok := errors.AsType[*games.VariantError](err); ok {
		return &Error{Setting: variant.Flags[0], Mentions: variant.Flags[1:], Err: err}
	}
	if err != nil {
		return &Error{Setting: "game", Err: err}
	}
	return nil
}

func readMaze(path string) (string, error) {
	drawing, err := textfile.Read(path, maxMaze)
	switch {
	case errors.Is(err, textfile.ErrTooLong), err == nil && len(drawing) == 0:
		return "", invalid("maze", "%s must hold a drawing of at most %d bytes", path, maxMaze)
	case err != nil:
		return "", unreadable("maze", err)
	}
	return string(drawing), nil
}

func checkEpisodes(c *Config) error {
	seeds, err := parseSeeds(c.Eval.SeedsText)
	if err != nil {
		return invalid("seeds", "%w", err)
	}
	c.Eval.Seeds = seeds
	if c.Eval.Ticks != nil && *c.Eval.Ticks == 0 {
		return invalid("ticks", "an episode needs at least one")
	}
	return nil
}

func checkExportFilters(c *Config) error {
	x := &c.Export
	x.Slot = strings.ToLower(x.Slot)
	if !slices.Contains([]string{"", memory.SlotPlanner, memory.SlotReflex}, x.Slot) {
		return invalid("slot", "give %s or %s", memory.SlotPlanner, memory.SlotReflex)
	}
	for i, kind := range x.By {
		x.By[i] = strings.ToLower(strings.TrimSpace(kind))
	}
	return nil
}

// checkExportPlays refuses the flags for playing a game when none is to be played, since they would have no effect.
func checkExportPlays(c *Config) error {
	_, err := bundled.Find(c.Export.Source)
	c.Export.Plays = err == nil
	name := c.firstExplicit("seeds", "ticks", "hard", "maze", "planner", "reflex", "play-on", "latency", "lag", "no-hints")
	if name != "" && !c.Export.Plays {
		return &Error{Setting: name, Err: fmt.Errorf("--%s is for playing a game, as in: errant export %s --%[1]s …", name, bundled.Kinds[0].Name)}
	}
	return nil
}

func checkExportSource(c *Config) error {
	source := c.Export.Source
	if c.Export.Plays {
		c.World.Game = source
		if err := checkWorld(c); err != nil {
			return err
		}
		return checkEpisodes(c)
	}
	if source == "" {
		return nil
	}
	if _, err := os.Stat(source); err != nil {
		return &Error{Err: fmt.Errorf("%q is neither a game (%s) nor a folder", source, strings.Join(bundled.Names(), ", "))}
	}
	return nil
}

// CheckInspected refuses the flags that would have no effect on a summary, or on any other memory if that is false.
func (c *Config) CheckInspected(summary bool) error {
	if name := c.firstExplicit("search", "last", "follow"); summary && name != "" {
		return invalid(name, "a summary takes only --since")
	}
	if !summary && c.firstExplicit("since") != "" {
		return invalid("since", "it is for errant inspect summary; use --last here")
	}
	return nil
}
