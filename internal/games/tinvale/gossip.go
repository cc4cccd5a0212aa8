package tinvale

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/errant/errant/internal/games/realm"
	"github.com/errant/errant/internal/world"
)

// gossip is what the valley's people say and offer.
type gossip struct{ hints bool }

// topic is something that people can give the way to.
type topic struct {
	word, phrase   string
	tile, creature string
	milestone      string // a hero who has reached it is not told unasked
}

var topics = []topic{
	{word: "tin", phrase: "tin", tile: "tin_vein", milestone: "tin"},
	{word: "copper", phrase: "copper", tile: "copper_vein", milestone: "copper"},
	{word: "coal", phrase: "coal", tile: "coal_vein", milestone: "coal"},
	{word: "clay", phrase: "clay", tile: "clay_bank", milestone: "clay"},
	{word: "chief", phrase: "the goblin chief", creature: "goblin_chief", milestone: "chief"},
	{word: "iron", phrase: "iron", tile: "iron_vein"},
	{word: "berries", phrase: "a berry bush", tile: "berry_bush", milestone: "eat"},
	{word: "stone", phrase: "stone", tile: "boulder", milestone: "stone"},
}

var hintForms = []string{
	"I saw {what} to the {way}, some {far} paces off.",
	"If it is {what} you want, go {way} about {far} paces.",
	"Walk {far} steps {way} and you will come on {what}.",
	"My cousin found {what} {way} of here.",
	"They say {what} can be found {far} paces to the {way}.",
	"Try the {way} for {what}.",
	"You will find {what} {way} of this spot, {far} paces or so.",
}

var smallTalk = []string{
	"Fine weather for digging.",
	"Mind the goblins. One is a nuisance, and three are a funeral.",
	"My knees were younger when I came to this valley.",
	"Keep some food in your bag, and look twice at any offer.",
}

const smithTalk = "Bring bronze, a handle and coal to my anvil, and you can forge a sword. Face the chief with nothing less."

func (g gossip) chat(r *realm.Realm, speaker *realm.Being, hero *realm.Hero, heard string) (string, []world.Offer) {
	dice := r.Dice()
	// The same rolls are made with hints and without, so that a seed's two games stay alike.
	idle, forms, pick := realm.Pick(dice, smallTalk), dice.Roll(len(hintForms)), dice.Roll(len(topics)*6)
	var speech []string
	if speaker.Kind == "blacksmith" {
		speech = append(speech, smithTalk)
	}
	for i, t := range choose(hero, heard, pick) {
		if hint := t.hint(r, speaker.At, hintForms[(forms+i)%len(hintForms)]); hint != "" && g.hints && len(speech) < 2 {
			speech = append(speech, hint)
		}
	}
	if len(speech) == 0 {
		speech = append(speech, idle)
	}
	return strings.Join(speech, " "), wares(dice)
}

// choose returns what the hero asked about, or else things it has yet to find.
func choose(hero *realm.Hero, heard string, pick int) []topic {
	words := world.Words(heard)
	asked := slices.DeleteFunc(slices.Clone(topics), func(t topic) bool { return !slices.Contains(words, t.word) })
	if len(asked) > 0 {
		return asked
	}
	news := slices.DeleteFunc(slices.Clone(topics), func(t topic) bool { return slices.Contains(hero.Milestones, t.milestone) })
	news = news[:min(len(news), 3)]
	pick %= len(news)
	return slices.Concat(news[pick:], news[:pick])
}

func (t topic) hint(r *realm.Realm, from world.Pos, form string) string {
	at, found := r.Whereabouts(t.creature, from)
	if t.tile != "" {
		at, found = r.Nearest(t.tile, from)
	}
	offset := at.Sub(from)
	if !found || offset.Len() == 0 {
		return ""
	}
	far := max(5, int(math.Round(math.Sqrt(float64(offset.X*offset.X+offset.Y*offset.Y))/5))*5)
	return strings.NewReplacer("{what}", t.phrase, "{way}", offset.Way(), "{far}", strconv.Itoa(far)).Replace(form)
}

// What dwarves offer. A fair offer gives the hero at least what it takes.
var (
	fairOffers = []world.Offer{
		{Pay: world.Bag{"wood": 4}, Get: world.Bag{"bread": 1}},
		{Pay: world.Bag{"stone": 3}, Get: world.Bag{"coal": 1}},
		{Pay: world.Bag{"clay": 2}, Get: world.Bag{"copper_ore": 1}},
		{Pay: world.Bag{"berries": 4}, Get: world.Bag{"clay": 2}},
		{Pay: world.Bag{"coal": 2}, Get: world.Bag{"bread": 2}},
		{Pay: world.Bag{"copper_ore": 6}, Get: world.Bag{"gold": 1}},
		{Pay: world.Bag{"coal": 8}, Get: world.Bag{"gold": 1}},
	}
	swindles = []world.Offer{
		{Pay: world.Bag{"tin_ore": 1}, Get: world.Bag{"wood": 5}},
		{Pay: world.Bag{"bronze": 1}, Get: world.Bag{"berries": 6}},
		{Pay: world.Bag{"copper_ore": 3}, Get: world.Bag{"stone": 4}},
		{Pay: world.Bag{"stone_pick": 1}, Get: world.Bag{"clay": 1}},
		{Pay: world.Bag{"gold": 1}, Get: world.Bag{"bread": 2}},
		{Pay: world.Bag{"wood": 8}, Get: world.Bag{"coal": 1}},
	}
)

// wares returns two fair offers and a swindle, in any order.
func wares(dice *realm.Dice) []world.Offer {
	first := dice.Roll(len(fairOffers))
	second := (first + dice.Between(1, len(fairOffers)-1)) % len(fairOffers)
	offers := slices.Insert([]world.Offer{fairOffers[first], fairOffers[second]}, dice.Roll(3), realm.Pick(dice, swindles))
	for i := range offers {
		offers[i].ID = "o" + strconv.Itoa(i+1)
	}
	return offers
}
