// Package worldparse holds the messages of docs/protocol.md, and the [Conn] that carries them.
//
// [Decode] and [Encode] turn a line into a message and back. Each package under adapter makes a Conn
// from one kind of server.
package worldparse
