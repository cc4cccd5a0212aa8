// Package web shows a hero in a browser, and lets a person steer it.
//
// A [Broadcaster] turns the hero's views into frames: a key frame for whoever
// is new, and then differences. It feeds them to viewers and to a recording.
// [Listen] gives a [Site], which serves the embedded page, [Live] or [Replay].
package web
