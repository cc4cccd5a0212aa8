package procgen

import "github.com/errant/errant/internal/games/realm"

// cast maps each role to its name.
type cast map[string]string

var roles = []string{
	// Tiles. The mire can be walked on, the wall blocks sight, and the shrine is a solid landmark.
	"ground", "mire", "wall", "pond", "spent", "spring", "shrine", "station", "hut", "chest",
	// Items that are gathered, the ore with the tool. No milestone needs the herb.
	"raw", "bulk", "ore", "herb", "food",
	// Items that are made. The links lie between the part and the product, in games that have them. No milestone needs the trinket.
	"tool", "part", "link1", "link2", "product", "trinket", "weapon", "armour",
	// The foe drops the trophy and the prey the hide, the trader has the ware, a corpse holds the gem, and nothing gives the relic.
	"trophy", "hide", "ware", "gem", "relic",
	// Creatures. Bare hands beat the foe, and only the weapon beats the brute.
	"foe", "brute", "prey", "trader", "sage",
	// Needs. In about half of the games, thirst never falls.
	"hunger", "thirst",
}

// gathered are the roles that have a tile too, whose role ends in "_tile".
var gathered = []string{"raw", "bulk", "ore", "herb", "food"}

// made are the roles that have a recipe too, whose role ends in "_recipe".
var made = []string{"tool", "part", "link1", "link2", "product", "trinket", "weapon", "armour"}

// The endings keep a name from being an English word or looking like a plural.
var (
	onsets  = []string{"b", "d", "dr", "f", "g", "gr", "k", "l", "m", "n", "p", "r", "sk", "t", "v", "z"}
	vowels  = []string{"a", "e", "i", "o", "u"}
	endings = []string{"k", "q", "v", "zk", "mb", "lm", "rg", "nt"}
	beds    = []string{"_bed", "_patch", "_mound", "_stand"}
)

// Namer makes up names, and never the same one twice.
type Namer struct {
	dice  *realm.Dice
	taken map[string]bool
}

// NewNamer returns one that draws on dice.
func NewNamer(dice *realm.Dice) *Namer { return &Namer{dice, map[string]bool{}} }

// Next returns a new name. There are about 50,000.
func (n *Namer) Next() string {
	for d := n.dice; ; {
		w := realm.Pick(d, onsets) + realm.Pick(d, vowels) + realm.Pick(d, onsets) + realm.Pick(d, vowels) + realm.Pick(d, endings)
		if !n.taken[w] {
			n.taken[w] = true
			return w
		}
	}
}

func drawNames(dice *realm.Dice) cast {
	word := NewNamer(dice).Next
	names := cast{}
	for _, role := range roles {
		names[role] = word()
	}
	// A tile or a recipe is named for its item in some games, and not in others.
	for _, role := range gathered {
		names[role+"_tile"] = realm.Pick(dice, []string{names[role], word()}) + realm.Pick(dice, beds)
	}
	for _, role := range made {
		names[role+"_recipe"] = realm.Pick(dice, []string{names[role], word()})
	}
	return names
}
