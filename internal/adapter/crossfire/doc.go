// Package crossfire lets a hero play Crossfire 1.75, by turning its packets
// into the frames, rulebook and acts of Errant's own protocol.
//
// A [Player] lasts for a run, and holds what outlives a connection: the maps
// that it has fitted together, the rulebook so far, and the milestones.
// [Player.Dial] returns a [Conn], which takes a hello and acts, and gives a
// welcome and a frame for each of the server's ticks.
//
// The server sends pictures and words, and no positions, passability or names of
// things in view. Those are inferred; docs/crossfire.md says how.
package crossfire
