package mud

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/errant/errant/internal/adapter/mud/prose"
	"github.com/errant/errant/internal/adapter/mud/telnet"
	"github.com/errant/errant/internal/world"
)

// side is what a server says beside its text, by GMCP, MSDP or MSSP. All of it is a hint that may be missing.
type side struct {
	body *body
	// roomID is that of the latest room. The others are from the same message, and are taken by the next room that is shown.
	roomID, title string
	ways          []world.Way
	// about names the game, until the rulebook has been told.
	about string
}

// The names that games have for the same figure, in lower case and without underscores.
var (
	healthNames   = [2][]string{{"hp", "health", "hitpoints"}, {"maxhp", "hpmax", "healthmax", "maxhealth"}}
	movementNames = [2][]string{{"moves", "mv", "move", "movement"}, {"maxmoves", "maxmv", "mvmax", "maxmove", "movementmax"}}
	roomIDNames   = []string{"num", "vnum", "id", "roomvnum", "room.vnum"}
)

// fields are the plain values of a message, by such names.
type fields map[string]string

func (f fields) set(name, value string, s *secrets) {
	const longest = 80
	f[strings.ReplaceAll(strings.ToLower(name), "_", "")] = world.Line(s.hide(new(prose.Painter).Paint(value).Text), longest)
}

func (f fields) first(names ...string) string {
	for _, name := range names {
		if f[name] != "" {
			return f[name]
		}
	}
	return ""
}

func (s *side) readGMCP(msg telnet.GMCP, secrets *secrets) {
	var object map[string]any
	decoder := json.NewDecoder(strings.NewReader(string(msg.Value)))
	decoder.UseNumber()
	if decoder.Decode(&object) != nil {
		return
	}
	f := fields{}
	for _, name := range world.Sorted(object) {
		switch value := object[name].(type) {
		case string, json.Number:
			f.set(name, fmt.Sprint(value), secrets)
		}
	}
	switch msg.Name {
	case "room.info":
		s.setRoom(f.first(roomIDNames...))
		s.title = f.first("name", "title")
		exits, _ := object["exits"].(map[string]any)
		s.ways = prose.ReadWays(strings.Join(world.Sorted(exits), ", "))
	case "char.vitals", "char.maxstats", "char.status":
		s.readFigures(f)
	}
}

func (s *side) readVariables(all telnet.Variables, secrets *secrets) {
	f := fields{}
	for _, name := range world.Sorted(all) {
		f.set(name, all[name], secrets)
	}
	if f["players"]+f["uptime"]+f["codebase"] != "" {
		s.about = strings.TrimSpace(f["name"] + " " + f["codebase"])
		return
	}
	if id := f.first("roomvnum", "room.vnum"); id != "" {
		s.setRoom(id)
	}
	s.readFigures(f)
}

// setRoom takes an id, unless it is one of those by which games hide a room's.
func (s *side) setRoom(id string) {
	s.roomID = id
	if id == "0" || strings.HasPrefix(id, "-") {
		s.roomID = ""
	}
}

func (s *side) readFigures(f fields) {
	s.body.hp.set(f.first(healthNames[0]...), f.first(healthNames[1]...))
	s.body.moves.set(f.first(movementNames[0]...), f.first(movementNames[1]...))
	if level, _, _ := strings.Cut(f["level"], " "); prose.Number(level) > 0 {
		s.body.level = prose.Number(level)
	}
}
