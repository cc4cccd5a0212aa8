package recall

import (
	"regexp"
	"slices"
	"strings"

	"github.com/errant/errant/internal/world"
)

// contractions are spelt out, so that a form needs one spelling. Apostrophes are gone by then.
var contractions = map[string]string{
	"whats": "what is", "wheres": "where is", "hows": "how is", "whos": "who is", "whyd": "why did", "whered": "where did",
	"whatre": "what are", "whatve": "what have", "youre": "you are", "youve": "you have", "dont": "do not", "didnt": "did not",
	"doesnt": "does not", "arent": "are not", "isnt": "is not", "havent": "have not", "cant": "can not", "wont": "will not",
	"couldnt": "could not", "u": "you", "r": "are", "ur": "your", "pls": "please", "plz": "please",
}

const (
	pleasantry = `hey|hi|hello|ok|okay|so|and|well|um|now|please|sorry|thanks|thank you`
	auxiliary  = `is|are|was|were|am|do|does|did|have|has|had`
	modal      = `can|could|would|will|shall|should|may|might|must`
)

var (
	// opening and closing are what may stand around a question and add nothing to it.
	opening = regexp.MustCompile(`^((` + pleasantry + `)( |$))*(((can|could|would|will) you )?(please )?(tell me|let me know|remind me) |do you (know|remember) |i wonder )?`)
	listing = regexp.MustCompile(`^(show|list)( me)? (your )?`)
	closing = regexp.MustCompile(`( (please|thanks|thank you|right now|now|yet|so far|at the moment|currently|today|again|exactly|anywhere))+$`)

	// topic is a question of one word.
	topic = regexp.MustCompile(`^((your )?(inventory|inv|bag|items|health|hp|stats|needs|position|location|coordinates|coords|status|progress|report|` +
		`orders|mission|score|milestones|achievements|shortages|stores|buildings|players)|any (progress|news|shortages))$`)
	// asking is how a question begins. "When" and "do" also begin orders, so the next word decides.
	asking = regexp.MustCompile(`^((what|which|who|whom|whose|why|how|where)( |$)|when (` + auxiliary + `|` + modal + `) |` +
		`(is|are|was|were|am|does|did|has) |(do|have)( not)? (you|i|we|they) |can you see )`)
	// requesting is a request in the shape of a question, wherever it stands.
	requesting = regexp.MustCompile(`\b(why (do not|not|can not you|will not you)|(how|what) about|what if|what (do you say|say)|you (mind|fancy|feel like|want to|like to|care to)|` +
		`(able|possible|willing|ready|going|free|ok|okay|time) (to|if|for you)|(any|a) (chance|way)|you (` + modal + `) (?:go|get|bring|give|spare|fetch|make|help)|think you|` +
		`for (me|us)|i (want|need|wish|would like)|(go|come) (and|get|fetch)|are you coming|where (there|ever))\b`)
	// commanding is how an order or a request begins.
	commanding = regexp.MustCompile(`^((please|just|also|now|maybe) )*((` + modal + `) (not )?(you|we|i)|do not|if|when|lets?|` +
		`go|come|get|fetch|bring|give|hand|take|put|drop|leave|store|stock|gather|collect|mine|chop|cut|dig|pick|grab|make|craft|smelt|cook|build|` +
		`find|look|search|explore|hunt|kill|fight|attack|flee|run|walk|move|head|return|follow|guard|protect|help|stay|keep|avoid|never|wait|stop|` +
		`rest|eat|drink|use|equip|wear|wield|buy|sell|trade|pay|earn|talk|say|ask|tell|show|lead|loot|enter|pull|read|repeat|carry|continue|hurry|try|start|finish|do (it|that|so))\b`)

	sentenceEnd = regexp.MustCompile(`[.?!;\n]+`)
	clauseEnd   = regexp.MustCompile(`,| [-–—]+ |[–—]`)
	conjunction = regexp.MustCompile(` (and|then|so|but|or|otherwise) `)
	optionID    = regexp.MustCompile(`\w:\w`)
)

// IsQuestion reports whether text does nothing but ask for information. A polite request, such as "could you get some
// sand?", is no question, and nor is a question with an order after it. In doubt it is false.
func IsQuestion(text string) bool {
	all := sentences(text)
	return len(all) > 0 && !optionID.MatchString(text) && !slices.ContainsFunc(all, func(s string) bool { return !asksOnly(s) })
}

func asksOnly(sentence string) bool {
	// longestAside is the most words in a clause that is taken for a name or a part of a list.
	const longestAside = 3
	asked := false
	for _, clause := range clauseEnd.Split(sentence, -1) {
		clause = normalise(clause)
		switch {
		case requesting.MatchString(clause), endsInOrder(clause):
			return false
		case topic.MatchString(clause), asking.MatchString(clause):
			asked = true
		case commanding.MatchString(strings.TrimPrefix(clause, "then ")), len(strings.Fields(clause)) > longestAside:
			return false
		}
	}
	return asked
}

// sentences splits text, and leaves out what is only a greeting or thanks.
func sentences(text string) []string {
	return slices.DeleteFunc(sentenceEnd.Split(text, -1), func(s string) bool { return normalise(s) == "" })
}

// normalise gives a sentence as lower-case words with one space between, and without its pleasantries.
func normalise(sentence string) string {
	words := world.Words(apostrophes.Replace(sentence))
	for i, word := range words {
		if long, ok := contractions[word]; ok {
			words[i] = long
		}
	}
	sentence = closing.ReplaceAllString(opening.ReplaceAllString(strings.Join(words, " "), ""), "")
	if listed := listing.ReplaceAllString(sentence, ""); topic.MatchString(listed) {
		return listed
	}
	return sentence
}

var apostrophes = strings.NewReplacer("'", "", "’", "")

// endsInOrder reports whether an order is joined on to a clause, as in "where is it and bring it here".
func endsInOrder(clause string) bool {
	return slices.ContainsFunc(conjunction.FindAllStringIndex(clause, -1), func(at []int) bool {
		return commanding.MatchString(strings.TrimPrefix(clause[at[1]:], "then "))
	})
}
