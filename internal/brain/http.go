package brain

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// maxBody is the most that is read of a model server's response.
const maxBody = 4 << 20

// HTTPClient makes requests to one model server, and keeps the last response, with
// its key taken out. One goroutine at a time may use it.
type HTTPClient struct {
	// Key is the secret that must appear in nothing that is kept.
	Key string

	Status int
	Header http.Header
	Body   []byte
}

// noRedirects follows no redirect, since one would carry the key to another server.
var noRedirects = &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}

// Do makes one request. Its error is a *Fault, for a response that did not arrive whole.
func (c *HTTPClient) Do(req *http.Request) (*http.Response, error) {
	c.Status, c.Header, c.Body = 0, nil, nil
	res, err := noRedirects.Do(req)
	if err != nil {
		return nil, c.unreachable(req, err)
	}
	body, err := io.ReadAll(io.LimitReader(res.Body, maxBody))
	if err := errors.Join(err, res.Body.Close()); err != nil {
		return nil, c.unreachable(req, err)
	}
	c.Status, c.Header, c.Body = res.StatusCode, res.Header, []byte(c.scrub(string(body)))
	res.Body = io.NopCloser(bytes.NewReader(c.Body))
	return res, nil
}

func (c *HTTPClient) unreachable(req *http.Request, err error) *Fault {
	if errors.Is(req.Context().Err(), context.DeadlineExceeded) {
		return Faultf(Unavailable, "it did not answer in time")
	}
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err
	}
	return Faultf(Unavailable, "its server cannot be reached: %s (%s)", req.URL.Host, c.scrub(err.Error()))
}

func (c *HTTPClient) scrub(s string) string {
	// A placeholder such as "x" or "ollama" is no secret, and may be part of any word.
	if len(c.Key) < 8 {
		return s
	}
	return strings.ReplaceAll(s, c.Key, "[key]")
}

// APIError is an error response, in the forms that model servers use.
type APIError struct {
	Code, Message string
	// Details is the rest of the error, as JSON.
	Details string
}

// APIError reads the last response as an error.
func (c *HTTPClient) APIError() APIError {
	body := bytes.TrimSpace(c.Body)
	var list []json.RawMessage
	if json.Unmarshal(body, &list) == nil && len(list) > 0 {
		body = list[0]
	}
	var outer struct{ Error, Message, Detail any }
	e := APIError{Message: http.StatusText(c.Status)}
	if json.Unmarshal(body, &outer) != nil {
		if len(body) > 0 && body[0] != '<' {
			e.Message = string(body)
		}
	}
	inner, _ := outer.Error.(map[string]any)
	switch detail := outer.Detail.(type) {
	case map[string]any:
		inner = detail
	case []any:
		// A list of a request's faults. Each one's "input" repeats the request, and is left out.
		if len(detail) > 0 {
			first, _ := detail[0].(map[string]any)
			outer.Detail = fmt.Sprintf("%v at %v", first["msg"], first["loc"])
		}
	}
	for _, v := range []any{outer.Detail, outer.Message, outer.Error, inner["message"]} {
		if s, _ := v.(string); s != "" {
			e.Message = s
		}
	}
	for _, v := range []any{inner["error_type"], inner["type"], inner["status"], inner["code"]} {
		if s, _ := v.(string); s != "" {
			e.Code = strings.ToLower(s)
		}
	}
	if details, err := json.Marshal(inner["details"]); err == nil {
		e.Details = string(details)
	}
	if words := []rune(strings.Join(strings.FieldsFunc(e.Message, unicode.IsSpace), " ")); len(words) > 0 {
		e.Message = string(words[:min(len(words), 300)])
	}
	return e
}

// RetryAfter is the wait that the last response's header asks for, or zero.
func (c *HTTPClient) RetryAfter() time.Duration {
	if ms, err := strconv.ParseFloat(c.Header.Get("Retry-After-Ms"), 64); err == nil && ms > 0 {
		return time.Duration(min(ms, 1e9) * float64(time.Millisecond))
	}
	value := c.Header.Get("Retry-After")
	if seconds, err := strconv.ParseFloat(value, 64); err == nil && seconds > 0 {
		return time.Duration(min(seconds, 1e6) * float64(time.Second))
	}
	when, err := http.ParseTime(value)
	sent, errSent := http.ParseTime(c.Header.Get("Date"))
	if err != nil || errSent != nil {
		return 0
	}
	return max(when.Sub(sent), 0)
}

// CheckResponse returns a Fault if the last response came from a server that is failing, or from a web site. Otherwise it returns nil.
func (c *HTTPClient) CheckResponse() error {
	if c.Status >= http.StatusInternalServerError {
		return Faultf(Unavailable, "its server answers with status %d", c.Status)
	} else if bytes.HasPrefix(bytes.TrimSpace(c.Body), []byte("<")) {
		return Faultf(Unavailable, "its address gives a web page (status %d), and no model's API", c.Status)
	}
	return nil
}
