package store

import (
	"database/sql"
	"fmt"
	"strings"
)

// soundContents holds, for each table whose values have a shape, the condition that a row's do.
// Cells are numbers, which mean nothing without their world's list of tiles.
var soundContents = map[string]string{
	"worlds":      "json_valid(rules) AND json_valid(tiles) AND json_valid(lore)",
	"chunks":      "cells_fit(cells, (SELECT kinds FROM (SELECT world, json_array_length(tiles) AS kinds FROM worlds LIMIT -1) WHERE world = chunks.world))",
	"decisions":   "json_valid(options) AND json_valid(queued) AND json_valid(weighing) AND json_valid(facts)",
	"checkpoints": "json_valid(totals)",
}

// eachGarbled gives do, for each of a hero's tables, the condition for a row that SQLite can read and that has been overwritten all the same.
func eachGarbled(db querier, do func(table, condition string) error) error {
	for _, table := range heroTables {
		var sound []string
		err := each(db, func(rows *sql.Rows) error {
			var column, kind string
			err := rows.Scan(&column, &kind)
			if column == "made_good" {
				column = "coalesce(made_good, 0)"
			}
			sound = append(sound, fmt.Sprintf("typeof(%s) = '%s'", column, strings.ToLower(kind)))
			return err
		}, "SELECT name, type FROM pragma_table_info(?)", table)
		if contents, shaped := soundContents[table]; shaped && len(sound) > 0 {
			sound = append(sound, contents)
		}
		if err == nil && len(sound) > 0 { // An earlier format lacks some tables.
			err = do(table, "NOT ("+strings.Join(sound, " AND ")+")")
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// checkRows finds the damage to a hero's database that SQLite's own check does not.
func checkRows(db *sql.DB) error {
	return eachGarbled(db, func(table, condition string) error {
		return each(db, func(*sql.Rows) error {
			return fmt.Errorf("%w: part of the table of %s has been overwritten", errUnreadable, table)
		}, "SELECT 1 FROM "+table+" WHERE "+condition)
	})
}
