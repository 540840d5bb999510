package lsp

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/textproto"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf16"
)

type object = map[string]any

// A client drives a server over pipes, as an editor does. It counts positions
// by itself, so that it checks the server's.
type client struct {
	t        *testing.T
	dir      string
	out      *io.PipeWriter
	received chan received
	ended    chan error
	lastID   int

	texts       map[string]string // of the files, as the editor has them
	diagnostics map[string][]diagnostic
	others      []received // the server's other notifications and its requests
}

type received struct {
	ID     json.RawMessage
	Method string
	Params json.RawMessage
	Result json.RawMessage
	Error  *responseError
}

// connect starts a server for a new folder that holds these files.
func connect(t *testing.T, files map[string]string) *client {
	t.Helper()
	c := &client{
		t: t, dir: filepath.Join(t.TempDir(), "my #1 shäders"), texts: map[string]string{},
		received: make(chan received, 4*queueLength), ended: make(chan error, 1), diagnostics: map[string][]diagnostic{},
	}
	fsys := fstest.MapFS{}
	for name, text := range files {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
		c.texts[name] = text
	}
	if err := os.CopyFS(c.dir, fsys); err != nil {
		t.Fatal(err)
	}
	serverIn, clientOut := io.Pipe()
	clientIn, serverOut := io.Pipe()
	c.out = clientOut
	go func() {
		c.ended <- Serve(t.Context(), serverIn, serverOut, "test")
		serverOut.Close()
	}()
	go c.listen(clientIn)
	t.Cleanup(func() { clientOut.Close() })
	return c
}

func (c *client) listen(in io.Reader) {
	defer close(c.received)
	r := bufio.NewReader(in)
	for {
		header, err := textproto.NewReader(r).ReadMIMEHeader()
		if err != nil {
			return
		}
		length, _ := strconv.Atoi(header.Get("Content-Length"))
		body := make([]byte, length)
		var m received
		if _, err := io.ReadFull(r, body); err != nil || json.Unmarshal(body, &m) != nil {
			return
		}
		c.received <- m
	}
}

// start is connect, and then initializes the server and opens some of the files.
func start(t *testing.T, files map[string]string, open ...string) *client {
	t.Helper()
	c := connect(t, files)
	ask[object](c, "initialize", object{"rootUri": c.uri(""), "capabilities": object{}})
	c.notify("initialized", object{})
	for _, name := range open {
		c.open(name, files[name])
	}
	return c
}

func (c *client) uri(name string) string { return fileURI(filepath.Join(c.dir, name)) }

func (c *client) name(uri string) string { return strings.TrimPrefix(uri, c.uri("")+"/") }

func (c *client) write(text string) {
	c.t.Helper()
	if _, err := io.WriteString(c.out, text); err != nil {
		c.t.Fatal(err)
	}
}

func frame(body string) string { return fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(body), body) }

func (c *client) send(m object) {
	c.t.Helper()
	m["jsonrpc"] = "2.0"
	body, err := json.Marshal(m)
	if err != nil {
		c.t.Fatal(err)
	}
	c.write(frame(string(body)))
}

func (c *client) notify(method string, params object) {
	c.send(object{"method": method, "params": params})
}

// response returns the next one, and notes what comes before it.
func (c *client) response() received {
	c.t.Helper()
	for m := range c.received {
		switch m.Method {
		case "":
			return m
		case "textDocument/publishDiagnostics":
			params := decode[publishDiagnosticsParams](c.t, m.Params)
			c.diagnostics[c.name(params.URI)] = params.Diagnostics
		case "window/showMessage":
			if strings.Contains(string(m.Params), "internal error") {
				c.t.Fatalf("%s\nin %q", m.Params, c.texts)
			}
			fallthrough
		default:
			c.others = append(c.others, m)
		}
	}
	c.t.Fatal("the server has ended, or has written what is no message")
	return received{}
}

func (c *client) call(method string, params object) received {
	c.t.Helper()
	c.lastID++
	c.send(object{"id": c.lastID, "method": method, "params": params})
	m := c.response()
	if string(m.ID) != strconv.Itoa(c.lastID) {
		c.t.Fatalf("%s: got a response to %s, want one to %d", method, m.ID, c.lastID)
	}
	return m
}

func decode[T any](t *testing.T, raw json.RawMessage) (value T) {
	t.Helper()
	if err := json.Unmarshal(raw, &value); err != nil {
		t.Fatalf("%v in %s", err, raw)
	}
	return value
}

// ask makes a request that must succeed.
func ask[Result any](c *client, method string, params object) Result {
	c.t.Helper()
	m := c.call(method, params)
	if m.Error != nil {
		c.t.Fatalf("%s %v: %v", method, params, m.Error)
	}
	return decode[Result](c.t, m.Result)
}

// settle waits until the server has dealt with all that was sent.
func (c *client) settle() { c.call("$/unknown", nil) }

func (c *client) open(name, text string) {
	c.texts[name] = text
	c.notify("textDocument/didOpen", object{"textDocument": object{"uri": c.uri(name), "languageId": "wgsl", "version": 1, "text": text}})
}

// change replaces the bytes of a document from start up to end.
func (c *client) change(name string, start, end int, with string) {
	text := c.texts[name]
	c.notify("textDocument/didChange", object{
		"textDocument":   object{"uri": c.uri(name), "version": 2},
		"contentChanges": []object{{"range": textRange{positionIn(text, start), positionIn(text, end)}, "text": with}},
	})
	c.texts[name] = text[:start] + with + text[end:]
}

func (c *client) replace(name, old, with string) {
	c.t.Helper()
	start := c.find(name, old)
	c.change(name, start, start+len(old), with)
}

func (c *client) find(name, needle string) int {
	c.t.Helper()
	i := strings.Index(c.texts[name], needle)
	if i < 0 {
		c.t.Fatalf("%s has no %q", name, needle)
	}
	return i
}

func positionIn(text string, offset int) position {
	line := text[strings.LastIndex(text[:offset], "\n")+1 : offset]
	return position{strings.Count(text[:offset], "\n"), len(utf16.Encode([]rune(line)))}
}

func offsetIn(text string, p position) int {
	start := 0
	for range p.Line {
		start += strings.Index(text[start:], "\n") + 1
	}
	line, _, _ := strings.Cut(text[start:], "\n")
	return start + len(string(utf16.Decode(utf16.Encode([]rune(line))[:p.Character])))
}

func (c *client) document(name string) object {
	return object{"textDocument": object{"uri": c.uri(name)}}
}

func (c *client) atOffset(name string, offset int) object {
	params := c.document(name)
	params["position"] = positionIn(c.texts[name], offset)
	return params
}

// at returns the parameters for the place that '¦' marks in a piece of a file.
func (c *client) at(name, marked string) object {
	c.t.Helper()
	before, after, _ := strings.Cut(marked, "¦")
	return c.atOffset(name, c.find(name, before+after)+len(before))
}

func (c *client) whole(name string) object {
	params := c.document(name)
	params["range"] = textRange{End: position{Line: 1 << 20}}
	return params
}

func with(params object, key string, value any) object {
	params[key] = value
	return params
}

// show returns a range as its line, from 1, and its text.
func (c *client) show(uri string, r textRange) string {
	name := c.name(uri)
	text := c.texts[name]
	return fmt.Sprintf("%s:%d:%s", name, r.Start.Line+1, text[offsetIn(text, r.Start):offsetIn(text, r.End)])
}

// edited returns the files that an edit changes, as they would then be.
func (c *client) edited(edit workspaceEdit) map[string]string {
	texts := map[string]string{}
	for uri, edits := range edit.Changes {
		old := c.texts[c.name(uri)]
		text := old
		for _, e := range slices.Backward(edits) {
			text = text[:offsetIn(old, e.Range.Start)] + e.NewText + text[offsetIn(old, e.Range.End):]
		}
		texts[c.name(uri)] = text
	}
	return texts
}
