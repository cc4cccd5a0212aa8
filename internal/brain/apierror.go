package brain

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"
)

// mostSaid is how many characters of a server's message are kept.
const mostSaid = 400

// APIError is an error response, in the forms that model servers use.
type APIError struct {
	// Status is the response's, unless that is 200 and the error has a status of its own.
	Status int
	// Code is in lower case. Param is the part of the request that is blamed.
	Code, Param, Message string
	// Details is the rest of the error, as JSON.
	Details string
	// Page is true of a response that is HTML.
	Page bool
	// Wait is what the response's header asks for, or zero.
	Wait time.Duration
}

// APIError reads the last response as an error.
func (c *HTTPClient) APIError() APIError {
	body := bytes.TrimSpace(c.Body)
	e := APIError{Status: c.Status, Page: bytes.HasPrefix(body, []byte("<")), Wait: c.RetryAfter()}
	if !e.Page {
		e.read(string(body))
	}
	words := []rune(strings.Join(strings.Fields(e.Message), " "))
	e.Message = cmp.Or(string(words[:min(len(words), mostSaid)]), http.StatusText(e.Status))
	return e
}

// HoldsError reports whether the last response is an error, which some servers send with the status 200.
func (c *HTTPClient) HoldsError() bool {
	var body struct {
		Error                   any
		Object, Message, Detail any
		Choices                 []struct{ Error any }
	}
	_ = json.Unmarshal(c.Body, &body) // What is no JSON holds no error.
	inChoice := len(body.Choices) > 0 && body.Choices[0].Error != nil
	bare := body.Choices == nil && (body.Message != nil || body.Detail != nil)
	return c.Status != http.StatusOK || bare || body.Error != nil && body.Error != false && body.Error != "" || body.Object == "error" || inChoice
}

// read takes what it can from a value. Gateways wrap one server's error in another's, even as text, and the innermost says most.
func (e *APIError) read(value any) {
	switch v := value.(type) {
	case string:
		var inner any
		if json.Unmarshal([]byte(v), &inner) == nil {
			e.read(inner)
		} else {
			e.Message = cmp.Or(v, e.Message)
		}
	case []any:
		if len(v) > 0 {
			e.read(v[0])
		}
	case map[string]any:
		e.readObject(v)
	}
}

func (e *APIError) readObject(o map[string]any) {
	if o["msg"] != nil && o["loc"] != nil {
		e.Message = fmt.Sprintf("%v at %v", o["msg"], o["loc"]) // Its "input" repeats the request, and is left out.
		return
	}
	for _, name := range [...]string{"error_type", "type", "status", "code"} {
		text := fmt.Sprint(o[name])
		if status, err := strconv.Atoi(text); err == nil {
			if e.Status == http.StatusOK && status >= http.StatusBadRequest && status < 600 {
				e.Status = status
			}
		} else if s, _ := o[name].(string); s != "" {
			e.Code = strings.ToLower(s)
		}
	}
	if param, ok := o["param"].(string); ok {
		e.Param = param
	}
	if details := o["details"]; details != nil {
		e.Details = literal(details)
	}
	metadata, _ := o["metadata"].(map[string]any)
	if metadata["flagged_input"] != nil {
		e.Code = "content_filter"
	}
	for _, inner := range [...]any{o["detail"], o["message"], o["errors"], o["error"], metadata["raw"]} {
		e.read(inner)
	}
	if choices, _ := o["choices"].([]any); len(choices) > 0 {
		choice, _ := choices[0].(map[string]any)
		e.read(choice["error"])
	}
}
