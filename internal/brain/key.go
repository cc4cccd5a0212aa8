package brain

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
)

// NoKey is the KeyName of a brain that sends none.
const NoKey = "none"

// Key is a secret for a server.
type Key struct {
	// Name is the variable that it comes from, or should. Value is empty if none is sent.
	Name, Value string
}

// String leaves out the secret.
func (k Key) String() string { return k.Name }

var (
	keySuffix    = regexp.MustCompile(`(?i)\+key=(.*)$`)
	variableName = regexp.MustCompile(`^[A-Z_][A-Z0-9_]*$`)
	headerValue  = regexp.MustCompile(`^[ -~]*$`)
)

// cutKeyName takes "+key=VARIABLE" off a brain. Its error does not repeat the name, which may be the key itself.
func cutKeyName(entry string) (rest, name string, err error) {
	match := keySuffix.FindStringSubmatch(entry)
	if match == nil {
		return entry, "", nil
	}
	rest, name = strings.TrimSuffix(entry, match[0]), match[1]
	if strings.EqualFold(name, NoKey) {
		return rest, NoKey, nil
	}
	if !variableName.MatchString(name) {
		return "", "", errors.New("+key= takes the name of a variable in capitals, such as +key=MY_API_KEY, or none; it never takes the key itself")
	}
	return rest, name, nil
}

// Key finds a brain's key: in the variable that its spec names, or else in the first of its provider's usual ones that is set.
// If none is, the Name is the last of those.
func (s Setup) Key(spec Spec, usual ...string) (key Key, err error) {
	names := usual
	if spec.KeyName == NoKey {
		return Key{Name: NoKey}, nil
	} else if spec.KeyName != "" {
		names = []string{spec.KeyName}
	}
	for i := 0; i < len(names) && key.Value == ""; i++ {
		key = Key{names[i], s.Env(names[i])}
	}
	switch {
	case key.Value == "" && spec.KeyName != "":
		return Key{}, fmt.Errorf("there is no key; set %s", key.Name)
	case !headerValue.MatchString(key.Value):
		return Key{}, fmt.Errorf("%s holds a line break or another character that no key has; set it again", key.Name)
	}
	return key, nil
}

// Remedy says what to do about a key that a server has refused.
func (k Key) Remedy() string {
	if k.Name == NoKey {
		return "name a variable that holds one, in place of +key=none"
	}
	return "set " + k.Name + " to a valid one"
}
