package glint

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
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
