// Package config holds all that a user can set, and decides whether it makes sense.
//
// A [Schema] lists the settings that one command takes. [New] gives its defaults,
// and three sources fill them in: the command line through [Config.Flag], a fleet's
// file through [Config.SetKey], and last the environment through [Config.LoadEnv],
// which sets only what the others have not. Then [Config.Validate] checks the whole.
//
// A new setting is a field here and an entry in settings.go.
package config

import (
	"context"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/errant/errant/internal/adapter/line"
	"github.com/errant/errant/internal/adapter/mud"
	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/games"
	"github.com/errant/errant/internal/games/bundled"
	"github.com/errant/errant/internal/hero"
	"github.com/errant/errant/internal/memory/store"
	"github.com/errant/errant/internal/prompts"
	"github.com/errant/errant/internal/provider"
	"github.com/errant/errant/internal/quota"
	"github.com/errant/errant/internal/worldparse"
)

// DefaultName is the hero's name if none is given.
const DefaultName = "Brin"

// Config is the settings of one command, or of one hero of a fleet. A setting
// that is not in its schema keeps its default. A pointer is nil if it was not given.
type Config struct {
	// Getenv reads the environment, in which brains also find their keys.
	Getenv func(string) string
	// Data is the folder for memories, worlds, recordings and quotas.
	Data string
	// JSON keeps standard output for one JSON document.
	JSON bool
	// Yes agrees to whatever would be asked.
	Yes bool

	Hero   Hero
	Server Server
	World  World
	Brains Brains
	Limits Limits
	Page   Page

	Eval    Eval
	Export  Export
	Inspect Inspect
	Doctor  Doctor
	Replay  Replay

	// storedHero is the hero whose data is to be read.
	storedHero *string

	schema  *Schema
	sources map[string]source
}

// Hero is who plays, and for how long.
type Hero struct {
	Name string
	// Mission replaces the one that the hero remembers. An empty one clears it.
	Mission *string
	// Owners are the players who may give orders in the game.
	Owners []string
	Quiet  bool
	// Resume sets going a hero that was left paused.
	Resume bool
	// Ticks ends a live run, unless it is zero.
	Ticks int
	// RecordMB is the most that its recordings may take. Zero records nothing.
	RecordMB int
}

// Server is a game's server: the one to join, or the one to be.
type Server struct {
	// URL is empty for a bundled world.
	URL      string
	Listen   string
	Password string
	// Archetypes is a file of Crossfire's, or NoArchetypes. If it is empty, the installed one is used.
	Archetypes string
	// These are for a MUD. Profile is a file, and may be empty.
	Profile, Charset string
	BotsAllowed      bool

	// Dial, if a Go program has set it, takes the place of URL and of a bundled world.
	Dial func(context.Context) (worldparse.Conn, error)

	// Address is set by Validate, from URL, and MUD if that is a MUD's.
	Address line.Address
	MUD     mud.Config
}

// NoArchetypes is the value, in any letter case, that plays Crossfire without its table of pictures.
const NoArchetypes = "none"

// World is a bundled game.
type World struct {
	Game string
	Seed *uint64
	// Tick also paces somebody else's server, if that runs in lockstep.
	Tick     *time.Duration
	MazeFile string
	// Variant gets its Maze from MazeFile, and Kind is found from Game, in Validate.
	Variant games.Variant
	Kind    games.Kind
}

// Brains are who decides, and how they are asked.
type Brains struct {
	// Planners and Reflexes are empty for the built-in policy. Only a comparison takes more than one.
	Planners, Reflexes []string
	// Also are further brains that the page may swap in.
	Also                  []string
	PromptsDir            string
	Wording, Labels       string
	PromptStyle, Thinking string
	// PromptTokens is zero for each brain's own size of turn.
	PromptTokens int
	// Rotations and Shortlist are zero for all.
	Rotations, Shortlist int

	// Own are the kinds of brain that a Go program has added.
	Own []brain.Provider

	// These are set by Validate. There is at least one pair, and Spares are from Also.
	Pairs   []Pair
	Spares  []provider.List
	Prompts *prompts.Set
	Style   prompts.Style
}

// Pair is the brains of a hero's two slots.
type Pair struct{ Planner, Reflex provider.List }

// Limits are what the brains may use.
type Limits struct {
	// RPM and Daily replace a provider's own limits. Zero is no limit.
	RPM, Daily *int
	MaxCost    *float64
	// PriceText is "IN,OUT", and Price is set from it by Validate.
	PriceText string
	Price     *brain.Price
	// Timeout is zero for the provider's own.
	Timeout time.Duration
}

// Page says where the page is served.
type Page struct {
	// Address is empty for the first free port. Validate makes any other HOST:PORT, unless it is off.
	Address string
	Token   string
}

// Off reports whether no page is wanted.
func (p Page) Off() bool { return strings.EqualFold(p.Address, "off") }

// Eval is which episodes a comparison plays.
type Eval struct {
	// SeedsText is a list such as "1,5,10-12", and Seeds is set from it by Validate.
	SeedsText string
	Seeds     []uint64
	// Ticks is the most in one episode.
	Ticks   *int
	PlayOn  bool
	Latency time.Duration
	// Lag is nil to leave it to the game.
	Lag *Span
	// Jobs is zero to let the brains decide how many episodes are played at once.
	Jobs int
	// Report is an HTML file to write.
	Report string
	// MissionsFile is empty for the built-in suite, and MissionNames for all of its missions.
	MissionsFile string
	MissionNames []string
	ListMissions bool
	// SentencesFile, if set, replaces their sentences.
	SentencesFile string
}

// Export is which decisions become training rows, and where they go.
type Export struct {
	// Source is a game to play, a journal's folder, or empty for a stored hero.
	// Validate sets Plays if it is a game, and then World and Eval say how to play it.
	Source string
	Plays  bool
	// Out is empty for standard output. By, Slot and World are empty for all.
	Out     string
	By      []string
	Slot    string
	World   string
	Relabel bool
}

// Inspect is which part of a stored hero's memory to show.
type Inspect struct {
	World  *string
	Search string
	// Last is zero for all rows.
	Last          int
	Brief, Follow bool
	// Since is how far back a summary goes. Zero is all that is remembered.
	Since time.Duration
}

// Doctor is the brains that must work.
type Doctor struct {
	Planner, Reflex string
	// Call asks each model one question.
	Call bool
	// Required is set by Validate, from both.
	Required []brain.Choice
}

// Replay is what to do with a stored hero's recordings.
type Replay struct{ List bool }

// New returns the defaults, ready to take the settings of a schema.
func New(schema *Schema, getenv func(string) string) *Config {
	return &Config{
		Getenv: getenv,
		Data:   defaultData(getenv),
		Hero:   Hero{Name: DefaultName, RecordMB: 64},
		Server: Server{Listen: "127.0.0.1:7170"},
		World:  World{Game: bundled.Kinds[0].Name},
		Brains: Brains{Wording: terrain, Labels: direction, PromptStyle: autoStyle, Thinking: string(brain.ThinkAuto), Shortlist: hero.Shortlist},
		Eval:   Eval{SeedsText: "1-10"},
		Doctor: Doctor{Planner: brain.Policy, Reflex: brain.Policy},

		schema:  schema,
		sources: map[string]source{},
	}
}

// NewMember returns the defaults for one hero of the fleet that c is for. It is not recorded unless it asks to be.
func (c *Config) NewMember(name string) *Config {
	member := New(fleetMember, c.Getenv)
	member.Data, member.Hero = c.Data, Hero{Name: name}
	return member
}

func defaultData(getenv func(string) string) string {
	if base := getenv("XDG_DATA_HOME"); filepath.IsAbs(base) {
		return filepath.Join(base, "errant")
	}
	if base, err := os.UserConfigDir(); err == nil && (runtime.GOOS == "windows" || runtime.GOOS == "darwin") {
		return filepath.Join(base, "errant")
	}
	return filepath.Join(getenv("HOME"), ".local", "share", "errant")
}

// StoredHero is the hero whose data is to be read: the one named, or else the only one in the data folder.
func (c *Config) StoredHero() string {
	if c.storedHero != nil {
		return *c.storedHero
	}
	if names := store.Heroes(c.Data); len(names) == 1 {
		return names[0]
	}
	return DefaultName
}

// HeroConfig is what the step function needs of a valid Config, apart from its slots.
func (c *Config) HeroConfig() hero.Config {
	return hero.Config{
		Name: c.Hero.Name, Mission: c.Hero.Mission, Owners: c.Hero.Owners, Quiet: c.Hero.Quiet, Resume: c.Hero.Resume,
		Prompts: c.Brains.Prompts, Style: c.Brains.Style, Shortlist: c.Brains.Shortlist,
	}
}

// choices are all the brains that a valid Config names.
func (c *Config) choices() (all []brain.Choice) {
	for _, pair := range c.Brains.Pairs {
		all = slices.Concat(all, pair.Planner.Choices, pair.Reflex.Choices)
	}
	for _, spare := range c.Brains.Spares {
		all = append(all, spare.Choices...)
	}
	return all
}

// WarnOfKeys logs each key that some valid Configs, with one environment, would send to several hosts.
func WarnOfKeys(log *slog.Logger, configs ...*Config) {
	var choices []brain.Choice
	var setup brain.Setup
	for _, c := range configs {
		choices, setup.Getenv = append(choices, c.choices()...), c.Getenv
	}
	for _, warning := range provider.KeyWarnings(setup, choices) {
		log.Warn(warning)
	}
}

// QuotaConfig is what fallback chains need of a valid Config, apart from a ledger.
// Each call makes a new budget, so chains that spend together must share one result.
func (c *Config) QuotaConfig() quota.Config {
	q := quota.Config{
		Setup: brain.Setup{Getenv: c.Getenv, Data: c.Data, Thinking: brain.Thinking(c.Brains.Thinking)},
		RPM:   c.Limits.RPM, Daily: c.Limits.Daily, Price: c.Limits.Price, Timeout: c.Limits.Timeout,
		PromptTokens: c.Brains.PromptTokens,
	}
	switch b := c.Brains; {
	case b.PromptStyle != autoStyle:
		q.Brief = new(b.PromptStyle == shortStyle)
	case b.PromptTokens > 0 || b.Prompts.ShapesFullPrompt():
		q.Brief = new(false) // The user has shaped the full prompt, and expects it to be sent.
	}
	if c.Limits.MaxCost != nil {
		q.Budget = quota.NewBudget(*c.Limits.MaxCost)
	}
	return q
}
