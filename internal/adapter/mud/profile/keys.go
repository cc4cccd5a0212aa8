package profile

// Message is a kind of line that a game prints. default.toml says what each is.
type Message string

// The keys of [patterns].
const (
	Pager, Prompt, Health, Movement, Status           Message = "pager", "prompt", "health", "movement", "status"
	Level, Experience, Gold, Silver                   Message = "level", "experience", "gold", "silver"
	Title, Exits, ExitsHeading, ExitsRow, Dark        Message = "title", "exits", "exits_heading", "exits_row", "dark"
	Things, Players, Presence, Lying, Corpse, Busy    Message = "things", "players", "presence", "lying", "corpse", "busy"
	Ware, Carrying, Wearing, Worn, Nothing            Message = "ware", "carrying", "wearing", "worn", "nothing"
	Say, Tell, Channel, Gift, Leaves, Arrives, Ignore Message = "say", "tell", "channel", "gift", "leaves", "arrives", "ignore"
	Blow, Slain, Gain, Promoted, Died, Fled, Led      Message = "blow", "slain", "gain", "promoted", "died", "fled", "led"
	Hungry, Thirsty, Practised, BotQuestion           Message = "hungry", "thirsty", "practised", "bot_question"

	Unknown, NoExit, Closed, Locked, NeedsKey, NeedsLight Message = "unknown", "no_exit", "closed", "locked", "needs_key", "needs_light"
	Exhausted, Asleep, Seated, InFight, NotInFight        Message = "exhausted", "asleep", "seated", "in_fight", "not_in_fight"
	Absent, Full, Refused, Failed                         Message = "absent", "full", "refused", "failed"

	Deadly, Hard, Trivial, Easy, Even, Protected Message = "deadly", "hard", "trivial", "easy", "even", "protected"

	Choice, WrongPassword, BadName, Barred, Replaced Message = "choice", "wrong_password", "bad_name", "barred", "replaced"
)

// groups names those that a pattern must have.
var groups = map[Message][]string{
	Health: {"now"}, Movement: {"now"}, Level: {"n"}, Experience: {"n"}, Gold: {"n"}, Silver: {"n"}, Gain: {"n"},
	Title: {"title"}, Exits: {"exits"}, ExitsRow: {"exits"}, Things: {"list"}, Players: {"list"}, Ware: {"item", "price"}, Worn: {"item"},
	Say: {"name", "text"}, Tell: {"name", "text"}, Gift: {"name", "item"}, Leaves: {"name"}, Arrives: {"name"},
}

// Command is something that the hero may type.
type Command string

// The keys of [commands].
const (
	Look, Score, Inventory, Equipment, Who, List Command = "look", "score", "inventory", "equipment", "who", "list"
	ShowExits, ListExits, ShowVitals, ShowProse  Command = "show_exits", "list_exits", "show_vitals", "show_prose"
	Setup, Save, Home, Open, Unlock              Command = "setup", "save", "home", "open", "unlock"
	Consider, Attack, Flee, Revive, Practise     Command = "consider", "attack", "flee", "revive", "practise"
	Rest, Sleep, Wake, Stand                     Command = "rest", "sleep", "wake", "stand"
	Loot, Dispose, Get, Drop, Give, Buy, Sell    Command = "loot", "dispose", "get", "drop", "give", "buy", "sell"
	Wear, Wield, Hold, Remove, Eat, Drink        Command = "wear", "wield", "hold", "remove", "eat", "drink"
	Speak, Whisper, Follow, Unfollow             Command = "say", "tell", "follow", "unfollow"
)

// Class is a kind of word.
type Class string

// The keys of [words].
const (
	Guards, Traders, Teachers, Shops, Critters Class = "guards", "traders", "teachers", "shops", "critters"
	Foods, Drinks, Fountains, Scenery          Class = "foods", "drinks", "fountains", "scenery"
	Allowed, Forbidden                         Class = "allowed", "forbidden"
)
