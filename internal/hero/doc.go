// Package hero is the step function: all of one hero's behaviour.
//
// [Hero.Step] takes one [Input] and returns [Effects], with no I/O and no clock.
// Live play, evaluation and tests all call it.
package hero
