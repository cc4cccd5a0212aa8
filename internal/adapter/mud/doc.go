// Package mud plays a text MUD over telnet, and gives the hero the frames and results of a game of rooms.
//
// A [Player] lasts for a run, and dials a [Conn] for each connection. One goroutine, the session, does all of a Conn's work
// in straight lines: it types a command, waits for the answer, and meanwhile sends a frame on each tick. Its parts are:
//
//   - terminal: turns the stream into blocks of lines, each ended by a prompt or a silence, and keeps secrets out of them.
//   - login: answers the questions before the game.
//   - scene: reads each block, whatever was asked, into the room, the fight, the body and the events.
//   - actor: carries out one act, and then asks what the hero needs to know next.
//
// All wording comes from a [profile.Profile].
package mud
