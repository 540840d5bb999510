package lsp

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func wantCode(t *testing.T, what string, m received, code int) {
	t.Helper()
	if m.Error == nil || m.Error.Code != code {
		t.Errorf("%s: got %s, %v; want the error %d", what, m.Result, m.Error, code)
	}
}

func TestLifecycle(t *testing.T) {
	c := connect(t, nil)
	wantCode(t, "too early", c.call("textDocument/hover", nil), codeNotInitialized)
	result := ask[struct{ Capabilities object }](c, "initialize", object{"rootUri": nil})
	same(t, "hoverProvider", result.Capabilities["hoverProvider"], any(true))
	wantCode(t, "twice", c.call("initialize", object{}), codeInvalidRequest)
	same(t, "shutdown", string(c.call("shutdown", nil).Result), "null")
	wantCode(t, "too late", c.call("textDocument/hover", nil), codeInvalidRequest)
	c.notify("exit", nil)
	if err := <-c.ended; err != nil {
		t.Error(err)
	}

	c = start(t, nil)
	c.write("Content-Length: 10\r\n\r\n{")
	c.out.Close()
	if err := <-c.ended; !errors.Is(err, ErrNoShutdown) {
		t.Errorf("got %v, want %v", err, ErrNoShutdown)
	}
}

func TestMalformedMessages(t *testing.T) {
	c := start(t, map[string]string{"a.wgsl": "const a = 1;"}, "a.wgsl")
	for text, code := range map[string]int{
		frame("{"):                           codeParse,
		frame(""):                            codeParse,
		frame("[]"):                          codeInvalidRequest,
		frame(`{"id": 0}`):                   codeInvalidRequest,
		frame(`{"id": 0, "method": 3}`):      codeInvalidRequest,
		frame(`{"id": "a", "method": "no"}`): codeMethodNotFound,
		frame(`{"id": 0, "method": "textDocument/hover", "params": {"position": 3}}`): codeInvalidParams,
		frame(`{"id": 0, "method": "textDocument/hover"}`):                            codeInvalidParams,
		"Content-Type: none\r\n\r\n{}":                                                codeParse,
		"Content-Length: -2\r\n\r\n":                                                  codeParse,
		"Content-Length: 99999999999999999999\r\n\r\n" + strings.Repeat("x", 12280):   codeParse,
		"content-length: 1\n\n{}":                                                     codeParse,
	} {
		c.write(text)
		wantCode(t, text, c.response(), code)
		if ask[*hover](c, "textDocument/hover", c.at("a.wgsl", "¦a")) == nil {
			t.Errorf("no hover after %q", text)
		}
	}
	c.notify("textDocument/didChange", object{"textDocument": object{"uri": "file:///closed.wgsl"}})
	c.notify("workspace/didChangeConfiguration", object{"settings": object{"conditions": 3}})
	c.notify("unknown", nil)
	c.send(object{"id": 77, "result": nil})
	far := with(c.document("a.wgsl"), "position", position{-1, 1 << 30})
	if got := ask[*hover](c, "textDocument/hover", far); got != nil || len(c.others) != 2 {
		t.Errorf("got %v and %d messages, want no hover and 2 warnings", got, len(c.others))
	}
}

// A gate is an output that blocks its first write until it is opened.
type gate struct {
	strings.Builder
	open chan struct{}
}

func (g *gate) Write(p []byte) (int, error) {
	<-g.open
	return g.Builder.Write(p)
}

// Read opens the gate, when all that is before it in the input has been read.
func (g *gate) Read([]byte) (int, error) {
	close(g.open)
	return 0, io.EOF
}

func TestCancellation(t *testing.T) {
	out := &gate{open: make(chan struct{})}
	in := frame(`{"id": 1, "method": "initialize"}`) +
		frame(`{"id": "x", "method": "workspace/symbol", "params": {}}`) +
		frame(`{"method": "$/cancelRequest", "params": {"id": "x"}}`) +
		frame(`{"method": "$/cancelRequest", "params": {"id": 9}}`) +
		frame(`{"id": 2, "method": "shutdown"}`)
	err := Serve(t.Context(), io.MultiReader(strings.NewReader(in), out), out, "")
	if want := `"id":"x","error":{"code":-32800`; err != nil || !strings.Contains(out.String(), want) {
		t.Errorf("got %v and %s, want %s", err, out, want)
	}
}

func TestURIs(t *testing.T) {
	for _, spellings := range [][2]string{
		{"file:///c%3A/My%20Shaders/%C3%A4.wgsl", "file:///C:/My Shaders/ä.wgsl"},
		{"file://localhost/a/./b%23.wgsl", "file:/a/b%23.wgsl"},
	} {
		a, okA := pathOf(spellings[0])
		b, okB := pathOf(spellings[1])
		if again, _ := pathOf(fileURI(a)); !okA || !okB || a != b || again != a {
			t.Errorf("%q: got %q, %q and %q, want one path", spellings, a, b, again)
		}
	}

	// Documents need not be on disk, and keep the editor's spelling.
	c := start(t, nil)
	for uri, text := range map[string]string{
		"file:///c%3A/game/lib.wesl": "const one = 1;",
		"file:///C:/game/uses.wesl":  "const two = package::lib::one;",
		"untitled:Untitled-1":        "const a = b;",
		"%":                          "",
	} {
		c.notify("textDocument/didOpen", object{"textDocument": object{"uri": uri, "text": text}})
	}
	got := ask[[]location](c, "textDocument/definition", object{"textDocument": object{"uri": "file:///c:/game/uses.wesl"}, "position": position{0, 27}})
	same(t, "definition", got, []location{{"file:///c%3A/game/lib.wesl", textRange{position{0, 6}, position{0, 9}}}})
	same(t, "diagnostics", len(c.diagnostics["untitled:Untitled-1"]), 1)
}

// problems returns each diagnostic of a file as its place and the first line of its message.
func (c *client) problems(name string) (list []string) {
	c.settle()
	for _, d := range c.diagnostics[name] {
		message, _, _ := strings.Cut(d.Message, "\n")
		list = append(list, c.show(c.uri(name), d.Range)+": "+message)
	}
	return list
}

func TestDiagnosticsFollowEdits(t *testing.T) {
	c := start(t, map[string]string{"a.wgsl": "\uFEFF/* 𝔸é */ const a: u32 = 1.5;\r\n/*\u2028*/const b = 1; const b = 2;\r\n"}, "a.wgsl")
	same(t, "at first", c.problems("a.wgsl"), []string{
		"a.wgsl:1:1.5: the initializer of 'a' must be 'u32', not 'abstract-float'",
		"a.wgsl:2:b: 'b' is already declared at module scope",
	})
	note := c.diagnostics["a.wgsl"][1].Related[0]
	same(t, "note", note, relatedNote{location{c.uri("a.wgsl"), textRange{position{1, 11}, position{1, 12}}}, "'b' was first declared here"})
	c.replace("a.wgsl", "1.5", "1")
	c.replace("a.wgsl", "b = 2", "𝔸 = 2")
	same(t, "when mended", c.problems("a.wgsl"), nil)
	c.notify("textDocument/didChange", with(c.document("a.wgsl"), "contentChanges", []object{{"text": "?"}}))
	c.settle()
	same(t, "when replaced", len(c.diagnostics["a.wgsl"]), 1)
	c.notify("textDocument/didClose", c.document("a.wgsl"))
	same(t, "when closed", c.problems("a.wgsl"), nil)
}

func TestDiagnosticsCrossFiles(t *testing.T) {
	c := start(t, map[string]string{
		"main.wesl": "const two = package::lib::one + package::fresh::zero;",
		"lib.wesl":  "const one: u32 = true;",
	}, "main.wesl")
	same(t, "the importer", c.problems("main.wesl"), []string{"main.wesl:1:fresh: there is no module 'package::fresh'"})
	same(t, "the import", len(c.problems("lib.wesl")), 1)

	c.open("fresh.wesl", "const zero = 0;")
	c.open("lib.wesl", c.texts["lib.wesl"])
	same(t, "with a file that is not saved", c.problems("main.wesl"), nil)
	same(t, "an error that two documents find", len(c.problems("lib.wesl")), 1)
	c.replace("lib.wesl", "one: u32 = true", "uno = 1")
	same(t, "after an edit elsewhere", c.problems("main.wesl"), []string{"main.wesl:1:one: module 'package::lib' has no 'one'"})

	c.notify("textDocument/didClose", c.document("lib.wesl"))
	c.settle()
	for name, text := range map[string]string{"lib.wesl": "const one = 1;", "wesl.toml": "root = '.'"} {
		if err := os.WriteFile(filepath.Join(c.dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	c.notify("workspace/didChangeWatchedFiles", object{"changes": []object{}})
	same(t, "after a change on disk", append(c.problems("lib.wesl"), c.problems("main.wesl")...), nil)
}

func TestBrokenManifest(t *testing.T) {
	c := start(t, map[string]string{"wesl.toml": "root =", "a.wesl": ""}, "a.wesl")
	if got := c.problems("a.wesl"); len(got) != 1 || !strings.Contains(got[0], "wesl.toml") {
		t.Errorf("got %q, want an error about wesl.toml", got)
	}
}

func TestSettings(t *testing.T) {
	c := connect(t, map[string]string{"lib/noise.wesl": "public const n = 1;", "gpu/b.wesl": "const b = 1;"})
	ask[object](c, "initialize", object{
		"workspaceFolders":      []object{{"uri": c.uri("")}},
		"capabilities":          object{"workspace": object{"configuration": true, "didChangeWatchedFiles": object{"dynamicRegistration": true}}},
		"initializationOptions": object{"conditions": object{"A": true}},
	})
	c.notify("initialized", object{})
	const name = "gpu/deep/a.wesl"
	c.open(name, "@if(A) const a = 1;\n@else const a = package::b::b + lib::noise::n + constants::N;")
	same(t, "at first", c.problems(name), []string{name + ":2:@else const a = package::b::b + lib::noise::n + constants::N;: the conditions turn this code off"})
	same(t, "tags", c.diagnostics[name][0].Tags, []int{tagUnnecessary})
	same(t, "requests", []string{c.others[0].Method, c.others[1].Method}, []string{"client/registerCapability", "workspace/configuration"})

	c.send(object{"id": c.others[1].ID, "result": []object{{"root": "gpu", "dependencies": object{"lib": "lib"}, "constants": object{"N": 2}}}})
	same(t, "when answered", c.problems(name), []string{name + ":1:@if(A) const a = 1;: the conditions turn this code off"})
	c.notify("workspace/didChangeConfiguration", object{"settings": object{"other": 1}})
	same(t, "after those of another server", len(c.problems(name)), 1)
	c.notify("workspace/didChangeConfiguration", object{"settings": object{"glint": object{}}})
	same(t, "when reset", len(c.problems(name)), 4)
}

func TestQuickFixes(t *testing.T) {
	for broken, want := range map[string]string{
		"const speed = 1; const a = sped;":                 "const speed = 1; const a = speed;",
		"const a = 1h;\r\n":                                "enable f16;\r\nconst a = 1h;\r\n",
		"fn f(n: u32) -> f32 { return n + 1; }":            "fn f(n: u32) -> f32 { return f32(n + 1); }",
		"fn f() { let a = 1; a = 2; }":                     "fn f() { var a = 1; a = 2; }",
		"fn f(p: ptr<function, i32>) -> i32 { return p; }": "fn f(p: ptr<function, i32>) -> i32 { return *p; }",
		"const a = package::lib::one + two;":               "import package::lib::two;\nconst a = package::lib::one + two;",
	} {
		c := start(t, map[string]string{"a.wesl": broken, "lib.wesl": "const one = 1; const two = 2;"}, "a.wesl")
		actions := ask[[]codeAction](c, "textDocument/codeAction", c.whole("a.wesl"))
		if len(actions) != 1 {
			t.Errorf("%s: got %v, want one fix", broken, actions)
			continue
		}
		same(t, actions[0].Title, c.edited(actions[0].Edit)["a.wesl"], want)
		same(t, "away from the error", ask[[]codeAction](c, "textDocument/codeAction", with(c.document("a.wesl"), "range", textRange{})), []codeAction{})
	}
}

func TestFormatting(t *testing.T) {
	c := start(t, map[string]string{"a.wgsl": "const a = 1;\r\nconst  é=2;\r\n\r\n\r\nconst c = 3;"}, "a.wgsl")
	edits := ask[[]textEdit](c, "textDocument/formatting", c.document("a.wgsl"))
	got := c.edited(workspaceEdit{map[string][]textEdit{c.uri("a.wgsl"): edits}})
	same(t, "text", got["a.wgsl"], "const a = 1;\r\nconst é = 2;\r\n\r\nconst c = 3;\r\n")
	same(t, "first line edited", edits[0].Range.Start.Line, 1)
	c.replace("a.wgsl", "1", "")
	same(t, "with a syntax error", ask[[]textEdit](c, "textDocument/formatting", c.document("a.wgsl")), nil)
}
