// Package trace pins the hero's behaviour while its code is moved. Its tests digest every act, question,
// decision and notice of many games, and compare them with testdata/traces.txt.
//
// Run them with -update to accept a change, and with -dump DIR to write out what is digested.
package trace
