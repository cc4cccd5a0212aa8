package config

import (
	"strconv"
	"strings"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/games/bundled"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/memory/store"
	"github.com/errant/errant/internal/provider"
	"github.com/errant/errant/internal/web"
)

// Setting is one thing that a user can set. The setting max-cost is the flag
// --max-cost, the variable ERRANT_MAX_COST, and the key max_cost of a fleet's file.
type Setting struct {
	Name string
	// Short is the flag's single letter, if it has one.
	Short string
	// Help may put one word in backquotes, to stand for the value.
	Help string
	// Complete, if set, gives the values that a shell should offer.
	Complete func(*Config) []string

	field func(*Config) Value
	// array is what a fleet's file means by giving it an array.
	array arrayMeaning
	// resolve, if set, checks a value from a fleet's file in dir, and returns the value to use.
	resolve func(value, dir string) (string, error)
}

// The values of --wording and --labels.
const (
	terrain, verdict   = "terrain", "verdict"
	direction, neutral = "direction", "neutral"
)

// The values of --prompt-style.
const autoStyle, shortStyle, fullStyle = "auto", "short", "full"

func thinkingLevels() (names []string) {
	for _, level := range brain.ThinkingLevels {
		names = append(names, string(level))
	}
	return names
}

var dataSettings = []Setting{{
	Name: "data", Help: "`folder` for memories, worlds, recordings and quotas",
	field: func(c *Config) Value { return text.bind(&c.Data) },
}}

func jsonSettings(help string) []Setting {
	return []Setting{{Name: "json", Help: help, field: func(c *Config) Value { return boolean.bind(&c.JSON) }}}
}

var nameSettings = []Setting{{
	Name: "name", Help: "the hero's `name`", Complete: storedHeroes,
	field: func(c *Config) Value { return text.bind(&c.Hero.Name) },
}}

var storedHeroSettings = []Setting{{
	Name: "name", Help: "the hero's `name`", Complete: storedHeroes,
	field: func(c *Config) Value { return text.optional(&c.storedHero, DefaultName) },
}}

func serverSettings(help string) []Setting {
	return []Setting{{
		Name: "server", Help: help,
		field: func(c *Config) Value { return text.bind(&c.Server.URL) },
	}, {
		Name: "password", Help: "the server's password, if it asks for one; better given as ERRANT_PASSWORD",
		field: func(c *Config) Value { return text.bind(&c.Server.Password) },
	}}
}

var crossfireSettings = []Setting{{
	Name: "archetypes", Help: "for crossfire://, the game's archetypes `file`, or none (default: the one installed)",
	field: func(c *Config) Value { return text.bind(&c.Server.Archetypes) }, resolve: resolveArchetypes,
}}

var mudSettings = []Setting{{
	Name: "bots-allowed", Help: "for mud:// and muds:// beyond this machine: say that those who run the game allow a bot",
	field: func(c *Config) Value { return boolean.bind(&c.Server.BotsAllowed) },
}, {
	Name: "profile", Help: "for a MUD, a `file` of its patterns and commands; errant profile prints the default",
	field: func(c *Config) Value { return text.bind(&c.Server.Profile) }, resolve: resolvePath,
}, {
	Name: "charset", Help: "for a MUD, the `name` of its character set (default utf-8)",
	field: func(c *Config) Value { return text.bind(&c.Server.Charset) },
}}

var listenSettings = []Setting{{
	Name: "listen", Help: "`address` to listen on",
	field: func(c *Config) Value { return text.bind(&c.Server.Listen) },
}, {
	Name: "password", Help: "ask every hero for this password; better given as ERRANT_PASSWORD",
	field: func(c *Config) Value { return text.bind(&c.Server.Password) },
}}

var worldSettings = []Setting{{
	Name: "game", Help: "the bundled `game`: " + bundled.Choices(), Complete: oneOf(bundled.Names()...),
	field: func(c *Config) Value { return text.bind(&c.World.Game) }, resolve: resolveGame,
}, {
	Name: "seed", Help: "the world's `seed` (default: the last world played, or else 1)",
	field: func(c *Config) Value { return unsigned.optional(&c.World.Seed, 0) },
}, {
	Name: "tick", Help: "time between ticks; 0 is lockstep, which waits for every hero (default 450ms, or 100ms for pacman); it also paces a server in lockstep, and the commands to a MUD (default 600ms)",
	field: func(c *Config) Value { return duration.optional(&c.World.Tick, 0) },
}}

var variantSettings = []Setting{{
	Name: "hard", Help: "in tinvale, nights, buried ore and one life; in pacman, pellets frighten nobody",
	field: func(c *Config) Value { return boolean.bind(&c.World.Variant.Hard) },
}, {
	Name: "maze", Help: "in pacman, a text `file` that draws another maze",
	field: func(c *Config) Value { return text.bind(&c.World.MazeFile) }, resolve: resolvePath,
}}

var hintSettings = []Setting{{
	Name: "no-hints", Help: "play a game whose people give no hints",
	field: func(c *Config) Value { return boolean.bind(&c.World.Variant.NoHints) },
}}

// The help for a slot ends with one of these, to say how it takes several brains.
const (
	asStandBys   = "; a list with commas gives stand-bys (default rules)"
	asCandidates = "; repeat it to compare brains (default rules)"
)

func plannerSettings(several string) []Setting {
	forms := brain.Policy
	for _, p := range provider.All {
		forms += ", " + p.Kind + p.Takes
	}
	return []Setting{{
		Name: "planner", Help: "the `brain` that picks goals: " + forms + several, Complete: brainKinds,
		field: func(c *Config) Value { return repeated(&c.Brains.Planners) }, array: joinElements,
	}}
}

func reflexSettings(several string) []Setting {
	return []Setting{{
		Name: "reflex", Help: "the `brain` that fights, flees, eats and dodges" + several, Complete: brainKinds,
		field: func(c *Config) Value { return repeated(&c.Brains.Reflexes) }, array: joinElements,
	}}
}

var modelSettings = []Setting{{
	Name: "wording", Help: "how a System-1 model is told of options: terrain (plain facts) or verdict (the rules' judgement first)",
	Complete: oneOf(terrain, verdict),
	field:    func(c *Config) Value { return text.bind(&c.Brains.Wording) },
}, {
	Name: "labels", Help: "what a System-1 model's options are called: direction, or neutral (letters)",
	Complete: oneOf(direction, neutral),
	field:    func(c *Config) Value { return text.bind(&c.Brains.Labels) },
}, {
	Name: "rotations", Help: "most orders in which a System-1 model is asked its options, or all",
	field: func(c *Config) Value { return countOrAll.bind(&c.Brains.Rotations) },
}, {
	Name: "prompts", Help: "`folder` of templates that replace the built-in ones",
	field: func(c *Config) Value { return text.bind(&c.Brains.PromptsDir) }, resolve: resolvePath,
}, {
	Name: "prompt-tokens", Help: "most tokens in one turn of a language model (default 2500, or 1500 for a server of your own)",
	field: func(c *Config) Value { return count.bind(&c.Brains.PromptTokens) },
}, {
	Name: "prompt-style", Help: "what a language model is asked: short (one job at a time), full, or auto (short under 5B parameters)",
	Complete: oneOf(autoStyle, shortStyle, fullStyle),
	field:    func(c *Config) Value { return text.bind(&c.Brains.PromptStyle) },
}, {
	Name: "thinking", Help: "how much a language model thinks before it answers: " + strings.Join(thinkingLevels(), ", "),
	Complete: oneOf(thinkingLevels()...),
	field:    func(c *Config) Value { return text.bind(&c.Brains.Thinking) },
}, {
	Name: "rpm", Help: "most requests to one model in any minute; 0 is no limit (default 15, or 1200 for a hosted jev)",
	field: func(c *Config) Value { return count.optional(&c.Limits.RPM, 0) },
}, {
	Name: "daily", Help: "most requests to one model in a day; 0 is no limit (default 500 for Gemini, else 0)",
	field: func(c *Config) Value { return count.optional(&c.Limits.Daily, 0) },
}, {
	Name: "max-cost", Help: "most `dollars` that this run may spend (default: no limit)",
	field: func(c *Config) Value { return number.optional(&c.Limits.MaxCost, 0) },
}, {
	Name: "price", Help: "dollars for a million tokens, as `IN,OUT`, for a model whose price is not known",
	field: func(c *Config) Value { return text.bind(&c.Limits.PriceText) },
}, {
	Name: "timeout", Help: "how long a model's server may be silent (default 30s, 10s for a hosted jev, or 5m for a server of your own)",
	field: func(c *Config) Value { return duration.bind(&c.Limits.Timeout) },
}}

var goalSettings = []Setting{{
	Name: "shortlist", Help: "most goals offered to a brain that cannot read, or all",
	field: func(c *Config) Value { return countOrAll.bind(&c.Brains.Shortlist) },
}, {
	Name: "mission", Help: `what the hero should do: plain words, or orders such as "get:ITEM 4, never:fight" (see "errant help missions")`,
	field: func(c *Config) Value { return text.optional(&c.Hero.Mission, "") },
}, {
	Name: "quiet", Help: "never speak in the game",
	field: func(c *Config) Value { return boolean.bind(&c.Hero.Quiet) },
}}

var liveSettings = []Setting{{
	Name: "owner", Help: "a `player` whose speech in the game is an order, when it begins with the hero's name; can be repeated",
	field: func(c *Config) Value { return repeated(&c.Hero.Owners) }, array: setEach,
}, {
	Name: "also", Help: "another `brain` that the page may swap in; can be repeated", Complete: brainKinds,
	field: func(c *Config) Value { return repeated(&c.Brains.Also) }, array: setEach,
}, {
	Name: "resume", Help: "play on, if the hero was left paused",
	field: func(c *Config) Value { return boolean.bind(&c.Hero.Resume) },
}, {
	Name: "record-mb", Help: "most megabytes of recordings to keep for this hero; 0 records nothing",
	field: func(c *Config) Value { return count.bind(&c.Hero.RecordMB) },
}, {
	Name: "ticks", Help: "stop after this many ticks (default: never)",
	field: func(c *Config) Value { return count.bind(&c.Hero.Ticks) },
}}

func pageSettings(more string) []Setting {
	return []Setting{{
		Name: "web", Help: "`address` of the page" + more + " (default: the first free port from 127.0.0.1:" + strconv.Itoa(web.DefaultPort) + ")",
		field: func(c *Config) Value { return text.bind(&c.Page.Address) },
	}, {
		Name: "web-token", Help: "the page's `token` (default: none on loopback, and a random one elsewhere)",
		field: func(c *Config) Value { return text.bind(&c.Page.Token) },
	}}
}

var suiteSettings = []Setting{{
	Name: "file", Help: "a TOML `file` of missions to play in place of the built-in ones",
	field: func(c *Config) Value { return text.bind(&c.Eval.MissionsFile) },
}, {
	Name: "sentences", Help: "a TOML `file` with other sentences for the missions, under their names",
	field: func(c *Config) Value { return text.bind(&c.Eval.SentencesFile) },
}, {
	Name: "list", Help: "print the missions, and stop",
	field: func(c *Config) Value { return boolean.bind(&c.Eval.ListMissions) },
}}

var seedSettings = []Setting{{
	Name: "seeds", Help: "the `seeds` to play, such as 7, 1-100 or 1,5,10-12",
	field: func(c *Config) Value { return text.bind(&c.Eval.SeedsText) },
}}

var episodeSettings = []Setting{{
	Name: "ticks", Help: "most ticks in one episode (default 8000 for tinvale, 600 for pacman, 4000 for tangle)",
	field: func(c *Config) Value { return count.optional(&c.Eval.Ticks, 0) },
}, {
	Name: "play-on", Help: "go on after the last milestone, until --ticks",
	field: func(c *Config) Value { return boolean.bind(&c.Eval.PlayOn) },
}}

var paceSettings = []Setting{{
	Name: "latency", Help: "simulated time that a model takes, under a simulated quota; with 0 the game waits for each answer",
	field: func(c *Config) Value { return duration.bind(&c.Eval.Latency) },
}, {
	Name: "lag", Help: "ticks by which acts reach the game late, such as 2, or 1-3 for any of those at random (default: none, but in tangle each seed draws its own)",
	field: func(c *Config) Value { return lag.optional(&c.Eval.Lag, Span{}) },
}, {
	Name: "jobs", Help: "episodes to play at once (default: one a core, at most 8 with a served model, and 1 with a language model)",
	field: func(c *Config) Value { return count.bind(&c.Eval.Jobs) },
}}

var reportSettings = []Setting{{
	Name: "report", Help: "also write the report, with charts, to this HTML `file`",
	field: func(c *Config) Value { return text.bind(&c.Eval.Report) },
}}

var exportSettings = []Setting{{
	Name: "out", Short: "o", Help: "the `file` to write (default: standard output)",
	field: func(c *Config) Value { return text.bind(&c.Export.Out) },
}, {
	Name: "by", Help: "keep the decisions of these `kinds` of brain, such as gemini or user (default: all)",
	field: func(c *Config) Value { return commaSeparated(&c.Export.By) },
}, {
	Name: "slot", Help: "keep the decisions of one `slot`: planner or reflex", Complete: oneOf(memory.SlotPlanner, memory.SlotReflex),
	field: func(c *Config) Value { return text.bind(&c.Export.Slot) },
}, {
	Name: "relabel", Help: "label every row with the rules' answer, whoever decided",
	field: func(c *Config) Value { return boolean.bind(&c.Export.Relabel) },
}}

var exportWorldSettings = []Setting{{
	Name: "world", Help: "the one `world` of the hero's to read (default: all)",
	field: func(c *Config) Value { return text.bind(&c.Export.World) },
}}

var inspectSettings = []Setting{{
	Name: "world", Help: "the `world` to read (default: the latest)",
	field: func(c *Config) Value { return text.optional(&c.Inspect.World, "") },
}, {
	Name: "search", Help: "keep what holds these `words`",
	field: func(c *Config) Value { return text.bind(&c.Inspect.Search) },
}, {
	Name: "last", Help: "keep only the latest rows, this many",
	field: func(c *Config) Value { return count.bind(&c.Inspect.Last) },
}, {
	Name: "brief", Help: "leave out what was sent to a model and what it answered",
	field: func(c *Config) Value { return boolean.bind(&c.Inspect.Brief) },
}, {
	Name: "follow", Help: "keep printing what is added or changed, until stopped",
	field: func(c *Config) Value { return boolean.bind(&c.Inspect.Follow) },
}, {
	Name: "since", Help: "how far back a summary goes, such as 8h or 2d (default: all that is remembered)",
	field: func(c *Config) Value { return age.bind(&c.Inspect.Since) },
}}

var yesSettings = []Setting{{
	Name: "yes", Short: "y", Help: "do not ask first",
	field: func(c *Config) Value { return boolean.bind(&c.Yes) },
}}

var doctorSettings = []Setting{{
	Name: "planner", Help: "a `brain` that must work", Complete: brainKinds,
	field: func(c *Config) Value { return text.bind(&c.Doctor.Planner) },
}, {
	Name: "reflex", Help: "another `brain` that must work", Complete: brainKinds,
	field: func(c *Config) Value { return text.bind(&c.Doctor.Reflex) },
}, {
	Name: "call", Help: "ask each model that is set up one real question, which uses its quota",
	field: func(c *Config) Value { return boolean.bind(&c.Doctor.Call) },
}}

var replaySettings = []Setting{{
	Name: "list", Help: "print the hero's recordings, oldest first, and stop",
	field: func(c *Config) Value { return boolean.bind(&c.Replay.List) },
}}

func oneOf(values ...string) func(*Config) []string {
	return func(*Config) []string { return values }
}

func brainKinds(*Config) []string { return provider.Kinds() }

func storedHeroes(c *Config) []string { return store.Heroes(c.Data) }
