// Package client plays a hero live.
//
// [Run] gives a hero.Hero its goroutines, its connection, its brains and its store. Those who watch
// get a [View] after each step, and send an [Order].
package client
