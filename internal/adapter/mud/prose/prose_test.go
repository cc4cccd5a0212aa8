package prose

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/errant/errant/internal/adapter/mud/profile"
	"github.com/errant/errant/internal/world"
)

func painted(text string) (lines []Line) {
	var p Painter
	for line := range strings.Lines(text) {
		lines = append(lines, p.Paint(line))
	}
	return lines
}

func readRoom(text string) (Room, bool) {
	r := RoomReader{Profile: profile.Default()}
	return r.Read(painted(text), true, func(string) bool { return false })
}

const mill = "The wheel has not turned for years, and the race is choked with weed and with\nfallen branches.\n"

// rooms holds ways of showing one, with its title, its listed exits and its things.
var rooms = map[string]string{
	"The Old Mill\n  " + mill + "\n[Exits: north down]\n     A sack lies here.\nA rat is here.\n":  "The Old Mill|north down|A sack lies here.,A rat is here.",
	"\x1b[36mThe Old Mill\x1b[0m\n" + mill + "\x1b[36m[ Exits: n (d) ]\x1b[0m\nA rat is here.\n":   "The Old Mill|north down!|A rat is here.",
	"-=- The Old Mill -=-\n" + mill + "Obvious exits:\nNorth - A Lane\nDown  - Too dark to tell\n": "The Old Mill|north down|",
	"The Old Mill [n,sw]\n" + mill: "The Old Mill|north southwest|",
	"The Old Mill(#12)\n" + mill + "Exits: mill yard, loft and weir\nYou see: a sack and two rats\n":              "The Old Mill|mill yard loft weir|a sack,two rats",
	"You are in the old mill. " + mill + "    There are two obvious exits: north and down.\nA rat.\n":             "The old mill|north down|A rat.",
	"You stand up.\nThe Old Mill\n" + mill + "Exits: none.\n":                                                     "The Old Mill||",
	"The Old Mill            N\n------------     W <-(@)-> -\n      S\n" + mill + "\n[NPC] Rat\n[Exits: north]\n": "The Old Mill|north|[NPC] Rat",
	"== The Old Mill ==\n" + mill + "Creatures: a rat\nOn the ground: a pear\nPaths lead north, east (door).\n":   "The Old Mill|north east|a rat",
	"It is pitch black ...\n": "||",
}

func TestRoomsOfSeveralFamilies(t *testing.T) {
	for text, want := range rooms {
		room, found := readRoom(text)
		var ways []string
		for _, w := range room.Ways {
			ways = append(ways, string(w.Dir)+map[bool]string{true: "!"}[w.Door])
		}
		got := room.Title + "|" + strings.Join(ways, " ") + "|" + strings.Join(room.Things, ",")
		if !found || got != want || !room.Dark && !strings.HasSuffix(room.Text, "with fallen branches.") {
			t.Errorf("%q gives %q and the prose %q, want %q", text, got, room.Text, want)
		}
	}
	for _, text := range []string{"Alas, you cannot go that way.\n", "You are carrying:\n  a sack\n", "[ 1 Human War] Brin\nPlayers found: 1\n", ""} {
		if room, found := readRoom(text); found {
			t.Errorf("%q gives %+v", text, room)
		}
	}
}

func TestPhrases(t *testing.T) {
	for text, want := range map[string]string{
		"A grey rat scurries along the wall.":       "1 rat ",
		"( 3) (Glowing) A loaf of bread lies here.": "3 bread ",
		"two rusty swords":                          "2 swords ",
		"A thin, mangy dog is sniffing about.":      "1 dog ",
		"Odo the Hermit is standing here.":          "1 hermit Odo",
		"There is a snail leashed here.":            "1 snail ",
		"[Leather Vest]":                            "1 vest Leather",
		"...":                                       "1  ",
	} {
		if p := ReadPhrase(text); fmt.Sprint(p.Count, " ", p.Noun, " ", p.Name) != want {
			t.Errorf("%q gives %+v, want %q", text, p, want)
		}
	}
}

func TestMenus(t *testing.T) {
	for text, want := range map[string]string{"1) Mage  2) Warrior": "2", "  [C]leric\n  [W]arrior": "w", "[a] Elf warrior\n[b] Warrior": "b", "3 - Thief": ""} {
		if got := Pick(ReadMenu(strings.Split(text, "\n")), "warrior"); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestOnlyColoursSurviveAmongEscapes(t *testing.T) {
	lines := painted("\x1b]0;title\x07a\x1b[2J\x1b[1;31mb\x07\r\nc\x1b[38;5;196md\x1b[m\xff\n")
	want := [][]world.Span{
		{{Text: "a"}, {Text: "b", Color: palette[9], Bold: true}},
		{{Text: "c", Color: palette[9], Bold: true}, {Text: "d", Color: "#ff0000", Bold: true}, {Text: "\ufffd"}},
	}
	if !slices.Equal(lines[0].Spans, want[0]) || !slices.Equal(lines[1].Spans, want[1]) {
		t.Errorf("the lines are %+v", lines)
	}
}

func FuzzRoom(f *testing.F) {
	for text := range rooms {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		lines := painted(text)
		for _, line := range lines {
			joined := ""
			for _, span := range line.Spans {
				joined += span.Text
			}
			if joined != line.Text || !utf8.ValidString(joined) || strings.ContainsFunc(joined, unicode.IsControl) {
				t.Errorf("a line is %+v", line)
			}
			for _, word := range ReadPhrase(line.Text).Keywords() {
				if strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLetter(r) }) {
					t.Errorf("a keyword is %q", word)
				}
			}
			ReadMenu([]string{line.Text})
		}
		if room, found := readRoom(text); found && (room.From+room.Lines > len(lines) || len(room.Things) > maxThings || room.Title == "" && !room.Dark) {
			t.Errorf("%d lines give %+v", len(lines), room)
		}
	})
}

func TestThingsAreFoundBelowTheProse(t *testing.T) {
	const prose = "Something has clawed the bark of a pine, and brambles catch at your legs. Dead\nleaves lie thick."
	for text, want := range map[string]string{
		"A Wood [exits: north]\n" + prose + "\nA grey wolf":                           "A grey wolf",
		"A Wood\n[Exits: north]\n" + prose + "\nA crow pecks about.\nThe owl blinks.": "A crow pecks about.|The owl blinks.",
		"A Wood\n[Exits: north]\n" + prose:                                            "",
		"A Wood\n" + prose + "\n  North - A Glade\nA crow pecks about.":               "A crow pecks about.",
		"A Wood\n" + prose + "\nYou notice a weasel.\nPaths lead: north.":             "a weasel",
	} {
		var lines []Line
		for line := range strings.SplitSeq(text, "\n") {
			lines = append(lines, Plain(line))
		}
		reader := RoomReader{Profile: profile.Default()}
		room, _ := reader.Read(lines, true, func(string) bool { return false })
		if strings.Join(room.Things, "|") != want || !strings.HasSuffix(room.Text, "thick.") || len(room.Ways) != 1 {
			t.Errorf("%q is read as %+v", text, room)
		}
	}
}
