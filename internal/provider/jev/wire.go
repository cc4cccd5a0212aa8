package jev

import (
	"encoding/json"
	"math"
	"strconv"

	"github.com/errant/errant/internal/brain"
)

// The limits of one question.
const (
	mostOptions = 255
	mostLevels  = 10
)

func encode(model, state string, items []brain.Item) ([]byte, error) {
	for _, item := range items {
		switch n := len(item.Criteria); {
		case item.Type == brain.TypeChoice && (n < 1 || n > mostOptions):
			return nil, brain.Faultf(brain.Refused, "a choice has 1 to %d options, and this has %d", mostOptions, n)
		case item.Type == brain.TypeScore && (n < 2 || n > mostLevels):
			return nil, brain.Faultf(brain.Refused, "a score has 2 to %d levels, and this has %d", mostLevels, n)
		}
	}
	return json.Marshal(struct {
		Model     string      `json:"model"`
		State     string      `json:"state"`
		Questions brain.Items `json:"questions"`
	}{model, state, items})
}

// answer leaves out the server's own choice and confidence, whose formulas differ from server to server.
type answer struct {
	Type          brain.Type
	Probabilities map[string]*float64
	Noul          *float64
}

func decode(body []byte, items []brain.Item, trace *brain.Trace) ([][]float64, error) {
	var response struct {
		Model   string
		Routing any // laya-serve's, which names the checkpoint behind a Model that never varies
		Answers map[string]*answer
		Usage   struct {
			In                 int `json:"input_tokens"`
			Out                int `json:"output_tokens"`
			Truncated, Options any
		}
	}
	if err := json.Unmarshal(body, &response); err != nil {
		return nil, brain.Faultf(brain.BadAnswer, "its response was not the JSON of a System-1 server")
	}
	trace.Version, trace.Usage = response.Model, brain.Usage{In: max(response.Usage.In, 0), Out: max(response.Usage.Out, 0)}
	routing, _ := response.Routing.(map[string]any)
	if checkpoint, _ := routing["model"].(string); checkpoint != "" {
		trace.Version += "/" + checkpoint
	}
	if alike, _ := response.Usage.Options.(map[string]any); len(alike) > 0 {
		trace.Cuts = append(trace.Cuts, "the server cut options until some read alike")
	}
	if response.Usage.Truncated == true {
		trace.Cuts = append(trace.Cuts, "the server cut the state")
	}
	all := make([][]float64, len(items))
	for i, item := range items {
		a := response.Answers[item.ID]
		if a == nil || a.Type != "" && a.Type != item.Type {
			return nil, brain.Faultf(brain.BadAnswer, "it gave no answer to the %s question %q", item.Type, item.ID)
		}
		var problem string
		all[i], problem = a.odds(item)
		if problem != "" {
			return nil, brain.Faultf(brain.BadAnswer, "its answer to %q %s", item.ID, problem)
		}
	}
	return all, nil
}

// odds checks an answer, and makes its probabilities total one, which rounding may have kept them from.
func (a *answer) odds(item brain.Item) (odds []float64, problem string) {
	chance := func(p *float64) bool { return p != nil && *p >= 0 && *p <= 1 }
	if item.Type == brain.TypeYesNo {
		if !chance(a.Noul) {
			return nil, "had no probability"
		}
		return []float64{1 - *a.Noul, *a.Noul}, ""
	}
	total := 0.0
	for i := range item.Criteria {
		p := a.Probabilities[item.Key(i)]
		if !chance(p) {
			return nil, "had no probability for " + strconv.Quote(item.Key(i))
		}
		odds, total = append(odds, *p), total+*p
	}
	if len(a.Probabilities) > len(odds) {
		return nil, "named an option that was not offered"
	} else if math.Abs(total-1) > min(0.005*float64(len(odds)), 0.1)+1e-6 {
		return nil, "had probabilities that do not total one"
	}
	for i := range odds {
		odds[i] /= total
	}
	return odds, ""
}
