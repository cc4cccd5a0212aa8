// Package world holds the nouns that every other package shares.
//
// A server describes its game in a [Rulebook], which a [Book] indexes. Each tick it
// sends a [Frame], and the hero answers with an [Act]. A brain never chooses
// acts: it picks an [Option], whose [Goal] the planner turns into acts.
package world
