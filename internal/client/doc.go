// Package client is one hero.
//
// [Hero.Step] is all of its behaviour: one [Input] goes in and [Effects] come
// out, with no I/O and no clock. [Run] gives a Hero its goroutines, its
// connection and its store. Evaluation and tests call Step directly.
package client
