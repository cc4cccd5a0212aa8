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
//
// Each inference belongs to a small part with a file of its own, such as the
// locator, the tracker or the shop. A Conn passes each packet to the parts that
// it concerns, and assembles a frame from them. newConn joins the parts, and
// each knows only those made before it. None locks or does I/O: they run under
// the Player's lock, and put what they have to send in a packet.Outbox.
package crossfire
