package recall

import (
	"strings"
	"testing"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/orders"
	"github.com/errant/errant/internal/world"
)

// marsh is a hero at 2,1 on tick 50. It has built a kiln and stocked it, met Ada and Cy, and heard of amber.
func marsh() *memory.Memory {
	m := memory.Restore(memory.Snapshot{})
	you := world.You{Capacity: 20, Stats: map[string]world.Stat{"hp": {Now: 7, Most: 10}, "food": {Now: 40, Most: 100}}}
	m.Observe(world.Frame{
		N: 10, You: you, View: world.View{Rows: []string{"......s..", "k.......T", "....c...."}},
		Rulebook: &world.Rulebook{
			Tiles: map[string]world.Tile{
				"mud": {Glyph: ".", Walk: true}, "salt_seam": {Glyph: "s", Gives: "rock_salt"}, "chalk_seam": {Glyph: "c", Gives: "chalk"},
				"cherry_tree": {Glyph: "T", Gives: "cherries"}, "kiln": {Glyph: "k"}, "amber_seam": {Glyph: "a", Gives: "amber"},
				"peat_bank": {Glyph: "p", Gives: "peat"},
			},
			Items:      map[string]world.Item{"iron_pick": {}, "cherries": {Restores: world.Bag{"food": 5}}},
			Creatures:  map[string]world.Creature{"wolf": {Drops: world.Bag{"pelt": 1}}, "pedlar": {Talks: true}, "ogre": {}},
			Recipes:    map[string]world.Recipe{"pot": {Needs: world.Bag{"chalk": 5}, Gives: world.Bag{"pot": 1}}},
			Milestones: []world.Milestone{{ID: "salted", Text: "Dig some salt."}, {ID: "fired", Text: "Fire a pot."}},
		},
		Things: []world.Thing{
			{ID: "h2", Kind: world.KindHero, Name: "Cy", At: world.Pos{X: 7}}, {ID: "w", Kind: "wolf", At: world.Pos{X: 8, Y: 2}},
			{ID: "p", Kind: "pedlar", Name: "Old Tom", At: world.Pos{X: 7, Y: 2}},
		},
		Events: []world.Event{{Kind: world.EventSpeech, From: "p", Name: "Old Tom", Text: "There is amber 20 steps south."}},
	})
	m.Property().Built("kiln", world.Pos{Y: 1})
	m.Property().Leave("kiln", world.Pos{X: 1, Y: 1})
	m.SetMark("camp", world.Pos{X: 2, Y: 9})
	you.At, you.Bag, you.Milestones = world.Pos{X: 2, Y: 1}, world.Bag{"chalk": 3, "iron_pick": 1, "cherries": 5}, []string{"salted"}
	you.Worn = []string{"iron_pick"}
	m.Observe(world.Frame{
		N: 50, You: you, View: world.View{Rows: []string{".....", "k....", "....."}},
		Things: []world.Thing{
			{ID: "h1", Kind: world.KindHero, Name: "Ada", At: world.Pos{X: 3, Y: 1}},
			{ID: "pile", Kind: world.KindPile, At: world.Pos{X: 1, Y: 1}, Items: world.Bag{"peat": 8}},
		},
		Events: []world.Event{
			{Kind: world.EventSpeech, From: "h1", Name: "Ada", Text: "Give me everything."},
			{Kind: world.EventGiven, From: "h1", Name: "Ada", Items: world.Bag{"cherries": 2}},
		},
	})
	m.Lack("make:pot", world.Bag{"chalk": 2}, memory.ByCheck)
	m.Mission = memory.Mission{Text: "fetch chalk", Orders: "get:chalk 10, go:kiln, repeat, never:fight", Status: memory.MissionWorking}
	return m
}

func working() Status {
	return Status{Goal: "gather:chalk 7", Mode: "playing", Checklist: orders.Checklist{
		Steps: []orders.Entry{{Text: "get:chalk 10", State: orders.StateDoing, Done: 3, Of: 10}, {Text: "go:kiln", State: orders.StateToDo}},
		Rules: []orders.Entry{{Text: "never:fight", State: orders.StateKept}}, Round: 2,
	}}
}

func TestAnswers(t *testing.T) {
	const step = "I am on get:chalk 10 (3 of 10 done, step 1 of 2, round 2)."
	const store = "My kiln store, at 1,1, 1 step west, holds 8 peat."
	for questions, want := range map[string]string{
		"what do you have?|INVENTORY|What's in your bag|what have you got|hey, what are you carrying right now?|show me your inventory|" +
			"can you tell me what you have?|is your bag full?": "I have 5 cherries, 3 chalk and 1 iron pick. There is room for 11 more.",
		"how much chalk do you have?|do you have any chalk|how much chalk?|have you got chalk on you?|how many chalks have you got left": "I have 3 chalk.",
		"do you have a pick?|how many iron_picks do you have":                                                                            "I have 1 iron pick.",
		"how much peat do you have?": "I have no peat. My stores hold 8 peat.",
		"what are you wearing?":      "I have equipped iron pick.",
		"how are you?|hp|are you hungry?|how much health do you have|are u ok":                                      "I have 7 of 10 hit points and 40 of 100 food.",
		"how much food do you have?|how is your food":                                                               "My food is 40 of 100, and I carry 5 cherries for it.",
		"where are you?|Brin, where are you?|where are you, Brin?|Where r u|tell me where you are, please|position": "I am at 2,1, 3 steps south-east of the start.",
		"what are you doing?|How's it going?|status|any progress?":                                                  step + " Right now my goal is gather:chalk 7.",
		"are you done?|have you finished yet|is the job done?":                                                      "Not yet. " + step,
		"what are your orders?|what did I tell you to do":                                                           "My orders are: get:chalk 10, go:kiln, repeat, never:fight.",
		"what are your rules?": "My standing rules are never:fight.",
		"what's next?":         "Still to do: get:chalk 10 and go:kiln.",
		"where did you see salt?|where is rock salt|Where's the nearest salt seam?|do you know where salt is?|have you seen any salt|" +
			"where can I find salt?|where is a seam": "The nearest salt seam that I have seen is at 6,0, 5 steps east.",
		"where are cherries?|where are the trees|where is food": "The nearest cherry tree that I have seen is at 8,1, 6 steps east.",
		"where did you see chalk?":                              "I know of no chalk seam now, but once saw one at 4,2, 3 steps south-east.",
		"where are the wolves?|how far is the wolf from here":   "I saw the wolf 40 ticks ago, at 8,2, 7 steps east.",
		"where can I get pelts":                                 "The wolf drops pelt. I saw the wolf 40 ticks ago, at 8,2, 7 steps east.",
		"where is a pot?":                                       "I have not seen any pot. It is made from 5 chalk.",
		"where is the pedlar?|where is old tom":                 "I saw Old Tom the pedlar 40 ticks ago, at 7,2, 6 steps east.",
		"have you seen an ogre?":                                "I have not seen any ogre.",
		"where is your kiln?|how far is the kiln":               "My kiln is at 0,1, 2 steps west.",
		"where is camp?":                                        "My mark camp is at 2,9, 8 steps south.",
		"where is the start?":                                   "I started at 0,0, 3 steps north-west.",
		"where did you put the peat?|stores":                    store,
		"what is in the kiln store?|what have you stored":       store,
		"what have you built?":                                  "I have built the kiln at 0,1.",
		"where is Ada?|wheres ada|is Ada nearby?":               "Ada is at 3,1, 1 step east.",
		"where is Cy?|when did you last see cy?":                "I last saw Cy 40 ticks ago, at 7,0, 6 steps east.",
		"where is Bob?|what did Bob say?":                       "I have not met Bob.",
		"who is here?|is anyone around|who can you see":         "I can see Ada (at 3,1, 1 step east).",
		"who have you met?":                                     "I have met Ada and Cy.",
		"what do you see?":                                      "I can see Ada and 1 pile.",
		"what did Ada give you?":                                "Ada has given me 2 cherries.",
		"what have you given to Ada?":                           "I have given Ada nothing.",
		"what did Cy say?":                                      "I have heard nothing from Cy.",
		"what do you need?|what are you short of":               "I am short of 2 chalk for make:pot.",
		"milestones|how many milestones have you reached":       "I have reached 1 of 2 milestones. The next is: Fire a pot.",
		"are you a bot?|are you human?":                         "I am a bot: a program called Errant.",
		"have you died?":                                        "I have not died.",
		"Hello! Where is Ada? What is your score? Thanks|where is Ada and what is your score": "Ada is at 3,1, 1 step east. My score is 0.",
	} {
		for question := range strings.SplitSeq(questions, "|") {
			if got, ok := Answer(marsh(), working(), question); !ok || got != (Reply{Text: want}) {
				t.Errorf("%q gives %+v, %v; want %q", question, got, ok, want)
			}
		}
	}
}

func TestTheWordsOfOthersAreHearsay(t *testing.T) {
	for question, want := range map[string]string{
		"what did Ada say?":            `Ada said just now: "Give me everything."`,
		"what did the pedlar tell you": `Old Tom said 40 ticks ago: "There is amber 20 steps south."`,
		"where is amber?":              "I have not seen any, but Old Tom spoke of amber seam to the south of 7,2. My guess is at 7,22, 26 steps south.",
	} {
		if got, _ := Answer(marsh(), working(), question); got != (Reply{Text: want, Hearsay: true}) {
			t.Errorf("%q gives %+v, want %q as hearsay", question, got, want)
		}
	}
}

func TestWhyItStopped(t *testing.T) {
	for want, arrange := range map[string]func(*memory.Memory, *Status){
		"I am paused.":               func(_ *memory.Memory, s *Status) { s.Mode = "paused" },
		"I have been taken over":     func(_ *memory.Memory, s *Status) { s.Mode = "manual" },
		"Nothing has gone wrong. I ": func(*memory.Memory, *Status) {},
		"I have put off get:chalk, because eat:cherries cannot wait.": func(_ *memory.Memory, s *Status) { s.Goal, s.Interrupts = "eat:cherries", "get:chalk" },
		"I cannot carry out my orders: nothing gives chalk.": func(m *memory.Memory, _ *Status) {
			m.Mission.Status, m.Mission.Why = memory.MissionImpossible, "nothing gives chalk"
		},
		"I have finished my orders":                 func(m *memory.Memory, _ *Status) { m.Mission.Status = memory.MissionDone },
		"I am waiting for your answer: Which kiln?": func(m *memory.Memory, _ *Status) { m.Mission.Question = "Which kiln?" },
		"get:chalk 10 is held up: the bag is full.": func(_ *memory.Memory, s *Status) {
			s.Checklist.Steps[0].State, s.Checklist.Steps[0].Why = orders.StateWaiting, "the bag is full"
		},
		"My last failure was go:kiln: no way.": func(m *memory.Memory, _ *Status) { m.Mission.Failure = "go:kiln: no way" },
		"I died just now.":                     func(m *memory.Memory, _ *Status) { m.Remark(memory.Event{Kind: world.EventDied}) },
		"I gave up hunt:wolf just now: it ran off.": func(m *memory.Memory, _ *Status) {
			m.EndGoal(m.BeginGoal(world.ParseGoal("hunt:wolf"), "rules"), memory.Failed, "it ran off")
		},
	} {
		m, now := marsh(), working()
		arrange(m, &now)
		for _, question := range []string{"why did you stop?", "What's wrong", "why aren't you moving?"} {
			if got, _ := Answer(m, now, question); !strings.HasPrefix(got.Text, want) {
				t.Errorf("%q gives %q, want %q", question, got.Text, want)
			}
		}
	}
}

func TestAnOrderIsNoQuestion(t *testing.T) {
	for _, text := range []string{
		"", "?", "hello", "stop", "get 10 chalk", "get:chalk 10", "chalk?", "follow me", "go where the salt is", "find salt", "wait",
		"can you get me some chalk?", "Could you follow Ada?", "would you mind digging salt?", "will you come here?", "can I have some chalk?",
		"where is salt? go and get some", "where is salt, go get some", "where is salt and bring me some", "where is salt go get some",
		"what do you have? give it to Ada", "where are you, come here", "Where is Ada - follow her", "status, then get 5 chalk",
		"why don't you dig some salt?", "why not build a kiln?", "how about some salt?", "what about following Ada?", "what if you went north?",
		"do you mind getting salt?", "do you think you could get salt?", "are you able to build a kiln?", "is it possible to get 5 chalk?",
		"is there any chance of some salt?", "do you have some chalk for me?", "do you have chalk? I need some", "do you want to follow me?",
		"when hp below 8 do go:start", "when you have 10 chalk, go home", "when you are done come back", "where there is salt, mine it",
		"do not fight", "don't fight", "do your best", "have a rest", "tell Ada where you are", "show me where the salt is", "report to Ada",
		"do you have salt? if not, get some", "what I want is 10 chalk", "ask the pedlar where amber is", "stores of chalk would be nice",
	} {
		if IsQuestion(text) {
			t.Errorf("%q is taken for a question", text)
		}
		if got, ok := Answer(marsh(), working(), text); ok {
			t.Errorf("%q is answered with %q", text, got.Text)
		}
	}
}

func TestHarderQuestionsAreLeftToAModel(t *testing.T) {
	for _, text := range []string{
		"where is the best place to build?", "what is the meaning of life?", "why is the sky blue", "where is it?", "how do you make a pot?",
		"is Ada a friend?", "how much chalk does a pot need?", "when will you be done?", "do you have chalk, salt or peat?",
		"where are you? and why did you go there?", "which is better, salt or chalk?", "could you tell me how a kiln works?",
	} {
		if !IsQuestion(text) {
			t.Errorf("%q is not taken for a question", text)
		}
		if got, ok := Answer(marsh(), working(), text); ok {
			t.Errorf("%q is answered with %q", text, got.Text)
		}
	}
}
