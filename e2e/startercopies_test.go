//go:build linux

package e2e

import (
	"archive/zip"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/internal/testenv"
	"github.com/tictactoe/tictactoe/internal/testenv/must"
	"github.com/tictactoe/tictactoe/internal/testenv/wait"
)

const modulePath = "github.com/tictactoe/tictactoe"

// checkoutFiles returns the files that a new checkout has in the given directories, relative to the repository.
func (a *account) checkoutFiles(dirs ...string) (files []string) {
	for _, dir := range dirs {
		must.NoError(a, filepath.WalkDir(filepath.Join(root, dir), func(path string, d os.DirEntry, err error) error {
			if err == nil && d.Name() == "node_modules" && d.IsDir() {
				return filepath.SkipDir
			}
			if err == nil && d.Type().IsRegular() && filepath.Ext(path) != ".token" {
				files = append(files, strings.TrimPrefix(path, root+"/"))
			}
			return err
		}))
	}
	return files
}

// copyStarter copies a starter's directory to the account's home, which is outside the checkout.
func (a *account) copyStarter(dir string) {
	for _, file := range a.checkoutFiles(dir) {
		name := strings.TrimPrefix(file, dir+"/")
		must.NoError(a, os.MkdirAll(filepath.Join(a.home, filepath.Dir(name)), 0o700))
		a.write(name, readDoc(a.T, file))
	}
}

// copyGoStarter copies the Go starter, and runs the documented pair of commands whose second begins with the given
// words.
func (a *account) copyGoStarter(words string) {
	a.copyStarter("examples/go")
	commands := submatch(a.T, "```sh\n(go mod init .*\n"+regexp.QuoteMeta(words)+".*\n)```",
		readDoc(a.T, "examples/go/README.md"))
	wantIn(a.T, readDoc(a.T, "docs/clients.md"), commands)
	for command := range strings.Lines(commands) {
		a.shell(command, "CHECKOUT", "'"+root+"'").waitForBuild()
	}
}

// copyTypeScriptStarter copies the TypeScript starter. It links the checkout's packages in place of "npm ci", which
// would need the network.
func (a *account) copyTypeScriptStarter() {
	a.copyStarter("examples/typescript")
	must.NoError(a, os.Symlink(typeScriptPackages(a.T), filepath.Join(a.home, "node_modules")))
	a.env = append(a.env, "npm_config_offline=true", "npm_config_update_notifier=false")
}

// publishModule makes the account's go command download the checkout's packages from a module proxy in a directory.
// Their dependencies come from the test's module cache, which is not changed.
func (a *account) publishModule() {
	const version = "v1.0.0"
	proxy := newTempDir(a.T)
	dir := filepath.Join(proxy, modulePath, "@v")
	must.NoError(a, os.MkdirAll(dir, 0o700))
	for name, content := range map[string]string{
		"list":            version + "\n",
		version + ".info": fmt.Sprintf(`{"Version": %q}`, version),
		version + ".mod":  readDoc(a.T, "go.mod"),
	} {
		must.NoError(a, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
	}
	file := must.Do(os.Create(filepath.Join(dir, version+".zip")))(a)
	defer file.Close()
	archive := zip.NewWriter(file)
	for _, name := range a.checkoutFiles("go.mod", "client", "engine", "gen", "internal") {
		entry := must.Do(archive.Create(modulePath + "@" + version + "/" + name))(a)
		must.Do(entry.Write([]byte(readDoc(a.T, name))))(a)
	}
	must.NoError(a, archive.Close())

	cache := strings.TrimSpace(a.startProgram(root, "go", "env", "GOMODCACHE").wait(0))
	a.env = append(a.env, "GOPROXY=file://"+proxy+",file://"+cache+"/cache/download", "GOSUMDB=off",
		"GOMODCACHE="+newTempDir(a.T), "GOFLAGS=-modcacherw "+os.Getenv("GOFLAGS"))
}

func TestStarterBotsRunOutsideCheckout(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	for name, prepare := range map[string]func(*account) (command string){
		"Go with the published module": func(a *account) string {
			a.publishModule()
			a.copyGoStarter("go get")
			return "go run ."
		},
		"Go with a checkout": func(a *account) string {
			a.env = append(a.env, "GOPROXY=off")
			a.copyGoStarter("go work")
			return "go run ."
		},
		"TypeScript with npm": func(a *account) string {
			a.copyTypeScriptStarter()
			return "npm start --"
		},
		"TypeScript with tsx": func(a *account) string {
			a.copyTypeScriptStarter()
			return "npx tsx bot.ts"
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s, a := newServer(t), newBuilder(t)
			bot := a.shell(prepare(a) + " --computer easy --games 2 --size 1 " + s.addr)
			wantIn(t, bot.waitUpTo(10*wait.Timeout, 0), "Score against the computer (easy): 1 of 2")
		})
	}
}
