package digest

import (
	"errors"
	"strconv"
	"strings"
	"time"
)

// ParseSpan reads how far back a digest is to go, such as 30m, 8h or 2d. It takes no bare number, since nobody means milliseconds by one.
func ParseSpan(text string) (time.Duration, error) {
	const mostDays = 36_500
	text = strings.ToLower(strings.ReplaceAll(text, " ", ""))
	if number, inDays := strings.CutSuffix(text, "d"); inDays {
		if days, err := strconv.ParseFloat(number, 64); err == nil && days <= mostDays {
			text = strconv.FormatFloat(24*days, 'f', -1, 64) + "h"
		}
	}
	d, err := time.ParseDuration(text)
	if err != nil || d <= 0 {
		return 0, errors.New("give a length of time, such as 30m, 8h or 2d")
	}
	return d, nil
}
