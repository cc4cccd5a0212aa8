// Package recall answers the owner's common questions from the hero's memories, with no model.
//
// It is pure: the same memory and question give the same reply, and nothing is changed. A question is answered only if
// every word of it is accounted for, so an order is never mistaken for one.
package recall

import (
	"regexp"
	"slices"
	"strings"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/orders"
)

// Status is what the hero is about, which its memories do not hold.
type Status struct {
	// Goal is the id and count of the goal under way, or empty. Interrupts is the goal that it has put off.
	Goal, Interrupts string
	// Mode is "playing", "paused" or "manual".
	Mode      string
	Checklist orders.Checklist
}

// Reply is an answer in the first person. It is usually short enough to be said in the game.
type Reply struct {
	Text string
	// Hearsay is true if it repeats what somebody else has said.
	Hearsay bool
}

// query is one question being answered.
type query struct {
	*memory.Memory
	now Status
	// text is the question as it was typed, and subject the words that the form's group matched.
	text, subject string
	hearsay       bool
}

// form is the ways to ask one thing. Its answer is empty if the subject means nothing to it.
type form struct {
	pattern *regexp.Regexp
	answer  func(*query) string
}

// asks makes a form of patterns, each of which must match a whole sentence as [normalise] leaves it. An @ is the subject.
func asks(answer func(*query) string, patterns ...string) form {
	either := strings.NewReplacer("(", "(?:", "@", "(.+?)").Replace(strings.Join(patterns, "|"))
	return form{regexp.MustCompile("^(?:" + either + ")$"), answer}
}

const (
	youHave  = `((do )?you (still )?(have|carry|hold)( got)?|have you( got)?|(are you|you are) (carrying|holding))`
	onYou    = `( left)?( (on|with) you| in (your|the) (bag|pack|backpack|inventory))?`
	youSaw   = `((did|have|do|can) you|you)( last| ever)? (see|seen|saw|find|found|spot|spotted|meet|met)`
	theWork  = `(the|your|my) (mission|job|task|work|orders?)`
	hereWord = `(here|there|around|about|near|nearby|near you|around you|with you|in sight)`
)

// forms are tried in order, until one gives an answer.
var forms = []form{
	asks(bag, `(your )?(inventory|inv|bag|items)`, `what( items| things)? `+youHave+onYou,
		`what is in (your|the) (bag|pack|backpack|inventory)`, `what is your inventory`, `(do you have|have you got) anything`+onYou,
		`(how full is|how much room is (left )?in) (your|the) bag`, `is (your|the) bag (full|empty)`, `how much (room|space) `+youHave+onYou),
	asks(worn, `what (are you|you are) (wearing|wielding)`, `what `+youHave+` (on|equipped)`),
	asks(health, `(your )?(health|hp|stats|needs)`, `how (are you|you are|do you feel)( feeling)?`,
		`(how|what) (is|are) your (health|hp|hit points|stats|needs)`, `how (much|many) (health|hp|hit points|life) `+youHave+onYou,
		`(how )?(are you )?(hurt|injured|wounded|healthy|hungry|thirsty|tired) are you`,
		`are you (ok|okay|alright|all right|well|alive|hurt|injured|wounded|healthy|hungry|thirsty|tired)`),
	asks(place, `(your )?(position|location|coordinates|coords)`, `where (are you|you are)( at| standing)?`,
		`what (is|are) your (position|location|coordinates|coords)`, `(what|which) map are you (on|in)`),
	asks(progress, `(your )?(status|progress|report)`, `what (are you|you are) (doing|up to|working on|looking for)`, `where (are you|you are) (going|heading|headed|off to)`, `what is (up|happening|going on)`,
		`how (is it|are things|is `+theWork+`) (going|coming along|coming on)`, `how goes it`, `how (are you|you are) (doing|getting on)`,
		`(what|how) is (the|your) (status|progress|goal)`, `how far( along)? (are you|have you got)`, `any (progress|news)`, `are you busy`),
	asks(finished, `(are you|have you|did you|is it|(is|are) `+theWork+`) (done|finish|finished|complete|completed)( with)?( it| `+theWork+`)?`),
	asks(ordersInForce, `(your )?(orders|mission)`, `what (is|are|was|were) `+theWork, `what your (orders are|mission is)`,
		`what did i (ask|tell|order)( you)?( to do)?`, `(do you have|have you got|what) (any )?orders( do you have)?`),
	asks(rules, `what (are (your|the)( standing)? rules|rules (do you have|are you keeping))`),
	asks(next, `what (is|comes) (next|left)( to do)?`, `what (will you do|are you doing) next`),
	asks(whyStopped, `why (did you|have you|are you|you|you have) (stop|stopped|pause|paused|quit|give up|given up|gave up|fail|failed)( working| moving)?`,
		`why (are you|you are) (waiting|idle|stuck|standing( still| there| around)?|doing nothing)`, `why did (it|that|`+theWork+`) (fail|stop)`,
		`why are (you not|not you) (moving|working|doing anything)`, `what (is wrong|went wrong|happened)`, `what is the (problem|matter|trouble)`,
		`what (are you|you are) waiting for`, `are you stuck`),
	asks(daylight, `is it (still )?(night|day|dark|light|dusk|morning|daytime|night time|nighttime)( out| outside)?( yet)?`, `what time( of day)? is it`,
		`(when is|when will it be|when does it get|how long (is it )?(until|till)) (night|nightfall|dark|day|daybreak|dawn|morning|light)`),
	asks(deaths, `(did you die|have you( ever)? died)`, `how (many times|often) (did you die|have you died)`, `(how|why) did you die`, `what killed you`),
	asks(func(*query) string { return "I am a bot: a program called Errant." }, `are you (a |an )?(real )?(bot|robot|ai|human|person|program|script)`),
	asks(score, `(your )?score`, `what is (your|the) score`, `how many points `+youHave),
	asks(milestones, `(your )?(milestones|achievements)`, `what have you (achieved|done)`, `what (is|are) (the|your) (next )?milestones?`,
		`(what|which|how many) (milestones|achievements) (are left|remain|do you have|(have you|did you) (reach|reached|got|get|done))`),
	asks(shortages, `(your )?shortages`, `what (are you|you are) (short of|short on|missing|lacking)`, `what (do )?you (need|lack)`,
		`do you need anything`, `are you (missing|short of) anything`, `what is missing`, `(what are your|any) shortages`),
	asks(stores, `(your )?stores`, `(what|where) (is|are) (in )?(your|the) (stores?|stash|stockpiles?)`, `what (have you|did you) (store|stored|put away)`,
		`what `+youHave+` (stored|in store)`, `do you have any stores`),
	asks(buildings, `(your )?buildings`, `what (have you built|did you build)`, `(what|where) are your buildings`, `have you built anything`),
	asks(company, `who( else)? is `+hereWord, `who (do|can) you see`, `is( there)? (anyone|anybody)( else)? `+hereWord, `are you alone`,
		`where is (everyone|everybody)`, `(do|can) you see (anyone|anybody)`),
	asks(acquaintances, `players`, `(who|whom|which players|what players) (have you|did you|do you) (met|meet|seen|see|know)`, `have you (met|seen) (anyone|anybody)`),
	asks(inSight, `what (do you|can you|you can|you) see`, `what is `+hereWord),
	asks(said, `what (did|has) @ (say|said|tell you|told you)( to you)?( last)?`, `what @ (said|told you)`, `(did|has) @ (say|said) anything`),
	asks(received, `what (did|has) @ (give|given) (to )?you`, `what @ gave you`, `what (did|have) you (get|got) from @`, `(did|has) @ (give|given) you anything`),
	asks(given, `what (did|have) you (give|given)( to)? @`),
	asks(contents, `what is (in|inside|stored (in|at)) @`, `what did you (put|leave|store) (in|at) @`),
	asks(count, `how (much|many) @ `+youHave+onYou, `(do you( still)? have|have you got|are you carrying) @`+onYou,
		`how (much|many) @( is| are)?( there)?( left| stored| in store)?`+onYou),
	asks(stat, `(how|what) is your @`),
	asks(whereIs, `where (is|are|was|were) @`, `where @ (is|are|was|were)`, `(where|when) `+youSaw+` @`, `(did|have|do|can) you( ever)? (see|seen|find|found|meet|met) @`,
		`where (can|could|do) (i|we|you|one) (find|get) @`, `where to (find|get) @`, `where did you (put|leave|store|build) @`, `where did @ go`,
		`how far( away)? (is|are|is it to) @( from (here|you))?`, `which way (is|to) @`, `(is|are)( there)? @ `+hereWord),
}

// Answer replies to a question. It reports false for an order or a wish, however polite, and for what the memories cannot answer.
func Answer(m *memory.Memory, now Status, question string) (a Reply, ok bool) {
	if m.Start == nil || !IsQuestion(question) {
		return Reply{}, false
	}
	q := &query{Memory: m, now: now, text: question}
	var answers []string
	for _, sentence := range sentences(question) {
		for part := range strings.SplitSeq(normalise(vocative.ReplaceAllString(sentence, "")), " and ") {
			answer := q.answer(part)
			if answer == "" {
				return Reply{}, false
			}
			if !slices.Contains(answers, answer) {
				answers = append(answers, answer)
			}
		}
	}
	return Reply{Text: strings.Join(answers, " "), Hearsay: q.hearsay}, true
}

func (q *query) answer(sentence string) string {
	for _, f := range forms {
		groups := f.pattern.FindStringSubmatch(sentence)
		if groups == nil {
			continue
		}
		q.subject = determiners.ReplaceAllString(strings.Join(groups[1:], ""), "")
		if answer := f.answer(q); answer != "" {
			return answer
		}
	}
	return ""
}

// vocative is the hero's name, set off by a comma at either end of a sentence.
var vocative = regexp.MustCompile(`^\s*\p{Lu}\pL*,|,\s*\p{Lu}\pL*\s*$`)

var determiners = regexp.MustCompile(`^((the|a|an|any|some|more|your|my|our|own|that|nearest|closest|(pieces?|units?) of) )+`)
