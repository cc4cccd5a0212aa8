package prose

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/errant/errant/internal/adapter/mud/profile"
	"github.com/errant/errant/internal/world"
)

// Limits on one room.
const (
	maxTitle, maxProse = 80, 2000
	maxWays, maxWay    = 32, 40
	maxThings          = 64
	// A line of more than shortLine characters may be part of a paragraph.
	shortLine = 60
	// titleLead is how many notices may come before a title.
	titleLead = 8
)

// Room is a room as the game prints it.
type Room struct {
	Title, Text string
	// TitleStyle is the title's colour, if the prose has another.
	TitleStyle world.Span
	Ways       []world.Way
	// Listed is true if the game has said what the exits are.
	Listed bool
	Dark   bool
	// Things are a sentence or a phrase for each thing there. Items and Players are those that the game calls that.
	Things, Items, Players []string
	// From is the index of its first line. It has so many Lines up to the end of its exits, or else only its first.
	From, Lines int
}

// RoomReader finds rooms in a game's output.
type RoomReader struct {
	Profile *profile.Profile
	// TitleStyle is the colour that titles have been seen to have, if any.
	TitleStyle world.Span
	// ThingsLast is true once things have been seen after the exits, and so are not looked for before them.
	ThingsLast bool
}

// Read finds a room in the lines of one answer. Without a list of exits, it takes a title and some prose for one only if a room is expected.
// Notice reports whether a line is known to be something else.
func (r *RoomReader) Read(lines []Line, expected bool, notice func(string) bool) (room Room, found bool) {
	exits, after := r.findExits(lines, &room)
	if !room.Listed {
		if i := slices.IndexFunc(lines, func(l Line) bool { return r.Profile.Is(profile.Dark, strings.TrimSpace(l.Text)) }); i >= 0 &&
			(i == firstText(lines, notice) || firstText(lines[i+1:], notice) < 0) {
			return Room{Dark: true, From: i, Lines: 1}, true
		}
	}
	room.From = exits
	untitled := false
	if room.Title == "" {
		var sure bool
		room.From, sure = r.findTitle(lines[:exits], notice)
		if room.From < 0 || !room.Listed && (!expected || !sure || firstText(lines[room.From+1:], notice) < 0) {
			return Room{}, false
		}
		room.Title, untitled = r.cleanTitle(lines[room.From].Text), !sure && !titleLike(strings.TrimRight(lines[room.From].Text, ".! "))
		untitled = untitled || !sure && inProse.MatchString(room.Title)
	}
	room.Lines = 1
	if room.Listed {
		room.Lines = after - room.From
	}
	before, below := lines[min(room.From+1, exits):exits], lines[after:]
	if untitled {
		before = lines[room.From:exits]
	}
	if firstText(before, notice) < 0 && len(below) > 1 && !r.allThings(below) {
		end := endOfParagraph(below) // The exits come first.
		before, below = below[:end], below[end:]
	}
	if i := firstText(before, notice); i >= 0 && before[i].Style() != lines[room.From].Style() {
		room.TitleStyle = lines[room.From].Style()
	}
	r.readBody(&room, before, below, notice)
	if untitled {
		room.Title = titleFrom(room.Text)
	}
	room.Ways = append(room.Ways, hints(room.Text, room.Ways)...)
	// A table that comes late, in answer to an earlier command, has a heading but no sentence.
	return room, room.Title != "" && (room.Listed || strings.ContainsAny(room.Text, ".!?"))
}

var (
	// inProse begins a sentence that says where the hero is, and clauseEnd ends its first clause.
	inProse   = regexp.MustCompile(`(?i)^(?:you(?: are|'re| stand| find yourself| have (?:entered|reached|come to))(?: standing| now| walking)?(?: (?:in|on|at|inside|within))?|this is) `)
	clauseEnd = regexp.MustCompile(`[.!?,;:](?:\s|$)`)
)

// titleFrom makes one of a room's first words, for a game that shows none.
func titleFrom(prose string) string {
	title := []rune(clauseEnd.Split(inProse.ReplaceAllString(prose, ""), 2)[0])
	if len(title) > 0 {
		title[0] = unicode.ToUpper(title[0])
	}
	return world.Line(string(title), shortLine)
}

func firstText(lines []Line, notice func(string) bool) int {
	return slices.IndexFunc(lines, func(l Line) bool {
		return strings.ContainsFunc(l.Text, unicode.IsLetter) && !notice(strings.TrimSpace(l.Text))
	})
}

// findExits fills in the ways, and returns the span of the lines that list them. That is empty and at the end if none do.
func (r *RoomReader) findExits(lines []Line, room *Room) (from, to int) {
	for i, line := range slices.Backward(lines) {
		text := strings.TrimSpace(line.Text)
		if groups, ok := r.Profile.Match(profile.Exits, text); ok {
			room.Listed, room.Title, room.Ways = true, r.cleanTitle(groups["title"]), ReadWays(groups["exits"])
			return i, i + 1
		}
		if r.Profile.Is(profile.ExitsHeading, text) {
			ways, rows := r.readExitRows(lines[i+1:])
			room.Listed, room.Ways = true, ways
			return i, i + 1 + rows
		}
	}
	if i := slices.IndexFunc(lines, func(l Line) bool { return directionRow.MatchString(l.Text) }); i > 0 {
		ways, rows := r.readExitRows(lines[i:]) // It is a table with no heading.
		room.Listed, room.Ways = true, ways
		return i, i + rows
	}
	return len(lines), len(lines)
}

var directionRow = regexp.MustCompile(`(?i)^\s*(?:(?:north|south)(?:east|west)?|east|west|up|down) +- \S`)

// ReadExits reads the answer to a command that lists the exits.
func (r *RoomReader) ReadExits(lines []Line) (ways []world.Way, listed bool) {
	var room Room
	r.findExits(lines, &room)
	return room.Ways, room.Listed
}

// readExitRows reads a table of exits from the start of some lines, and returns how many lines it has.
func (r *RoomReader) readExitRows(lines []Line) (ways []world.Way, rows int) {
	for _, line := range lines[:min(len(lines), maxWays)] {
		groups, ok := r.Profile.Match(profile.ExitsRow, line.Text)
		switch {
		case ok:
			ways = append(ways, ReadWays(groups["exits"])...)
		case rows == 0 && !line.Blank() && !endsSentence(line.Text):
			return ReadWays(line.Text), 1 // They are all on the line below.
		default:
			return ways, rows
		}
		rows++
	}
	return ways, rows
}

// findTitle returns the index of a room's title among the lines before its exits, or -1. It is sure unless that line is only the best there is.
func (r *RoomReader) findTitle(lines []Line, notice func(string) bool) (at int, sure bool) {
	var candidates []int
	for i, line := range lines {
		text := strings.TrimSpace(line.Text)
		if r.Profile.Is(profile.Title, text) {
			return i, true
		}
		if strings.ContainsFunc(text, unicode.IsLetter) && (titleLike(text) || !notice(text)) {
			candidates = append(candidates, i)
		}
	}
	if r.TitleStyle != (world.Span{}) {
		for _, i := range slices.Backward(candidates) { // The hero may have fallen from one room into the next.
			if lines[i].Style() == r.TitleStyle && (i == candidates[0] && len(lines[i].Text) < maxTitle || titleLike(r.cleanTitle(lines[i].Text)) && !endsSentence(lines[i].Text)) {
				return i, true
			}
		}
	}
	for _, i := range candidates[:min(len(candidates), titleLead)] {
		if titleLike(r.cleanTitle(lines[i].Text)) && !endsSentence(lines[i].Text) && (i == 0 || lines[i-1].Blank() || endsSentence(lines[i-1].Text)) {
			return i, true
		}
		if !endsSentence(lines[i].Text) {
			break // The prose has begun.
		}
	}
	if len(candidates) == 0 {
		return -1, false
	}
	first := strings.TrimSpace(lines[candidates[0]].Text)
	// A title may be a sentence, or long, if the prose begins afresh below it.
	next, _ := utf8.DecodeRuneInString(strings.TrimSpace(lines[min(candidates[0]+1, len(lines)-1)].Text))
	return candidates[0], !inProse.MatchString(first) && !strings.Contains(first, ". ") &&
		(len(first) <= shortLine/2 && !strings.HasPrefix(first, "You") || len(first) < maxTitle && !endsSentence(first) && unicode.IsUpper(next))
}

func titleLike(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return len(text) <= shortLine && !endsSentence(text) && !strings.HasSuffix(text, ":") && !strings.HasSuffix(text, ",") && !unicode.IsLower(first)
}

func endsSentence(text string) bool {
	text = strings.TrimRight(text, ` '")`)
	return text != "" && strings.ContainsRune(".!?", rune(text[len(text)-1]))
}

// anyWord tells a line of text from one of a compass or a little map.
var anyWord = regexp.MustCompile(`\pL{3}|\p{Ll}{2}`)

// drawing is a little map beside the prose.
var drawing = regexp.MustCompile(`\s{2,}[\x{2500}-\x{257F}].*`)

// titleGap parts a title from whatever is drawn beside it.
var titleGap = regexp.MustCompile(`(\pL.*?)\s{3,}.*`)

var titleFrills = regexp.MustCompile(`\[\s*(?:Room )?#?\d+\s*\]|\(#\d+\w*\)|^[^\pL\d'"]+|[\s\-=*~<>\[\]|+#_.]+$`)

func (r *RoomReader) cleanTitle(text string) string {
	if groups, ok := r.Profile.Match(profile.Title, strings.TrimSpace(text)); ok {
		text = groups["title"]
	}
	text = titleGap.ReplaceAllString(text, "$1")
	return world.Line(titleFrills.ReplaceAllString(titleFrills.ReplaceAllString(text, ""), ""), maxTitle)
}

// allThings reports whether each of some lines stands by itself, and the first tells of something that is there.
func (r *RoomReader) allThings(lines []Line) bool {
	return r.Profile.Is(profile.Presence, lines[0].Text) && endsSentence(lines[0].Text) || len(lines[0].Text) <= shortLine && !lines[0].Blank()
}

// readBody parts the prose from the things. Before and below are the lines on either side of the exits.
func (r *RoomReader) readBody(room *Room, before, below []Line, notice func(string) bool) {
	before, below = r.takeLists(room, before), r.takeLists(room, below)
	last := sentences(below, notice)
	r.ThingsLast = r.ThingsLast || slices.ContainsFunc(last, func(s string) bool { return r.Profile.Is(profile.Presence, s) })
	end := len(before)
	if !r.ThingsLast {
		end = r.endOfProse(before)
	}
	var prose []string
	for _, line := range before[:end] {
		if anyWord.MatchString(line.Text) {
			prose = append(prose, drawing.ReplaceAllString(line.Text, ""))
		}
	}
	room.Text = world.Line(strings.Join(prose, " "), maxProse)
	room.Things = slices.Concat(room.Things, sentences(before[end:], notice), last)
	for _, list := range []*[]string{&room.Things, &room.Items, &room.Players} {
		*list = (*list)[:min(len(*list), maxThings)]
	}
}

// takeLists files the lines that list things or players, and returns the others.
func (r *RoomReader) takeLists(room *Room, lines []Line) []Line {
	return slices.DeleteFunc(slices.Clone(lines), func(line Line) bool {
		things, isThings := r.Profile.Match(profile.Things, strings.TrimSpace(line.Text))
		players, isPlayers := r.Profile.Match(profile.Players, strings.TrimSpace(line.Text))
		items, isItems := r.Profile.Match(profile.Items, strings.TrimSpace(line.Text))
		if isItems || isPlayers {
			things = nil // Any list with a label passes for one of things.
		}
		room.Things, room.Players = append(room.Things, SplitList(things["list"])...), append(room.Players, SplitList(players["list"])...)
		room.Items = append(room.Items, SplitList(items["list"])...)
		return isThings || isPlayers || isItems
	})
}

// endOfParagraph finds where some wrapped prose gives way to a sentence on each line: after a line that had room for the next one's first word.
func endOfParagraph(lines []Line) int {
	width := 0
	for _, line := range lines {
		width = max(width, len(line.Text))
	}
	end := len(lines)
	for i := len(lines) - 1; i > 0 && (lines[i].Blank() || endsSentence(lines[i].Text) && startsThing.MatchString(lines[i].Text)); i-- {
		word, _, _ := strings.Cut(strings.TrimSpace(lines[i].Text), " ")
		if above := lines[i-1].Text; endsSentence(above) && (len(above)+len(word)+2 < width || i > 1 && !endsSentence(lines[i-2].Text) && len(above) <= shortLine) {
			end = i
		}
	}
	return end
}

var startsThing = regexp.MustCompile(`^\s*(?:\(.*\) )?(?:An?|The|Some) [^.!?]*[.!?]\s*$`)

// bareThing is a line that only names something.
var bareThing = regexp.MustCompile(`(?i)^\s*(?:an?|the|some)(?: [\pL'-]+){1,4}\s*$`)

// endOfProse finds where the things begin: at the last paragraph if that is a list of short sentences, or else at the last lines that tell of a presence.
func (r *RoomReader) endOfProse(lines []Line) int {
	end := len(lines)
	for end > 0 && lines[end-1].Blank() {
		end--
	}
	first := slices.IndexFunc(lines, func(l Line) bool { return !l.Blank() })
	for i, open := end-1, 0; i > first && open < 2; i-- {
		switch {
		case lines[i].Blank():
			return i
		case endsSentence(lines[i].Text) || len(lines[i].Text) <= shortLine:
			open = 0
		default:
			open++
		}
	}
	bare := end
	for bare > first+1 && !endsSentence(lines[bare-1].Text) && bareThing.MatchString(lines[bare-1].Text) {
		bare--
	}
	if bare < end && endsSentence(lines[bare-1].Text) {
		return bare
	}
	for end > first+1 && endsSentence(lines[end-2].Text) && r.Profile.Is(profile.Presence, lines[end-1].Text) && !strings.HasPrefix(lines[end-1].Text, "You can") {
		end--
	}
	return end
}

// sentences joins each line that has been wrapped to the next.
func sentences(lines []Line, notice func(string) bool) (all []string) {
	wrapped := false
	for _, line := range lines {
		text := strings.TrimSpace(line.Text)
		switch {
		case wrapped && text != "":
			all[len(all)-1] += " " + text
		case !anyWord.MatchString(text) || notice(text) || strings.HasPrefix(text, "You ") && !opening.MatchString(text):
			wrapped = false
			continue
		default:
			all = append(all, text)
		}
		wrapped = len(text) > shortLine && !endsSentence(text) && !strings.HasSuffix(text, "]")
	}
	return all
}
