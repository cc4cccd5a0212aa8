package profile

// Message is a kind of line that a game prints. default.toml says what each is.
type Message string

// The keys of [patterns].
const (
	Pager        Message = "pager"
	Prompt       Message = "prompt"
	Health       Message = "health"
	Movement     Message = "movement"
	Status       Message = "status"
	Level        Message = "level"
	Experience   Message = "experience"
	Gold         Message = "gold"
	Silver       Message = "silver"
	Title        Message = "title"
	Exits        Message = "exits"
	ExitsHeading Message = "exits_heading"
	ExitsRow     Message = "exits_row"
	Dark         Message = "dark"
	Things       Message = "things"
	Items        Message = "items"
	Players      Message = "players"
	Presence     Message = "presence"
	Lying        Message = "lying"
	Corpse       Message = "corpse"
	Busy         Message = "busy"
	Ware         Message = "ware"
	Carrying     Message = "carrying"
	Wearing      Message = "wearing"
	Worn         Message = "worn"
	Nothing      Message = "nothing"
	Say          Message = "say"
	Tell         Message = "tell"
	Unseen       Message = "unseen"
	Channel      Message = "channel"
	Gift         Message = "gift"
	Leaves       Message = "leaves"
	Arrives      Message = "arrives"
	Ignore       Message = "ignore"
	Blow         Message = "blow"
	Slain        Message = "slain"
	Gain         Message = "gain"
	Promoted     Message = "promoted"
	Died         Message = "died"
	Revival      Message = "revival"
	Fled         Message = "fled"
	Led          Message = "led"
	Hungry       Message = "hungry"
	Thirsty      Message = "thirsty"
	Practised    Message = "practised"
	BotQuestion  Message = "bot_question"

	Unknown    Message = "unknown"
	NoExit     Message = "no_exit"
	Closed     Message = "closed"
	Locked     Message = "locked"
	NeedsKey   Message = "needs_key"
	NeedsLight Message = "needs_light"
	Exhausted  Message = "exhausted"
	Asleep     Message = "asleep"
	Seated     Message = "seated"
	InFight    Message = "in_fight"
	NotInFight Message = "not_in_fight"
	Absent     Message = "absent"
	Full       Message = "full"
	Refused    Message = "refused"
	Failed     Message = "failed"

	Unhurt  Message = "unhurt"
	Grazed  Message = "grazed"
	Wounded Message = "wounded"
	Dying   Message = "dying"

	Deadly    Message = "deadly"
	Hard      Message = "hard"
	Trivial   Message = "trivial"
	Easy      Message = "easy"
	Even      Message = "even"
	Protected Message = "protected"

	Choice        Message = "choice"
	OffersNew     Message = "offers_new"
	WrongPassword Message = "wrong_password"
	BadName       Message = "bad_name"
	Barred        Message = "barred"
	Replaced      Message = "replaced"
)

// groups names those that a pattern must have.
var groups = map[Message][]string{
	Health: {"now"}, Movement: {"now"}, Level: {"n"}, Experience: {"n"}, Gold: {"n"}, Silver: {"n"}, Gain: {"n"},
	Title: {"title"}, Exits: {"exits"}, ExitsRow: {"exits"}, Things: {"list"}, Items: {"list"}, Players: {"list"}, Ware: {"item", "price"}, Worn: {"item"},
	Say: {"name", "text"}, Tell: {"name", "text"}, Gift: {"name", "item"}, Leaves: {"name"}, Arrives: {"name"}, Revival: {"command"}, OffersNew: {"command"},
}

// Command is something that the hero may type.
type Command string

// The keys of [commands].
const (
	Look       Command = "look"
	Score      Command = "score"
	Inventory  Command = "inventory"
	Equipment  Command = "equipment"
	Who        Command = "who"
	List       Command = "list"
	ShowExits  Command = "show_exits"
	ListExits  Command = "list_exits"
	ShowVitals Command = "show_vitals"
	ShowProse  Command = "show_prose"
	Setup      Command = "setup"
	Save       Command = "save"
	Home       Command = "home"
	Open       Command = "open"
	Unlock     Command = "unlock"
	Consider   Command = "consider"
	Attack     Command = "attack"
	Flee       Command = "flee"
	Revive     Command = "revive"
	Practise   Command = "practise"
	Rest       Command = "rest"
	Sleep      Command = "sleep"
	Wake       Command = "wake"
	Stand      Command = "stand"
	Loot       Command = "loot"
	Dispose    Command = "dispose"
	Get        Command = "get"
	Drop       Command = "drop"
	Give       Command = "give"
	Buy        Command = "buy"
	Sell       Command = "sell"
	Wear       Command = "wear"
	Wield      Command = "wield"
	Hold       Command = "hold"
	Remove     Command = "remove"
	Eat        Command = "eat"
	Drink      Command = "drink"
	Speak      Command = "say"
	Whisper    Command = "tell"
	Reply      Command = "reply"
	Follow     Command = "follow"
	Unfollow   Command = "unfollow"
)

// Class is a kind of word.
type Class string

// The keys of [words].
const (
	Guards    Class = "guards"
	Traders   Class = "traders"
	Teachers  Class = "teachers"
	Shops     Class = "shops"
	Critters  Class = "critters"
	Foods     Class = "foods"
	Drinks    Class = "drinks"
	Fountains Class = "fountains"
	Scenery   Class = "scenery"
	Allowed   Class = "allowed"
	Forbidden Class = "forbidden"
)
