package move

// Action is a value of do.
type Action struct {
	Name, About string
	Keys        []Use
	// Card ends the studio's sentence for a move, and Start is what a new card has. A key in braces is a field. Both may be left out.
	Card  string
	Start Table
	// phrase says in a sentence what it does. A key in braces stands for its value.
	phrase string

	do      func(*act)
	prepare func(*running)
	// chains says that it can set other moves off, and helps that its usual target is the ball itself.
	chains, helps bool
}

var (
	targetKey = Use{"target", "Whom it is done to. By default `other` where there is one, and else `nearest`", nil}
	selfKey   = Use{"target", "Whom it is done to", "self"}
	placeKey  = Use{"target", "It happens at this ball, and not at the trigger's place", nil}
	emojiKey  = Use{"emoji", "An emoji or a picture to show", nil}
	damageKey = Use{"amount", "Its damage, in HP", "damage"}
	nameKey   = Use{"name", "What `of` calls it", nil}
	pxKey     = Use{"amount", "How far, in px", 60.0}
)

func pushKey(usual float64) Use {
	return Use{"push", "How many times the usual knockback it has", usual}
}

var actions = []*Action{
	{Name: "grow", Card: "grow {number} by {add}", Start: Table{"number": "damage", "add": 0.2}, About: "Changes a number for the rest of the fight", phrase: "its {number} grows", do: grow, helps: true, Keys: []Use{
		{"number", "Which one", Needed{}}, {"times", "What it is multiplied by", nil}, {"add", "What is then added to it", nil},
	}},
	{Name: "roll", Card: "roll {number} on a die of {amount} sides", Start: Table{"number": "damage"}, About: "Sets a number by the throw of a die", phrase: "rolls a die for its {number}", do: roll, helps: true, Keys: []Use{
		{"number", "Which one", Needed{}}, {"amount", "The die's sides", 6.0},
	}},
	{Name: "damage", Card: "zap {target} for {amount} HP", About: "Takes HP, however far away", phrase: "zaps {target}", do: zap, chains: true, Keys: []Use{damageKey, targetKey, pushKey(0), nameKey, emojiKey}},
	{Name: "heal", Card: "heal {target} by {amount} HP", About: "Gives HP back", phrase: "heals {target}", do: heal, helps: true, Keys: []Use{{"amount", "In HP", 5.0}, selfKey, emojiKey}},
	{Name: "shield", Card: "shield {target} with {amount} HP", About: "Gives HP that hits take first", phrase: "shields {target}", do: shield, helps: true, Keys: []Use{{"amount", "In HP", 5.0}, selfKey, emojiKey}},
	{Name: "status", Card: "give {status} to {target}", About: "Leaves a status, or gives a trait", phrase: "gives {target} {status}", do: giveStatus, Keys: []Use{
		{"status", "Which one", Needed{}}, {"amount", "Its strength. Each has a usual one", nil}, {"life", "For a trait, the seconds that it lasts. By default, for good", nil},
		{"target", "Whom it is done to. By default an enemy gets one that harms, and the ball itself any other", nil}, emojiKey,
	}},
	{Name: "shoot", Card: "shoot {count} {path} {look}", About: "Lets shots fly", phrase: "shoots {shots}", do: shoot, prepare: prepareShot, chains: true, Keys: []Use{
		{"amount", "Each one's damage, in HP. With 0 it passes through balls", "damage"}, {"count", "How many", 1.0}, {"path", "How they fly", "straight"},
		{"spread", "The degrees that they fan out over. 360 is all round", nil}, {"speed", "In px a second. By default the weapon's, or 320", nil},
		{"bounces", "How many walls each outlasts", nil}, {"pierce", "How many balls each passes through", nil}, {"life", "The seconds that each lasts", nil},
		{"size", "Each one's radius, in px", nil}, {"radius", "For an orbit, the px from the ball's edge", nil}, {"look", "A drawing of the game's", "orb"},
		{"emoji", "An emoji or a picture, in place of that", nil}, {"angle", "Where its tip points, in degrees clockwise from up. With none it tumbles", nil},
		pushKey(0.3), {"recoil", "How hard each pushes the ball back, in px a second", nil}, {"target", "Whom they are aimed at", "nearest"}, nameKey,
	}},
	{Name: "beam", Card: "fire a beam for {amount} HP", About: "Fires a line of light, which hits at once", phrase: "fires a beam", do: beam, chains: true, Keys: []Use{
		damageKey, {"bounces", "How many walls it reflects off", 0.0}, {"count", "How many", 1.0}, {"spread", "The degrees that they fan out over", nil},
		{"size", "Half of its width, in px", 2.5}, pushKey(0.3), {"target", "Whom it is aimed at. By default it goes where the weapon points", nil}, nameKey,
	}},
	{Name: "blast", Card: "blast all within {radius} px", About: "Hits every enemy near by", phrase: "sets off a blast", do: blast, chains: true, Keys: []Use{
		damageKey, {"radius", "In px", 40.0}, pushKey(2), placeKey, nameKey, emojiKey,
	}},
	{Name: "zone", Card: "leave a patch for {life} seconds", About: "Leaves a patch that hits twice a second", phrase: "leaves a patch that hurts", do: zone, prepare: prepareZone, chains: true, Keys: []Use{
		damageKey, {"radius", "In px", 28.0}, {"life", "The seconds that it lasts", 3.0}, {"follows", "It goes with the ball", nil}, pushKey(0), placeKey, nameKey, emojiKey,
	}},
	{Name: "summon", Card: "summon {count} helpers with {weapon}", About: "Calls helpers: small balls that fight for it, until it falls", phrase: "summons {helpers}", do: summon, chains: true, helps: true, Keys: []Use{
		{"count", "How many", 1.0}, {"weapon", "What each holds: a weapon, `self` or `other`", "dagger"}, {"hp", "Each one's HP", 8.0},
		{"size", "Each one's size, up to 2. A fighter's is 1", 0.55}, {"life", "The seconds that each stays", nil}, {"amount", "What multiplies their damage", 1.0},
		{"speed", "How fast they set out. With 0 they stand still, as turrets", 200.0}, {"face", "An emoji, a picture or `other`. By default, the ball's own", nil}, nameKey,
	}},
	{Name: "dash", Card: "dash at {target}", About: "Rushes at a ball", phrase: "dashes at {target}", do: dash, Keys: []Use{pxKey, targetKey}},
	{Name: "teleport", Card: "appear behind {target}", About: "Appears behind a ball. With the target `self`, anywhere", phrase: "teleports", do: teleport, Keys: []Use{{"amount", "The gap that it leaves, in px", 8.0}, targetKey, emojiKey}},
	{Name: "pull", Card: "pull {target} in by {amount} px", About: "Drags balls toward its place", phrase: "pulls {target} in", do: pull, Keys: []Use{pxKey, targetKey, emojiKey}},
	{Name: "push", Card: "push {target} away by {amount} px", About: "Drives balls away from its place", phrase: "pushes {target} away", do: shove, Keys: []Use{pxKey, targetKey, emojiKey}},
	{Name: "become", Card: "become {weapon}", Start: Table{"weapon": "other"}, About: "Evolves, or starts a new phase. It keeps its HP and its growth", phrase: "transforms", do: become, helps: true, Keys: []Use{
		{"weapon", "Its new weapon, or `other` for a copy of its enemy's", nil}, {"keep", "It keeps its weapon too, as a fusion", nil},
		{"face", "An emoji, a picture or `other`", nil}, {"name", "Its new name", nil}, {"size", "Its new size, up to 4", nil},
	}},
	{Name: "revive", Card: "come back with {amount} HP", Start: Table{"when": "out"}, About: "Comes back as it falls. It is for `out`, and is made once unless `once = false`", phrase: "comes back", do: revive, helps: true, Keys: []Use{{"amount", "In HP", 30.0}, emojiKey}},
	{Name: "say", Card: "say {text}", Start: Table{"text": "Take that!"}, About: "Calls something out", phrase: "calls out", do: say, helps: true, Keys: []Use{{"text", "A number's name in braces stands for its value", Needed{}}}},
}

// Actions returns them all, in order.
func Actions() []*Action { return actions }
