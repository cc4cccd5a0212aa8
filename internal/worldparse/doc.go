// Package worldparse turns bytes into world values and back: the line protocol
// of docs/protocol.md, over TCP and WebSocket.
//
// A [Wire] carries lines. [Decode] and [Encode] turn a line into a message and
// back. A hero calls [Address.Dial], and a server [NewTCP] or [NewWebSocket].
package worldparse
