package store

import (
	"database/sql"
	"errors"
	"os"
	"time"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// Checkpoint is how things stood in a world at one time. The memories count only ticks, so it is what dates them.
type Checkpoint struct {
	Time time.Time `json:"-"`
	// Tick and Serial are the hero's clock and its latest row's id.
	Tick   int   `json:"-"`
	Serial int64 `json:"-"`
	// Undated is true of the one that stands for all earlier play, whose times format 1 did not keep or damage has taken.
	Undated bool `json:"undated,omitempty"`

	Deaths int `json:"deaths,omitempty"`
	Score  int `json:"score,omitempty"`
	Money  int `json:"money,omitempty"`
	// Items are those in the bag and in the hero's stores, and Buildings are by tile.
	Items     world.Bag    `json:"items,omitempty"`
	Buildings world.Bag    `json:"buildings,omitempty"`
	Usage     memory.Usage `json:"usage"`
}

// CheckpointOf sums up a state.
func CheckpointOf(s *memory.State, at time.Time) Checkpoint {
	c := Checkpoint{
		Time: at, Tick: s.Now, Serial: s.Serial, Deaths: s.PastDeaths + s.Deaths, Score: s.PastScore + s.Last.Score, Money: s.Last.Money,
		Items: s.Last.Bag.Clone(), Buildings: world.Bag{}, Usage: s.Usage,
	}
	for _, store := range s.Stores {
		if store.Name == "" {
			continue // It was given or thrown away.
		}
		for item, n := range store.Items {
			c.Items.Add(item, n)
		}
	}
	for _, b := range s.Buildings {
		c.Buildings.Add(b.Tile, 1)
	}
	return c
}

func undatedCheckpoint(s *memory.State, written time.Time) Checkpoint {
	c := CheckpointOf(s, written)
	c.Undated = true
	return c
}

func putCheckpoint(b batch, worldID int64, c Checkpoint) error {
	return b.exec("INSERT OR REPLACE INTO checkpoints VALUES (?, ?, ?, ?, ?)", worldID, c.Time.UnixMilli(), c.Tick, c.Serial, asJSON{c})
}

// thinCheckpoints keeps all those of the last ten minutes, the last of each minute for two days, and of each hour before that.
func thinCheckpoints(b batch, worldID int64, now time.Time) (err error) {
	for _, tier := range [...]struct{ age, every time.Duration }{{10 * time.Minute, time.Minute}, {48 * time.Hour, time.Hour}} {
		err = errors.Join(err, b.exec(`DELETE FROM checkpoints WHERE world = ?1 AND time < ?2
			AND time NOT IN (SELECT max(time) FROM checkpoints WHERE world = ?1 GROUP BY time / ?3) AND totals NOT LIKE '{"undated"%'`,
			worldID, now.Add(-tier.age).UnixMilli(), tier.every.Milliseconds()))
	}
	return err
}

// dateWorlds gives each world that has no checkpoint an undated one, at the time when the file was last written.
func dateWorlds(b batch, written time.Time) error {
	undated := map[int64]*memory.State{}
	err := each(b, func(rows *sql.Rows) error {
		var (
			id    int64
			state memory.State
		)
		err := rows.Scan(&id, asJSON{&state})
		undated[id] = &state
		return err
	}, "SELECT world, lore FROM worlds WHERE NOT EXISTS (SELECT 1 FROM checkpoints WHERE world = worlds.world)")
	for id, state := range undated {
		err = errors.Join(err, putCheckpoint(b, id, undatedCheckpoint(state, written)))
	}
	return err
}

// lastWritten is when the database at path last changed, or zero if there is none.
func lastWritten(path string) (at time.Time) {
	for _, file := range []string{path, path + "-wal"} {
		if info, err := os.Stat(file); err == nil && info.Size() > 0 && info.ModTime().After(at) {
			at = info.ModTime()
		}
	}
	return at
}

// Checkpoints returns those of a world that are after a time, oldest first, and the last that is not.
// That one is zero if the hero had yet to enter the world.
func (r *Reader) Checkpoints(name string, since time.Time) (before Checkpoint, after []Checkpoint, err error) {
	keep := func(c Checkpoint) {
		if c.Time.After(since) {
			after = append(after, c)
		} else {
			before = c
		}
	}
	if r.format < checkpointsFormat {
		state, err := r.State(name)
		keep(undatedCheckpoint(&state, lastWritten(r.path)))
		return before, after, err
	}
	err = each(r.db, func(rows *sql.Rows) error {
		var (
			c      Checkpoint
			millis int64
		)
		err := rows.Scan(&millis, &c.Tick, &c.Serial, asJSON{&c})
		c.Time = time.UnixMilli(millis)
		keep(c)
		return err
	}, `WITH own AS (SELECT * FROM checkpoints WHERE world = (SELECT world FROM worlds WHERE name = ?))
		SELECT time, tick, serial, totals FROM own WHERE time >= coalesce((SELECT max(time) FROM own WHERE time <= ?), 0) ORDER BY time`, name, since.UnixMilli())
	return before, after, r.explain(err)
}

// LastPlayed is when the hero was last in any world, or zero if it never was.
func (r *Reader) LastPlayed() (time.Time, error) {
	if r.format < checkpointsFormat {
		return lastWritten(r.path), nil
	}
	var millis sql.NullInt64
	if err := r.db.QueryRow("SELECT max(time) FROM checkpoints").Scan(&millis); err != nil || !millis.Valid {
		return time.Time{}, r.explain(err)
	}
	return time.UnixMilli(millis.Int64), nil
}
