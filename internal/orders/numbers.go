package orders

import (
	"strconv"
	"strings"
)

var numberWords = map[string]int{
	"zero": 0, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9, "ten": 10,
	"eleven": 11, "twelve": 12, "thirteen": 13, "fourteen": 14, "fifteen": 15, "sixteen": 16, "seventeen": 17, "eighteen": 18,
	"nineteen": 19, "twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "seventy": 70, "eighty": 80, "ninety": 90,
	"once": 1, "twice": 2, "dozen": dozen, "hundred": hundred, "thousand": thousand,
}

const ten, dozen, hundred, thousand = 10, 12, 100, 1000

// units may follow a count, and add nothing to it.
var units = []string{"tick", "ticks", "step", "steps", "tile", "tiles", "cell", "cells", "time", "times"}

// ReadNumber reads one from the front of some words in lower case, and says how many of them it has used.
func ReadNumber(words []string) (n, used int) {
	tokens := make([]token, len(words))
	for i, text := range words {
		tokens[i] = token{kind: word, key: text}
		if digits.MatchString(text) {
			tokens[i].kind = number
			tokens[i].value, _ = strconv.Atoi(text) // One that is too long becomes the largest, and so is out of bounds.
		}
	}
	return readNumber(tokens)
}

// readNumber reads a number in digits or in words, such as "two hundred and fifty-one", from the front of some tokens.
// It returns how many it has used, which is zero if they begin with no number.
func readNumber(tokens []token) (n, used int) {
	if len(tokens) > 0 && tokens[0].kind == number {
		return tokens[0].value, 1
	}
	// room is more than the next word may add: after "twenty" there is room for "one", and not for "ten".
	room := thousand
	for i, t := range tokens {
		if t.is("and") && used == i && room >= hundred && n > 0 {
			continue
		}
		for part := range strings.SplitSeq(t.key, "-") {
			value, ok := numberWords[part]
			switch scales := value >= hundred || part == "dozen"; {
			case !ok || t.kind != word:
				return n, used
			case scales && n%thousand < value && (n < thousand || value < thousand):
				n, room = n/thousand*thousand+max(n%thousand, 1)*value, value
			case scales || value >= room:
				return n, used
			case value > ten && value%ten == 0:
				n, room = n+value, ten
			default:
				n, room = n+value, 0
			}
		}
		used = i + 1
	}
	return n, used
}
