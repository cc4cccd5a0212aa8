package local

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/wait"
)

// Bundle is a model on Hugging Face, pinned file by file.
type Bundle struct {
	Name, Repo, Revision string
	Files                []File
}

// File is one file of a Bundle.
type File struct {
	Path   string
	Size   int64
	SHA256 string
}

// Laya is the community's ONNX export of the English model.
var Laya = Bundle{"laya", "receptron/laya-onnx", "68f27dfe5a27a54fb2b1fefc432f43f972e90868", []File{
	{"laya_config.json", 369, "5049005dc6ae3ca5e82cc7d85c421357d5c543817300c8e8c5281ddbc69bb561"},
	{"tokenizer/tokenizer_config.json", 308, "50044de60daaa73df97d262e15a40d4faf0160e7d742df64b377877a1320dd12"},
	{"tokenizer/tokenizer.json", 3583228, "6c8aaa9a542084f2457eab775d4eeb51f92a70c0fd9de28d5edb0ddec3c08d30"},
	{"laya.onnx", 3807291, "a874eb254b58b0fcb1e7ad56fbb188c29d64e08c9a46b689433e1f52c66dba1e"},
	{"laya.onnx.data", 1685258240, "487746363a8da57bcadb4345352997d22a0fb90d70aa22c6856668d023242aba"},
}}

const (
	partSuffix = ".part"
	// A download that brings nothing for stallTime is begun again from where it is, up to idleTries times running.
	stallTime = time.Minute
	idleTries = 4
	// The next try comes resumeDelay after one that brought something. Otherwise the wait doubles from minBackoff to maxBackoff.
	resumeDelay = 250 * time.Millisecond
	minBackoff  = 500 * time.Millisecond
	maxBackoff  = 2 * time.Second
)

// Dir is where the bundle is kept in a data folder.
func (b Bundle) Dir(data string) string { return filepath.Join(data, "models", b.Name) }

// check is quick enough for every start. Pull has checked the contents.
func (b Bundle) check(dir string) error {
	for _, f := range b.Files {
		path := filepath.Join(dir, filepath.FromSlash(f.Path))
		if info, err := os.Stat(path); err != nil {
			return fmt.Errorf("%s has not been fetched; run: errant pull %s", path, b.Name)
		} else if info.Size() != f.Size {
			return fmt.Errorf("%s has %d bytes, and should have %d; run: errant pull %s", path, info.Size(), f.Size, b.Name)
		}
	}
	return nil
}

// Pull fetches what is missing or wrong in dir, and goes on from any part already there.
// It tells progress how many bytes of a file it has, whenever that changes.
func (b Bundle) Pull(ctx context.Context, dir string, setup brain.Setup, progress func(f File, have int64)) error {
	hub, err := brain.ServerURL(cmp.Or(setup.Env("HF_ENDPOINT"), "https://huggingface.co"))
	if err != nil {
		return fmt.Errorf("HF_ENDPOINT: %w", err)
	}
	if err := os.MkdirAll(dir, 0o750); err != nil {
		return fmt.Errorf("%w; choose another folder with --data", err)
	}
	lock := flock.New(filepath.Join(dir, "lock"))
	if locked, err := lock.TryLock(); err != nil {
		return fmt.Errorf("%w; choose another folder with --data", err)
	} else if !locked {
		return fmt.Errorf("another process is fetching into %s; wait for it", dir)
	}
	defer lock.Unlock() //nolint:errcheck // The end of the process releases it too.
	for _, f := range b.Files {
		d := download{f, hub.JoinPath(b.Repo, "resolve", b.Revision, f.Path), setup.Env("HF_TOKEN"), filepath.Join(dir, filepath.FromSlash(f.Path)), progress}
		if err := d.run(ctx); err != nil {
			return fmt.Errorf("%s: %w", f.Path, err)
		}
	}
	return nil
}

type download struct {
	File
	from     *url.URL
	token    string
	to       string
	progress func(File, int64)
}

// transient is a failure that another try may mend.
type transient struct{ error }

func (d download) run(ctx context.Context) error {
	if d.matches(d.to) {
		d.progress(d.File, d.Size)
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(d.to), 0o750); err != nil {
		return err
	}
	part := d.to + partSuffix
	backoff := wait.Backoff(minBackoff, maxBackoff)
	for idle, resumed := 0, sizeOf(part) > 0; ; {
		had := sizeOf(part)
		err := d.fetch(ctx, part)
		if err == nil && d.matches(part) {
			return os.Rename(part, d.to)
		} else if err == nil {
			if err := os.Remove(part); err != nil || !resumed {
				return cmp.Or(err, fmt.Errorf("what %s sent does not have the pinned checksum, and was thrown away; check HF_ENDPOINT, and any proxy", d.from.Host))
			}
			resumed = false // It may be the part left by an earlier run that was wrong.
			continue
		}
		delay := resumeDelay
		if sizeOf(part) > had {
			idle = 0
			backoff.Reset()
		} else {
			idle++
			delay = backoff.NextBackOff()
		}
		if _, again := errors.AsType[transient](err); !again || idle == idleTries {
			return err
		}
		if !wait.Sleep(ctx, delay) {
			return ctx.Err()
		}
	}
}

func sizeOf(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}

func (d download) matches(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	sum := sha256.New()
	if sizeOf(path) == d.Size {
		_, err = io.Copy(sum, file)
	}
	return err == nil && fmt.Sprintf("%x", sum.Sum(nil)) == d.SHA256
}

// The hub redirects to a store that must not be given the token. Go would give it to another port or a subdomain.
var hubClient = &http.Client{CheckRedirect: func(req *http.Request, via []*http.Request) error {
	if req.URL.Host != via[0].URL.Host || req.URL.Scheme != via[0].URL.Scheme {
		req.Header.Del("Authorization")
	}
	if len(via) >= 10 {
		return errors.New("it redirects without end")
	}
	return nil
}}

// fetch adds to part until it has the file's size, or the server has no more.
func (d download) fetch(ctx context.Context, part string) error {
	have := sizeOf(part)
	if have >= d.Size {
		return nil
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	watchdog := time.AfterFunc(stallTime, cancel)
	defer watchdog.Stop()
	res, err := d.request(ctx, have)
	if err != nil {
		return err
	}
	defer res.Body.Close()
	mode := os.O_APPEND
	if res.StatusCode == http.StatusOK {
		have, mode = 0, os.O_TRUNC // The server does not do ranges.
	}
	file, err := os.OpenFile(part, os.O_WRONLY|os.O_CREATE|mode, 0o644)
	if err != nil {
		return err
	}
	defer file.Close()
	for body, buffer := io.LimitReader(res.Body, d.Size-have), make([]byte, 1<<18); ; {
		n, errRead := body.Read(buffer)
		if _, err := file.Write(buffer[:n]); err != nil {
			return fmt.Errorf("%w; make room, or choose another folder with --data", err)
		}
		have += int64(n)
		if n > 0 {
			watchdog.Reset(stallTime)
			d.progress(d.File, have)
		}
		if errRead == io.EOF {
			return file.Sync()
		} else if errRead != nil {
			return transient{fmt.Errorf("the download broke off (%w); the same command goes on from there", errRead)}
		}
	}
}

func (d download) request(ctx context.Context, have int64) (*http.Response, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, d.from.String(), nil)
	if err != nil {
		return nil, err
	}
	req.Header.Set("Accept-Encoding", "identity")
	if have > 0 {
		req.Header.Set("Range", fmt.Sprintf("bytes=%d-", have))
	}
	if d.token != "" {
		req.Header.Set("Authorization", "Bearer "+d.token)
	}
	res, err := hubClient.Do(req)
	if err != nil {
		// The whole error would repeat a signed address.
		return nil, transient{fmt.Errorf("cannot reach %s (%w); check the network, or set HF_ENDPOINT to a mirror", d.from.Host, errors.Unwrap(err))}
	}
	switch status := res.StatusCode; {
	case status == http.StatusOK, status == http.StatusPartialContent && strings.HasPrefix(res.Header.Get("Content-Range"), fmt.Sprintf("bytes %d-", have)):
		return res, nil
	case status == http.StatusUnauthorized, status == http.StatusForbidden:
		err = fmt.Errorf("%s refused it (status %d); set HF_TOKEN to a token that may read it, or HF_ENDPOINT to a mirror that has it", d.from.Host, status)
	case status == http.StatusTooManyRequests, status >= http.StatusInternalServerError:
		err = transient{fmt.Errorf("%s is busy or down (status %d); try again later", d.from.Host, status)}
	default:
		err = fmt.Errorf("%s does not have it (status %d); check HF_ENDPOINT", d.from.Host, status)
	}
	return nil, errors.Join(err, res.Body.Close())
}
