package brain

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"io"
	"mime"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/tmaxmax/go-sse"
)

// The most that is read of a model server's response, and of a stream, which spends some 300 bytes on each token.
const maxBody, maxStream = 4 << 20, 32 << 20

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
	res, err := c.open(req)
	if err != nil {
		return nil, err
	}
	if err := c.keep(res); err != nil {
		return nil, err
	}
	res.Body = io.NopCloser(bytes.NewReader(c.Body))
	return res, nil
}

// Stream is Do for a request that may be answered with server-sent events, and reports whether it was.
// Each event in turn becomes the Body, and is followed by a call of more, until that returns false.
func (c *HTTPClient) Stream(req *http.Request, more func() bool) (streamed bool, err error) {
	res, err := c.open(req)
	if err != nil {
		return false, err
	}
	if kind, _, _ := mime.ParseMediaType(res.Header.Get("Content-Type")); kind != "text/event-stream" || res.StatusCode != http.StatusOK {
		return false, c.keep(res)
	}
	defer res.Body.Close()
	c.Status, c.Header = res.StatusCode, res.Header
	for event, err := range sse.Read(io.LimitReader(res.Body, maxStream), &sse.ReadConfig{MaxEventSize: maxBody}) {
		if err != nil {
			return true, c.unreachable(req, err)
		}
		c.Body = []byte(c.Scrub(event.Data))
		if !more() {
			break
		}
	}
	return true, nil
}

func (c *HTTPClient) open(req *http.Request) (*http.Response, error) {
	c.Status, c.Header, c.Body = 0, nil, nil
	res, err := noRedirects.Do(req)
	if err != nil {
		return nil, c.unreachable(req, err)
	}
	return res, nil
}

// keep reads a response whole, and closes it.
func (c *HTTPClient) keep(res *http.Response) error {
	body, err := io.ReadAll(io.LimitReader(res.Body, maxBody))
	if err := errors.Join(err, res.Body.Close()); err != nil {
		return c.unreachable(res.Request, err)
	}
	c.Status, c.Header, c.Body = res.StatusCode, res.Header, []byte(c.Scrub(string(body)))
	return nil
}

func (c *HTTPClient) unreachable(req *http.Request, err error) *Fault {
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err
	}
	host, why := req.URL.Host, c.Scrub(err.Error())
	switch {
	case errors.Is(context.Cause(req.Context()), context.DeadlineExceeded):
		return Faultf(Unavailable, "it did not answer in time")
	case errors.Is(err, http.ErrSchemeMismatch):
		return Faultf(Barred, "%s does not speak https; check the address, which should begin with http://", host)
	case errors.As(err, new(*tls.CertificateVerificationError)):
		return Faultf(Barred, "the certificate of %s is not trusted; check the address, or name its authority's file in SSL_CERT_FILE: %s", host, why)
	}
	return Faultf(Unavailable, "its server cannot be reached: %s (%s); start it, or check the address", host, why)
}

// Scrub takes the key out of a text.
func (c *HTTPClient) Scrub(s string) string {
	// A placeholder such as "x" or "ollama" is no secret, and may be part of any word.
	if len(c.Key) < 8 {
		return s
	}
	return strings.NewReplacer(c.Key, "[key]", strings.ReplaceAll(c.Key, "/", `\/`), "[key]").Replace(s) // JSON may escape a slash.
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
		return Faultf(Unavailable, "its server answers with status %d; check the address, and the server's log", c.Status)
	} else if bytes.HasPrefix(bytes.TrimSpace(c.Body), []byte("<")) {
		return Faultf(Unavailable, "its address gives a web page (status %d), and no model's API; check the address", c.Status)
	}
	return nil
}
