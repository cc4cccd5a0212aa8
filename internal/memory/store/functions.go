package store

import (
	"database/sql/driver"
	"strings"

	"modernc.org/sqlite"

	"github.com/errant/errant/internal/memory"
)

// These are the functions that queries use beyond SQLite's own.
func init() {
	// holds_words(text, words) is true if the text holds each word. SQLite's own lower() knows only ASCII.
	sqlite.MustRegisterDeterministicScalarFunction("holds_words", 2, func(_ *sqlite.FunctionContext, args []driver.Value) (driver.Value, error) {
		text, _ := args[0].(string)
		words, _ := args[1].(string)
		text = strings.ToLower(text)
		for word := range strings.FieldsSeq(strings.ToLower(words)) {
			if !strings.Contains(text, word) {
				return false, nil
			}
		}
		return true, nil
	})
	// cells_fit(cells, kinds) is true of a whole chunk whose tiles are all among so many.
	sqlite.MustRegisterDeterministicScalarFunction("cells_fit", 2, func(_ *sqlite.FunctionContext, args []driver.Value) (driver.Value, error) {
		cells, _ := args[0].([]byte)
		kinds, _ := args[1].(int64)
		return unpackCells(cells, new(memory.Chunk), int(kinds)) == nil, nil
	})
}
