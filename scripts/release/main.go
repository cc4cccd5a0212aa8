// Release builds Errant's archives, with their checksums. Run it from the root of a clone:
//
//	go run ./scripts/release [-version v1.2.3] [-out dist] [OS/ARCH ...]
//
// Only the build for this machine has cgo, and so runs ONNX models.
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

var usualTargets = []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64", "windows/arm64"}

// shipped is what an archive holds beside the program.
var shipped = []string{"README.md", "LICENSE", "NOTICE", "docs", "examples", "scripts/mud", "scripts/crossfire", "scripts/mcp_peer.py"}

func main() {
	log.SetFlags(0)
	version := flag.String("version", "", "what errant --version says (default: from git)")
	out := flag.String("out", "dist", "the folder for the archives")
	flag.Parse()
	if *version == "" {
		described, err := exec.Command("git", "describe", "--tags", "--always", "--dirty").Output()
		*version = strings.TrimSpace(string(described))
		if err != nil {
			log.Fatalf("release: git cannot name this version (%v); give -version", err)
		}
	}
	targets := flag.Args()
	if len(targets) == 0 {
		targets = usualTargets
	}
	if err := release(*version, *out, targets); err != nil {
		log.Fatal("release: ", err)
	}
}

func release(version, out string, targets []string) error {
	if err := os.MkdirAll(out, 0o755); err != nil {
		return err
	}
	var sums []byte
	for _, target := range targets {
		name, archive, err := pack(version, target)
		if err == nil {
			err = os.WriteFile(filepath.Join(out, name), archive, 0o644)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive), name)
		fmt.Println(filepath.Join(out, name))
	}
	return os.WriteFile(filepath.Join(out, "SHA256SUMS"), sums, 0o644)
}

// pack builds one target, and returns its archive.
func pack(version, target string) (name string, archive []byte, err error) {
	system, arch, ok := strings.Cut(target, "/")
	if !ok {
		return "", nil, errors.New("a target is OS/ARCH, such as linux/amd64")
	}
	scratch, err := os.MkdirTemp("", "errant-release")
	if err != nil {
		return "", nil, err
	}
	defer os.RemoveAll(scratch)
	name = fmt.Sprintf("errant-%s-%s-%s", version, system, arch)
	folder := filepath.Join(scratch, name)
	if err := fill(folder, version, system, arch); err != nil {
		return "", nil, err
	}
	var packed bytes.Buffer
	if system == "windows" {
		w := zip.NewWriter(&packed)
		err = errors.Join(w.AddFS(os.DirFS(scratch)), w.Close())
		return name + ".zip", packed.Bytes(), err
	}
	err = tarball(&packed, scratch)
	return name + ".tar.gz", packed.Bytes(), err
}

func tarball(into io.Writer, dir string) error {
	zipped := gzip.NewWriter(into)
	w := tar.NewWriter(zipped)
	return errors.Join(w.AddFS(os.DirFS(dir)), w.Close(), zipped.Close())
}

func fill(folder, version, system, arch string) error {
	build := exec.Command("go", "build", "-ldflags", "-s -w -X github.com/errant/errant/internal/release.tag="+version, "-o", folder+string(filepath.Separator), "./cmd/errant")
	build.Stderr, build.Env = os.Stderr, append(os.Environ(), "GOOS="+system, "GOARCH="+arch)
	if system != runtime.GOOS || arch != runtime.GOARCH {
		build.Env = append(build.Env, "CGO_ENABLED=0")
	}
	if err := build.Run(); err != nil {
		return fmt.Errorf("go build: %w; run this from the root of a clone", err)
	}
	for _, name := range shipped {
		if err := copyInto(folder, name); err != nil {
			return err
		}
	}
	return nil
}

// copyInto copies a file or a folder of the clone to the same path in folder.
func copyInto(folder, name string) error {
	info, err := os.Stat(name)
	if err != nil {
		return err
	}
	to := filepath.Join(folder, name)
	if info.IsDir() {
		return os.CopyFS(to, os.DirFS(name))
	}
	text, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	return errors.Join(os.MkdirAll(filepath.Dir(to), 0o755), os.WriteFile(to, text, info.Mode().Perm()))
}
