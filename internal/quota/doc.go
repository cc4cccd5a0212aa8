// Package quota keeps models within their rate limits and the user's budget.
//
// A [FallbackChain] is the list of brains in one slot. It asks the first that may be asked, and moves down
// the list as they run out or fail. A [Ledger] counts the calls of every hero and process that shares it.
package quota
