package mudtest

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

const heroBlow = 3

func capital(s string) string { return strings.ToUpper(s[:1]) + s[1:] }

func (g *Game) here() *Room { return g.Rooms[g.At] }

func (g *Game) look() string {
	room := g.here()
	if room.Dark {
		return "It is pitch black..."
	}
	var ways, things []string
	for _, way := range slices.Sorted(maps.Keys(room.Ways)) {
		if room.Doors[way] == "" {
			ways = append(ways, []string{way, way[:1]}[g.Family])
		}
	}
	for _, mob := range room.Mobs {
		things = append(things, mob.Sentence)
	}
	lines := []string{"\x1b[36m" + room.Title + "\x1b[0m", room.Text}
	if g.Numbers {
		lines[0] = fmt.Sprintf("\xff\xfa\xc9Room.Info {\"num\":%q}\xff\xf0", g.At) + lines[0]
	}
	if g.exits {
		lines = append(lines, fmt.Sprintf([]string{"[Exits: %s]", "[ Exits: %s ]"}[g.Family], strings.Join(ways, " ")))
	}
	return strings.Join(slices.Concat(lines, room.Items, things), "\n")
}

// mob finds the first that has a word which begins with a keyword. Players come first.
func (g *Game) mob(keyword string) *Mob {
	for _, players := range []bool{true, false} {
		for _, mob := range g.here().Mobs {
			if mob.Player == players && keyword != "" && strings.Contains(strings.ToLower(" "+mob.Name), " "+strings.ToLower(keyword)) {
				return mob
			}
		}
	}
	return nil
}

// takeOut removes the first item of a list that has a word, and returns it. It is empty if there is none.
func takeOut(list *[]string, word string) string {
	i := slices.IndexFunc(*list, func(item string) bool { return slices.Contains(strings.Fields(item), word) })
	if i < 0 {
		return ""
	}
	item := (*list)[i]
	*list = slices.Delete(*list, i, i+1)
	return item
}

func (g *Game) obey(line string) string {
	verb, rest, _ := strings.Cut(line, " ")
	room := g.here()
	if secret, ok := room.Secrets[line]; ok {
		way, to, _ := strings.Cut(secret, " ")
		room.Ways[way] = to
		return "From the first fork you see that the branches make a ladder."
	}
	switch verb {
	case "":
		return ""
	case "who", "score", "inventory", "equipment", "say", "tell":
		return g.report(verb, rest)
	case "stand", "wake":
		g.position = ""
		return "You stand up."
	}
	switch {
	case g.position == "sleep":
		return "In your dreams, or what?"
	case verb == "look":
		return g.look()
	case verb == "rest", verb == "sleep":
		g.position = verb
		return "You " + verb + "."
	case verb == "exits":
		return "Obvious exits:\n" + strings.Join(slices.Sorted(maps.Keys(room.Ways)), " - somewhere\n") + " - somewhere"
	case verb == "autoexit":
		g.exits = !g.exits
		return "Done."
	case verb == "follow":
		g.Leader = strings.TrimSuffix(rest, "self")
		return "Very well."
	case slices.Contains([]string{"north", "south", "east", "west", "up", "down"}, verb):
		return g.walk(verb)
	case verb == "open", verb == "unlock":
		return g.work(verb, rest)
	case verb == "consider", verb == "kill", verb == "flee":
		return g.fight(verb, g.mob(rest))
	}
	return g.handle(verb, rest)
}

func (g *Game) report(verb, rest string) string {
	switch verb {
	case "who":
		names := []string{g.Name}
		for _, room := range g.Rooms {
			for _, mob := range room.Mobs {
				if mob.Player {
					names = append(names, mob.Name)
				}
			}
		}
		return "[ 1 War] " + strings.Join(names, " the Novice\n[ 1 War] ") + " the Novice\n\nPlayers found: " + fmt.Sprint(len(names))
	case "score":
		return fmt.Sprintf("You are %s, level 1.\nYou have %d(%d) hit, 100(100) mana and 90(90) movement points.\nYou have scored %d exp, and have %d gold coins.",
			g.Name, g.HP, fullHP, g.Gained, g.Gold)
	case "inventory":
		return "You are carrying:\n  " + strings.Join(orNothing(g.Bag), "\n  ")
	case "equipment":
		return "You are using:\n" + strings.Join(orNothing(g.Worn), "\n")
	}
	return "You " + verb + " '" + rest + "'"
}

func orNothing(list []string) []string {
	if len(list) == 0 {
		return []string{"Nothing."}
	}
	return list
}

func (g *Game) walk(way string) string {
	switch room := g.here(); {
	case g.foe != nil:
		return "No way! You are still fighting!"
	case g.position != "":
		return "Nah... You feel too relaxed..."
	case room.Ways[way] == "":
		return "Alas, you cannot go that way."
	case room.Doors[way] != "":
		return "The door is closed."
	default:
		g.At, g.corpse = room.Ways[way], nil
		return g.look()
	}
}

func (g *Game) work(verb, way string) string {
	switch doors := g.here().Doors; {
	case doors[way] == "":
		return "I see no " + way + " here."
	case verb == "open" && doors[way] == "locked":
		return "It's locked."
	case verb == "open":
		delete(doors, way)
	case !slices.Contains(g.Bag, "a brass key"):
		return "You lack the key."
	default:
		doors[way] = "closed"
	}
	return "Ok."
}

func (g *Game) fight(verb string, mob *Mob) string {
	switch {
	case verb == "flee" && g.foe == nil:
		return "You aren't fighting anyone."
	case verb == "flee":
		g.foe = nil
		return g.walk(slices.Min(slices.Collect(maps.Keys(g.here().Ways)))) + "\nYou flee from combat!"
	case mob == nil:
		return "They're not here."
	case verb == "consider":
		return mob.Rating
	}
	g.foe, g.position, g.Struck = mob, "", append(g.Struck, mob.Name)
	return "Your slash misses " + mob.Name + "."
}

var places = map[string]string{"boots": "<worn on feet> ", "hat": "<worn on head> ", "dagger": "<wielded> "}

func (g *Game) handle(verb, rest string) string {
	word, to, _ := strings.Cut(rest, " ")
	wares := g.here().Wares
	switch {
	case verb == "list" && wares == nil:
		return "You can't do that here."
	case verb == "list":
		list := "[Lv Price Qty] Item"
		for _, name := range slices.Sorted(maps.Keys(wares)) {
			list += fmt.Sprintf("\n[ 1 %5d -- ] %s", wares[name], name)
		}
		return list
	case verb == "buy":
		names := slices.Sorted(maps.Keys(wares))
		if name := takeOut(&names, word); name != "" && wares[name] <= g.Gold {
			g.Gold, g.Bag = g.Gold-wares[name], append(g.Bag, name)
			return "You buy " + name + "."
		}
		return "The gnome tells you 'No.'"
	case verb == "get" && rest == "all corpse":
		g.corpse, g.here().remains = append(g.corpse, g.here().remains...), nil
		got := "You get " + strings.Join(orNothing(g.corpse), " and ") + " from the corpse."
		if takeOut(&g.corpse, "coins") != "" {
			g.Gold += 12
		}
		g.Bag, g.corpse = append(g.Bag, g.corpse...), nil
		return got
	case verb == "get":
		return "You can't take that."
	case !slices.Contains([]string{"wear", "wield", "eat", "give", "sell", "drop"}, verb):
		return "Huh?"
	case (verb == "wear" || verb == "wield") && places[word] == "", verb == "give" && g.mob(to) == nil, verb == "sell" && wares == nil:
		return "You can't do that."
	}
	item := takeOut(&g.Bag, word)
	switch {
	case item == "":
		return "You do not have that item."
	case verb == "wear", verb == "wield":
		g.Worn = append(g.Worn, places[word]+item)
	case verb == "give":
		g.mob(to).Loot = append(g.mob(to).Loot, item)
	case verb == "sell":
		g.Gold++
	}
	return "You " + verb + " " + item + "."
}

// round heals the hero, or plays a round of its fight.
func (g *Game) round() {
	room := g.here()
	if i := slices.IndexFunc(room.Mobs, func(m *Mob) bool { return m.Aggressive }); i >= 0 && g.foe == nil {
		g.foe, g.position = room.Mobs[i], ""
	}
	foe := g.foe
	if foe == nil {
		if g.position != "" && g.HP < fullHP {
			g.HP++
			g.Tell("The wind blows.")
		}
		return
	}
	foe.HP, g.HP = foe.HP-heroBlow, g.HP-foe.Bite
	text := capital(foe.Name) + "'s bite scratches you.\nYour slash wounds " + foe.Name + "."
	switch {
	case g.HP <= 0:
		g.die(text)
		return
	case foe.HP <= 0:
		room.Mobs = slices.DeleteFunc(room.Mobs, func(m *Mob) bool { return m == foe })
		g.foe, g.corpse, g.Gained = nil, foe.Loot, g.Gained+foe.Gain
		text += fmt.Sprintf("\n%s is DEAD!!\nYou receive %d experience points.", capital(foe.Name), foe.Gain)
	case foe.Condition != "":
		text += "\n" + capital(foe.Name) + " " + foe.Condition
	}
	g.Tell("\n" + text)
}

func (g *Game) die(text string) {
	g.here().Items, g.here().remains = append(g.here().Items, "The corpse of "+g.Name+" is lying here."), g.Bag
	g.foe, g.At, g.HP, g.Bag, g.Worn = nil, "green", 1, nil, nil
	g.Deaths++
	if g.Family == Circle {
		g.link.playing, g.HP = false, fullHP
		g.link.send("\n" + text + "\nYou are dead!  Sorry...\n" + menu)
		return
	}
	g.position = "rest"
	g.Tell(text + "\nYou have been KILLED!!")
}

// Arrive puts another player in the hero's room. It is for use inside Do.
func (g *Game) Arrive(name string) *Mob {
	player := &Mob{Name: name, Sentence: name + " the Novice is standing here.", HP: fullHP, Rating: "Easy.", Player: true}
	g.here().Mobs = append(g.here().Mobs, player)
	g.Tell(name + " has arrived.")
	return player
}

// Lead has a player who is in the hero's room walk out of it. It is for use inside Do.
func (g *Game) Lead(player *Mob, way string) {
	from := g.here()
	from.Mobs = slices.DeleteFunc(from.Mobs, func(m *Mob) bool { return m == player })
	to := g.Rooms[from.Ways[way]]
	to.Mobs = append(to.Mobs, player)
	text := player.Name + " leaves " + way + "."
	if g.Leader == player.Name {
		text += "\nYou follow " + player.Name + ".\n" + g.walk(way)
	}
	g.Tell(text)
}
