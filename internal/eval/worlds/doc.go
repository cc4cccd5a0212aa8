// Package worlds tests the whole hero in small worlds that are legal but awkward.
//
// Each world is drawn with package sketch and played in lockstep, so a test gives the same
// ticks on every run. There is one file for each kind of awkwardness.
package worlds
