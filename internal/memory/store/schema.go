package store

import (
	"database/sql/driver"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// heroMigrations lead to the present format of a hero's database. A released
// one is never edited: a change is a new entry.
var heroMigrations = []string{`
CREATE TABLE hero (name TEXT NOT NULL, dropped_rows INTEGER NOT NULL DEFAULT 0);
CREATE TABLE tokens (server TEXT PRIMARY KEY, token TEXT NOT NULL);
CREATE TABLE worlds (
	world INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, visit INTEGER NOT NULL,
	rules TEXT NOT NULL DEFAULT '{}', tiles TEXT NOT NULL DEFAULT '[]', lore TEXT NOT NULL DEFAULT '{}');
CREATE TABLE chunks (
	world INTEGER NOT NULL, area TEXT NOT NULL, x INTEGER NOT NULL, y INTEGER NOT NULL, cells BLOB NOT NULL,
	PRIMARY KEY (world, area, x, y));
CREATE TABLE events (
	world INTEGER NOT NULL, rev INTEGER NOT NULL, id INTEGER NOT NULL, tick INTEGER, last INTEGER, count INTEGER,
	kind TEXT, speaker TEXT, name TEXT, text TEXT, PRIMARY KEY (world, id));
CREATE TABLE actions (
	world INTEGER NOT NULL, rev INTEGER NOT NULL, id INTEGER NOT NULL, tick INTEGER, last INTEGER, count INTEGER,
	kind TEXT, what TEXT, chooser TEXT, outcome TEXT, why TEXT, PRIMARY KEY (world, id));
CREATE TABLE shortages (
	world INTEGER NOT NULL, rev INTEGER NOT NULL, id INTEGER NOT NULL, tick INTEGER, item TEXT, count INTEGER,
	needs INTEGER, option TEXT, found_by TEXT, made_good INTEGER, PRIMARY KEY (world, id));
CREATE TABLE decisions (
	world INTEGER NOT NULL, rev INTEGER NOT NULL, id INTEGER NOT NULL, tick INTEGER, slot TEXT, chooser TEXT, model TEXT,
	stands_in TEXT, options TEXT, choice TEXT, queued TEXT, outcome TEXT, error TEXT, thoughts TEXT, goal TEXT, plan TEXT,
	system TEXT, prompt TEXT, schema TEXT, chain TEXT, answer TEXT, millis INTEGER, tokens_in INTEGER, tokens_out INTEGER,
	cost REAL, weighing TEXT, facts TEXT, PRIMARY KEY (world, id));
CREATE TABLE master_prompts (hash TEXT PRIMARY KEY, text TEXT NOT NULL);
CREATE TABLE sprites (world INTEGER NOT NULL, name TEXT NOT NULL, png BLOB NOT NULL, PRIMARY KEY (world, name))`, `
CREATE TABLE checkpoints (
	world INTEGER NOT NULL, time INTEGER NOT NULL, tick INTEGER NOT NULL, serial INTEGER NOT NULL, totals TEXT NOT NULL,
	PRIMARY KEY (world, time))`, `
CREATE TABLE rooms (world INTEGER NOT NULL, id TEXT NOT NULL, room TEXT NOT NULL, PRIMARY KEY (world, id))`}

// checkpointsFormat is the first that has checkpoints. In it the table of tokens is empty, since [Credentials] has them.
const checkpointsFormat = 2

// roomsFormat is the first that has rooms.
const roomsFormat = 3

// heroTables are all that heroMigrations make.
var heroTables = slices.Concat([]string{"hero", "tokens", "worlds", "chunks", "sprites", "master_prompts", "checkpoints", "rooms"}, tableNames)

// Table maps one kind of row to its table.
type Table[T memory.Row] struct {
	name    string
	columns string
	// fields returns a pointer for each column, to be scanned into or written from.
	fields func(*T) []any
	// searched is the text that a search looks in, with the words that tables show for an empty or a coded value. Keep is
	// the most rows of one world.
	searched string
	keep     int
}

// The tables of rows.
var (
	Events = Table[memory.Event]{
		"events", "id, tick, last, count, kind, speaker, name, text",
		func(e *memory.Event) []any {
			return []any{&e.ID, &e.Tick, &e.Last, &e.Count, &e.Kind, &e.From, &e.Name, &e.Text}
		},
		"concat_ws(' ', kind, iif(name = '', speaker, name), text)", 20_000,
	}
	Actions = Table[memory.Action]{
		"actions", "id, tick, last, count, kind, what, chooser, outcome, why",
		func(a *memory.Action) []any {
			return []any{&a.ID, &a.Tick, &a.Last, &a.Count, &a.Kind, &a.What, &a.By, &a.Outcome, &a.Why}
		},
		"concat_ws(' ', kind, what, chooser, iif(chooser = 'user', 'you', ''), iif(outcome = '', 'running', outcome || ':'), why)", 50_000,
	}
	Shortages = Table[memory.Shortage]{
		"shortages", "id, tick, item, count, needs, option, found_by, made_good",
		func(s *memory.Shortage) []any {
			return []any{&s.ID, &s.Tick, &s.Item, &s.Count, &s.Needs, &s.For, &s.Found, &s.MadeGood}
		},
		"concat_ws(' ', item, option, found_by, iif(found_by = 'check', 'its own', 'the server'), iif(made_good IS NULL, 'not yet', ''))", 10_000,
	}
	Decisions = Table[memory.Decision]{
		"decisions", "id, tick, slot, chooser, model, stands_in, options, choice, queued, outcome, error, " +
			"thoughts, goal, plan, system, prompt, schema, chain, answer, millis, tokens_in, tokens_out, cost, weighing, facts",
		func(d *memory.Decision) []any {
			return []any{
				&d.ID, &d.Tick, &d.Slot, &d.By, &d.Model, &d.StandsIn, asJSON{&d.Options}, &d.Choice, asJSON{&d.Then}, &d.Outcome, &d.Error,
				&d.Thoughts, &d.Goal, &d.Plan, &d.System, &d.Prompt, &d.Schema, &d.Chain, &d.Answer, &d.Millis, &d.TokensIn, &d.TokensOut, &d.Cost,
				asJSON{&d.Weighing}, asJSON{&d.Case},
			}
		},
		"concat_ws(' ', slot, chooser, iif(chooser = 'user', 'you', ''), iif(choice = '', 'no usable answer', choice), " +
			"iif(outcome = '', 'running', outcome), error, thoughts)", 20_000,
	}
)

// asJSON is a column that holds what a pointer points to, as JSON.
type asJSON struct{ to any }

func (j asJSON) Value() (driver.Value, error) {
	text, err := json.Marshal(j.to)
	return string(text), err
}

func (j asJSON) Scan(src any) error {
	text, _ := src.(string)
	if err := json.Unmarshal([]byte(text), j.to); err != nil {
		return fmt.Errorf("%w: %w", errUnreadable, err)
	}
	return nil
}

// packCells writes each cell of a chunk as two varints: its tile's index in
// worlds.tiles, and its tick less that of the cell before.
func packCells(c *memory.Chunk) []byte {
	packed, before := make([]byte, 0, 3*len(c.Tiles)), 0
	for i, id := range c.Tiles {
		packed = binary.AppendVarint(binary.AppendUvarint(packed, uint64(id)), int64(c.Seen[i]-before))
		before = c.Seen[i]
	}
	return packed
}

func unpackCells(packed []byte, c *memory.Chunk, kinds int) error {
	before := 0
	for i := range c.Tiles {
		id, n := binary.Uvarint(packed)
		delta, m := binary.Varint(packed[max(n, 0):])
		if n <= 0 || m <= 0 || id >= uint64(kinds) {
			return fmt.Errorf("%w: the cells at %s", errUnreadable, c.Origin)
		}
		before += int(delta)
		c.Tiles[i], c.Seen[i], packed = world.TileID(id), before, packed[n+m:]
	}
	return nil
}
