package lsp

import (
	"bytes"
	"flag"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/glint/glint/internal/corpus"
	"github.com/glint/glint/internal/front/diag"
	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/reflect"
	"github.com/glint/glint/shader"
)

var all = flag.Bool("all", false, "rename in every real shader, and type in many")

// binaries returns the SPIR-V of each entry point of a text, or nil if it has an error.
func binaries(text string) (modules [][]byte) {
	m, err := shader.Compile("a.wgsl", text)
	if err != nil {
		return nil
	}
	modules = [][]byte{{}}
	for _, e := range reflect.Of(m).EntryPoints {
		overrides := shader.Overrides{}
		for _, o := range e.Overrides {
			if o.Required && !o.HasID {
				overrides[o.Name] = 1
			}
		}
		if stage, err := m.Specialize(e.Name, overrides); err == nil {
			code, _ := stage.SPIRV(shader.SPIRVOptions{}) // it is nil both before and after if there is none
			modules = append(modules, code)
		}
	}
	return modules
}

// TestRenameInRealShaders gives names a new name, which must succeed, and the name
// of another, which must be refused or do no harm.
func TestRenameInRealShaders(t *testing.T) {
	c := start(t, nil)
	renamed, refused := 0, 0
	for i, s := range corpus.Real(t) {
		if !*all && (i%8 != 0 || len(s.WGSL) > 20000) {
			continue
		}
		m, err := shader.Compile(s.Name, s.WGSL)
		if err != nil {
			t.Fatal(err)
		}
		entries := reflect.Of(m).EntryPoints
		// SPIR-V holds the name of an entry point.
		names := slices.DeleteFunc(syntax.ParseText(s.WGSL, new(diag.List)).Lexemes, func(l syntax.Lexeme) bool {
			word := s.WGSL[l.Span.Start:l.Span.End]
			return l.Kind != syntax.Name || slices.ContainsFunc(entries, func(e reflect.EntryPoint) bool { return e.Name == word })
		})
		want := binaries(s.WGSL)
		c.open("a.wgsl", s.WGSL)
		random := rand.New(rand.NewPCG(uint64(i), 7))
		for range min(len(names), 8) {
			n := random.IntN(len(names))
			at, neighbor := c.atOffset("a.wgsl", int(names[n].Span.Start)), names[max(n-1-random.IntN(8), 0)].Span
			if c.call("textDocument/prepareRename", at).Error != nil {
				continue // it is predeclared, or an attribute or a swizzle
			}
			for _, name := range []string{"fresh_näme", s.WGSL[neighbor.Start:neighbor.End]} {
				reply := c.call("textDocument/rename", with(at, "newName", name))
				if reply.Error != nil && name != "fresh_näme" && reply.Error.Code == codeFailed {
					refused++
					continue
				}
				if reply.Error != nil {
					t.Fatalf("%s, %v: %v", s.Name, at, reply.Error)
				}
				renamed++
				text := c.edited(decode[workspaceEdit](t, reply.Result))["a.wgsl"]
				if !strings.Contains(text, name) || !slices.EqualFunc(binaries(text), want, bytes.Equal) {
					t.Fatalf("%s, %v: the SPIR-V has changed", s.Name, at)
				}
			}
		}
	}
	t.Logf("%d renamed, and %d refused", renamed, refused)
	if renamed < 100 || refused < 20 {
		t.Errorf("only %d were renamed and %d refused", renamed, refused)
	}
}

// TestTypingRealShaders types a file from its start, and asks at each key what an
// editor would. After a dot, the member that comes next must be offered.
func TestTypingRealShaders(t *testing.T) {
	c := start(t, nil)
	files, longest := 1, 1500
	if *all {
		files, longest = 25, 3000
	}
	keys, dots, offered := 0, 0, 0
	for i, s := range corpus.Real(t) {
		if files == 0 || i%3 != 0 || len(s.WGSL) > longest || len(s.WGSL) < longest/3 {
			continue
		}
		files--
		c.open("a.wgsl", "")
		text := strings.ReplaceAll(s.WGSL, "\r\n", "\n")
		for offset, r := range text {
			end := offset + utf8.RuneLen(r)
			c.change("a.wgsl", offset, offset, text[offset:end])
			keys++
			ask[*hover](c, "textDocument/hover", c.atOffset("a.wgsl", offset))
			ask[*signatureHelp](c, "textDocument/signatureHelp", c.atOffset("a.wgsl", end))
			reply := c.call("textDocument/completion", c.atOffset("a.wgsl", end))
			if reply.Error != nil {
				t.Fatalf("%s, after %q: %v", s.Name, text[:end], reply.Error)
			}
			if member := memberAfter(text, offset); member != "" {
				dots++
				if slices.ContainsFunc(labels(decode[completionList](t, reply.Result)), func(label string) bool { return strings.HasPrefix(member, label) }) {
					offered++
				} else {
					t.Logf("%s: %s is not offered after %q", s.Name, member, text[max(end-60, 0):end])
				}
			}
		}
		same(t, s.Name, c.problems("a.wgsl"), nil)
	}
	t.Logf("%d keys; the member was offered after %d of %d dots", keys, offered, dots)
	// A type may be declared further down, and so not be there yet.
	if keys == 0 || offered < dots*8/10 {
		t.Errorf("the member was offered after only %d of %d dots", offered, dots)
	}
}

// memberAfter returns the name that follows a dot at an offset, or "".
func memberAfter(text string, offset int) string {
	if text[offset] != '.' {
		return ""
	}
	lexemes := syntax.ParseText(text, new(diag.List)).Lexemes
	i := slices.IndexFunc(lexemes, func(l syntax.Lexeme) bool { return l.Kind == syntax.Punctuation && int(l.Span.Start) == offset })
	if i < 0 {
		return ""
	}
	return text[lexemes[i+1].Span.Start:lexemes[i+1].Span.End]
}

// TestDamagedFiles asks for everything in files with pieces cut out or repeated.
func TestDamagedFiles(t *testing.T) {
	c := start(t, scene, "main.wesl", "lib/lights.wesl")
	random := rand.New(rand.NewPCG(8, 9))
	rounds := 100
	if *all {
		rounds = 3000
	}
	for round := range rounds {
		name := []string{"main.wesl", "lib/lights.wesl"}[round%2]
		text := scene[name]
		for range 1 + random.IntN(3) {
			i := random.IntN(len(text))
			text = text[:i] + text[min(max(i+random.IntN(40)-20, 0), len(text)-1):]
		}
		c.change(name, 0, len(c.texts[name]), text)
		for _, method := range slices.Sorted(maps.Keys(requests)) {
			if !strings.Contains(method, "/") {
				continue
			}
			params := with(with(c.whole(name), "newName", "renamed"), "position", positionIn(text, random.IntN(len(text))))
			if m := c.call(method, params); m.Error != nil && m.Error.Code != codeFailed {
				t.Fatalf("%s %v in %q: %v", method, params, c.texts, m.Error)
			}
		}
	}
}
