package glint

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/glint/glint/internal/testenv"
)

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func pages(t *testing.T) []string {
	docs, err := filepath.Glob("docs/*.md")
	if err != nil {
		t.Fatal(err)
	}
	return append(docs, "README.md")
}

// squeeze makes texts equal that differ only in their spacing.
func squeeze(text string) string { return strings.Join(strings.Fields(text), " ") }

var codeBlock = regexp.MustCompile("(?s)```go\n(.*?)```")

// A block of Go is either an excerpt from a file that is compiled anyway, or a
// whole file, which is vetted here.
func TestGoInTheDocsCompiles(t *testing.T) {
	var sources strings.Builder
	err := filepath.WalkDir(".", func(path string, d fs.DirEntry, err error) error {
		if err == nil && d.IsDir() && len(d.Name()) > 1 && d.Name()[0] == '.' {
			return fs.SkipDir
		}
		if filepath.Ext(path) == ".go" {
			sources.WriteString(squeeze(read(t, path)))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, page := range pages(t) {
		if page == walkthrough {
			continue // Its files belong together, and are run as one program.
		}
		for _, match := range codeBlock.FindAllStringSubmatch(read(t, page), -1) {
			switch code := match[1]; {
			case strings.Contains(sources.String(), squeeze(code)):
			case strings.HasPrefix(code, "package "):
				vet(t, page, code)
			default:
				t.Errorf("%s has Go that is neither a whole file nor an excerpt of one:\n%s", page, code)
			}
		}
	}
}

func vet(t *testing.T, page, code string) {
	name := "block.go"
	if strings.Contains(code, "*testing.") {
		name = "block_test.go"
	}
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(code), 0o666); err != nil {
		t.Fatal(err)
	}
	if output, err := exec.CommandContext(t.Context(), testenv.Tool(t, "go"), "vet", path).CombinedOutput(); err != nil {
		t.Errorf("%s: %v\n%s", page, err, output)
	}
}

// These pages are about the project or its command, and not about writing a program.
var pagesWithoutPrograms = []string{"README", "architecture", "command", "compatibility", "contributing", "editors", "performance"}

func TestEachPageOpensWithAWholeProgram(t *testing.T) {
	for _, page := range pages(t) {
		if slices.Contains(pagesWithoutPrograms, strings.TrimSuffix(filepath.Base(page), ".md")) {
			continue
		}
		first := codeBlock.FindStringSubmatch(read(t, page))
		if first == nil || !strings.HasPrefix(first[1], "package ") {
			t.Errorf("the first Go of %s is not a whole file", page)
		}
	}
}

var (
	walkthrough = filepath.Join("docs", "start.md")
	savedFile   = regexp.MustCompile("(?s)as `([a-z_.]+)`:\n\n```[a-z]+\n(.*?)```")
)

// This does what the page says, with the checkout in place of the published module.
func TestWalkthrough(t *testing.T) {
	checkout, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	save := func(name, text string) {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for _, file := range savedFile.FindAllStringSubmatch(read(t, walkthrough), -1) {
		save(file[1], file[2])
	}
	module := strings.TrimSuffix(modulePath, "/")
	save("go.sum", read(t, "go.sum"))
	save("go.mod", strings.Replace(read(t, "go.mod"), module, "rings", 1)+
		fmt.Sprintf("require %s v0.0.0\nreplace %[1]s => %q\n", module, checkout))
	run := func(args ...string) (string, error) {
		command := exec.CommandContext(t.Context(), testenv.Tool(t, "go"), args...)
		command.Dir = dir
		command.Env = append(os.Environ(), "GLINT_DRIVER=cpu") // which opens no window
		output, err := command.CombinedOutput()
		return string(output), err
	}

	for _, args := range [][]string{{"test", "-update"}, {"test"}, {"run", "."}} {
		if output, err := run(args...); err != nil {
			t.Fatalf("go %v: %v\n%s", args, err, output)
		}
	}
	if picture := read(t, filepath.Join(dir, "rings.png")); !strings.HasPrefix(picture, "\x89PNG") {
		t.Error("rings.png is not a picture")
	}
	save("rings.wgsl", strings.Replace(read(t, filepath.Join(dir, "rings.wgsl")), "if all(id.xy < vec2(params.side))", "", 1))
	if output, err := run("test"); err == nil || !strings.Contains(output, "rings.wgsl:17:") {
		t.Errorf("without its guard, the kernel's test gives %v, and not a fault at the store:\n%s", err, output)
	}
}

var (
	verbatim = regexp.MustCompile("(?s)```.*?```|`[^`]*`")
	link     = regexp.MustCompile(`\]\(([^):#]+)[)#]`)
)

func TestLinksInTheDocsLeadSomewhere(t *testing.T) {
	for _, page := range pages(t) {
		for _, match := range link.FindAllStringSubmatch(verbatim.ReplaceAllString(read(t, page), ""), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), match[1])); err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
	}
}
