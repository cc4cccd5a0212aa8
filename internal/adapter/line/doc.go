// Package line carries the line protocol of docs/protocol.md over TCP and WebSocket.
//
// A [Wire] is one connection. A hero calls [Address.Dial], and a server [NewTCP] or [NewWebSocket].
package line
