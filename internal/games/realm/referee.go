package realm

import "github.com/errant/errant/internal/world"

// The methods of this file are for whoever stages a scene or judges one. What they return shares memory with the Realm.

// Laws returns the unchanging part of the game.
func (r *Realm) Laws() Laws { return r.laws }

// Hero returns the named hero, or nil if it is not in the world.
func (r *Realm) Hero(name string) *Hero {
	if h := r.byName[name]; h != nil && h.here {
		return h
	}
	return nil
}

// Beings returns every creature, and everything that lies about.
func (r *Realm) Beings() []*Being { return r.state.Beings }

// TileAt returns the tile of a cell. Off the map it has no name, and blocks.
func (r *Realm) TileAt(p world.Pos) *world.Kind { return r.tileAt(p) }

// Free reports whether a step onto a cell would succeed.
func (r *Realm) Free(p world.Pos) bool { return r.free(p) }

// Summon adds a spawn, whose being appears at once.
func (r *Realm) Summon(s Spawn) {
	r.state.Spawns = append(r.state.Spawns, s)
	r.respawn()
}

// SetTile changes a cell of the map. One that becomes a chest gets a being to hold its contents.
func (r *Realm) SetTile(p world.Pos, name string) { r.setTile(p, name) }

// Remove takes a being out of the world.
func (r *Realm) Remove(b *Being) { r.remove(b) }
