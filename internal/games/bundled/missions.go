package bundled

import _ "embed"

// Missions is the suite of "errant eval missions", as TOML. It is kept with the games because it uses their names.
//
//go:embed missions.toml
var Missions []byte
