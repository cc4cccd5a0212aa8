package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/errant/errant/internal/testenv"
)

func output(t *testing.T, dir string, env []string, program string, args ...string) string {
	t.Helper()
	cmd := exec.Command(program, args...)
	var complaints strings.Builder
	cmd.Dir, cmd.Env, cmd.Stderr = dir, append(os.Environ(), env...), &complaints
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s %q: %v\n%s%s", program, args, err, out, &complaints)
	}
	return string(out)
}

func TestAnInstalledProgramAndAReleaseBothPlayFromAnyFolder(t *testing.T) {
	t.Parallel()
	if testing.Short() || runtime.GOOS == "windows" {
		t.Skip("it builds the program twice, and unpacks a tarball")
	}
	dir := t.TempDir()
	output(t, "../..", []string{"GOBIN=" + dir}, "go", "install", "./cmd/errant")
	archive := output(t, "../..", nil, "go", "run", "./scripts/release", "-version", "v9.9.9", "-out", dir, runtime.GOOS+"/"+runtime.GOARCH)
	output(t, dir, nil, "tar", "xzf", strings.TrimSpace(archive))
	released := filepath.Join(strings.TrimSuffix(strings.TrimSpace(archive), ".tar.gz"), "errant")
	for _, program := range []string{filepath.Join(dir, "errant"), released} {
		if said := output(t, t.TempDir(), nil, program, "play", "--data", "here", "--tick", "0", "--ticks", "100", "--web", "127.0.0.1:0", "--json"); !strings.Contains(said, `"wood"`) {
			t.Errorf("%s said %s", program, said)
		}
	}
	if info, err := os.Stat(filepath.Join(filepath.Dir(released), "scripts", "mud")); err != nil || info.Mode()&0o100 == 0 {
		t.Errorf("the archive has no scripts/mud that can be run: %v", err)
	}
	if said := output(t, dir, nil, released, "--version"); !strings.Contains(said, "v9.9.9") {
		t.Errorf("its version is %s", said)
	}
}

func TestCompletion(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.run(0, "play --name Ada --tick 0 --ticks 1 --web off")
	for line, want := range map[string]string{
		"completion bash": "__start_errant", "completion zsh": "#compdef errant", "completion fish": "complete -c errant", "completion powershell": "Register-ArgumentCompleter",
		"__complete fl": "fleet", "__complete play --planner g": "gemini", "__complete serve --game p": "pacman", "__complete inspect cells --name A": "Ada",
	} {
		if said := u.run(0, line).out.String(); !strings.Contains(said, want) {
			t.Errorf("%s lacks %q: %.200s", line, want, said)
		}
	}
}

// The commands run as the file has them. A folder stands for each volume, and a line of /etc/hosts for the network.
func TestTheComposeFilesCommandsBringUpAServerAHeroAndItsPage(t *testing.T) {
	t.Parallel()
	compose := testenv.Program(t, "install docker-compose", "DOCKER_COMPOSE", "docker-compose")
	if !inNamespaces(t) {
		return
	}
	var file struct {
		Services map[string]struct {
			Command, Profiles []string
			User              string
			Environment       map[string]string
			Ports             []struct {
				HostIP    string `json:"host_ip"`
				Published string
			}
			Volumes []struct{ Type, Target string }
		}
	}
	if err := json.Unmarshal([]byte(output(t, "../..", nil, compose, "--profile", "model", "config", "--format", "json")), &file); err != nil {
		t.Fatal(err)
	}
	for name, s := range file.Services {
		if !strings.HasPrefix(s.User, "65532") || len(s.Volumes) != 1 || s.Volumes[0].Type != "volume" || (name == "model") != slices.Contains(s.Profiles, "model") {
			t.Errorf("%s is %+v", name, s)
		}
		for _, port := range s.Ports {
			if port.HostIP != "127.0.0.1" {
				t.Errorf("%s listens on %q", name, port.HostIP)
			}
		}
	}
	shell(t, "mount --bind '%s' /etc/hosts", tempFile(t, "127.0.0.1 localhost server\n"))
	up := func(name string) *process {
		cmd := errant(t.TempDir(), strings.Join(file.Services[name].Command, " "))
		for key, value := range file.Services[name].Environment {
			cmd.Env = append(cmd.Env, key+"="+value)
		}
		return launch(t, cmd)
	}
	hero := up("hero") // It may well start first.
	up("server")
	url := hero.await(pageURL + `\?token=\w+`)
	hero.await("enters tinvale")
	if !regexp.MustCompile(`^http://127.0.0.1:` + file.Services["hero"].Ports[0].Published + `/`).MatchString(url) {
		t.Errorf("the page is at %s", url)
	}
	bare, _, _ := strings.Cut(url, "?")
	eventually(t, "it was healthy", func() bool { status, _ := get(bare + "healthz"); return status == 200 })
	for url, want := range map[string]int{url: 200, bare: 401, bare + "metrics": 401} {
		if status, _ := get(url); status != want {
			t.Errorf("%s gave %d", url, status)
		}
	}
}
