package telnet

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
)

const (
	optEcho, optTerminal, optEndOfRecord, optWindow = 1, 24, 25, 31
	optMSDP, optMSSP, optCompress, optGMCP          = 69, 70, 86, 201
)

// The window is wide and tall, so that a server wraps and pages as little as it will.
const windowWidth, windowHeight = 200, 200

// Suppressing go-aheads is refused with all else that is not listed, since those marks tell where an answer ends.
var (
	welcome = []byte{optEcho, optEndOfRecord, optMSDP, optMSSP, optCompress, optGMCP}
	offered = []byte{optTerminal, optWindow}
)

// reported are the MSDP variables that the server is asked to keep up to date.
var reported = []string{"HEALTH", "HEALTH_MAX", "MOVEMENT", "MOVEMENT_MAX", "LEVEL", "ROOM_VNUM"}

// options is the state of the negotiations.
type options struct {
	utf8 bool
	// his are those that the server has turned on, and ours those that the client has.
	his, ours [256]bool
	// refused holds those that have been turned down once, by the verb that asked. Saying so again could go on for ever.
	refused [2][256]bool
	// named counts the times that the terminal's type has been asked for.
	named int
}

// negotiate answers a will, a wont, a do or a dont, if that changes anything.
func (o *options) negotiate(verb, option byte) (reply []byte, msg Message) {
	state, refused, accepted, yes, no := &o.his[option], &o.refused[0][option], welcome, byte(do), byte(dont)
	if verb == do || verb == dont {
		state, refused, accepted, yes, no = &o.ours[option], &o.refused[1][option], offered, will, wont
	}
	on := verb == will || verb == do
	switch {
	case on == *state, on && *refused:
		return nil, nil
	case on && !slices.Contains(accepted, option):
		*refused = true
		return []byte{iac, no, option}, nil
	}
	*state = on
	if option == optEcho {
		msg = Echo(on)
	}
	if !on {
		return []byte{iac, no, option}, msg
	}
	return append([]byte{iac, yes, option}, opening(option)...), msg
}

// opening is what the client says once an option is on.
func opening(option byte) []byte {
	switch option {
	case optWindow:
		return frame(option, string([]byte{0, windowWidth, 0, windowHeight}))
	case optGMCP:
		return append(frame(option, `Core.Hello {"client":"Errant","version":"1"}`), frame(option, `Core.Supports.Set ["Char 1","Room 1"]`)...)
	case optMSDP:
		return frame(option, string(rune(markVar))+"REPORT"+string(rune(markVal))+strings.Join(reported, string(rune(markVal))))
	}
	return nil
}

func frame(option byte, body string) []byte {
	return slices.Concat([]byte{iac, sb, option}, escape([]byte(body)), []byte{iac, se})
}

func (o *options) subnegotiate(option byte, body []byte) (reply []byte, msg Message) {
	switch {
	case option == optTerminal && o.ours[option] && bytes.Equal(body, []byte{1}):
		return frame(option, "\x00"+o.terminal()), nil
	case !o.his[option]:
	case option == optGMCP:
		name, value, _ := bytes.Cut(bytes.TrimSpace(body), []byte{' '})
		return nil, GMCP{strings.ToLower(string(name)), value}
	case option == optMSDP, option == optMSSP:
		return nil, readVariables(body)
	}
	return nil, nil
}

// terminal gives the client's name, its kind of terminal and then its abilities, as MTTS has it.
func (o *options) terminal() string {
	const colours, utf8 = 1 | 8 | 256, 4
	abilities := colours
	if o.utf8 {
		abilities |= utf8
	}
	answers := [...]string{"ERRANT", "ANSI", "MTTS " + strconv.Itoa(abilities)}
	o.named = min(o.named+1, len(answers))
	return answers[o.named-1]
}

// GMCP is a message of that protocol. Its Name is in lower case, and its Value should be JSON.
type GMCP struct {
	Name  string
	Value []byte
}

// Variables are those of an MSDP or an MSSP message, by their names in upper case. One in a table is named as "ROOM.VNUM", and a list keeps its first value.
type Variables map[string]string

// The marks of MSDP, of which MSSP has the first two.
const markVar, markVal, markTable, markTableEnd, markArrayEnd = 1, 2, 3, 4, 6

func readVariables(body []byte) Variables {
	const deepest, longestName = 4, 64
	all, path, depth := Variables{}, [deepest]string{}, 0
	for len(body) > 0 {
		mark, n := body[0], slices.IndexFunc(body[1:], func(b byte) bool { return b <= markArrayEnd })
		if n < 0 {
			n = len(body) - 1
		}
		text := string(body[1 : 1+n])
		body = body[1+n:]
		switch {
		case mark == markTable:
			depth++
		case mark == markTableEnd:
			depth = max(depth-1, 0)
		case depth >= deepest:
		case mark == markVar:
			path[depth] = strings.ToUpper(text[:min(len(text), longestName)])
		case mark == markVal && text != "":
			if name := strings.Join(path[:depth+1], "."); all[name] == "" {
				all[name] = text
			}
		}
	}
	return all
}
