//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"log"
	"net/textproto"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/glint/glint/runtime"
	"github.com/glint/glint/shader"
)

// editor times a key press in Bevy's PBR shader, from the change's being sent to
// glint lsp until its diagnostics are back. Load reads the same files on disk.
func (b *bench) editor(*runtime.Device) error {
	const keys = 50
	if !b.only.MatchString("lsp") {
		return nil
	}
	o, err := readBevy(b.corpus)
	if err != nil || b.command == "" {
		log.Printf("no lsp row: set -corpus and -glint: %v", err)
		return nil
	}
	dir, err := os.MkdirTemp("", "bevy")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	folders := map[string]string{}
	for name, fsys := range o.Packages {
		folders[name] = filepath.Join(dir, name)
		if err := os.CopyFS(folders[name], fsys); err != nil {
			return err
		}
		o.Packages[name] = os.DirFS(folders[name])
	}
	text, err := fs.ReadFile(o.Packages[pbrPackage], pbrRoot)
	if err != nil {
		return err
	}
	server, err := startServer(b.command, filepath.Join(folders[pbrPackage], pbrRoot))
	if err != nil {
		return err
	}
	defer server.stop()
	settings := object{"conditions": o.Conditions, "constants": o.Constants, "dependencies": folders, "flattenBlocks": true}
	if err := server.open(settings, string(text)); err != nil {
		return err
	}

	// The work is in another process, so only the wall clock sees it.
	repeated := func(work func() error) trial {
		return func() (time.Duration, error) {
			start := wallClock()
			for range keys {
				if err := work(); err != nil {
					return 0, err
				}
			}
			return wallClock() - start, nil
		}
	}
	times, err := interleave(b.rounds, repeated(server.typeSpace), repeated(func() error {
		_, err := shader.Load(o.Packages[pbrPackage], pbrRoot, o)
		return err
	}))
	if err != nil {
		return err
	}
	b.table.addTimes("a change to Bevy's PBR shader answered by glint lsp, over Load from disk", times[0], times[1], keys, target{most: 2})
	return nil
}

type object = map[string]any

// A languageServer is a running glint lsp, with one document.
type languageServer struct {
	cmd     *exec.Cmd
	in      io.WriteCloser
	out     *bufio.Reader
	uri     string
	version int
}

func startServer(command, path string) (*languageServer, error) {
	uri := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
	cmd := exec.Command(command, "lsp")
	in, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	out, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	return &languageServer{cmd: cmd, in: in, out: bufio.NewReader(out), uri: uri.String()}, cmd.Start()
}

func (s *languageServer) stop() {
	s.in.Close()
	_ = s.cmd.Wait() // it fails, since it was not asked to shut down
}

func (s *languageServer) send(m object) error {
	m["jsonrpc"] = "2.0"
	body, err := json.Marshal(m)
	if err == nil {
		_, err = fmt.Fprintf(s.in, "Content-Length: %d\r\n\r\n%s", len(body), body)
	}
	return err
}

func (s *languageServer) open(settings object, text string) error {
	if err := s.send(object{"id": 1, "method": "initialize", "params": object{"initializationOptions": settings}}); err != nil {
		return err
	}
	return s.edit("textDocument/didOpen", object{"textDocument": object{"uri": s.uri, "version": s.version, "text": text}})
}

func (s *languageServer) typeSpace() error {
	s.version++
	start := object{"line": 0, "character": 0}
	return s.edit("textDocument/didChange", object{
		"textDocument":   object{"uri": s.uri, "version": s.version},
		"contentChanges": []object{{"range": object{"start": start, "end": start}, "text": " "}},
	})
}

// edit sends a notification, and waits for the document's diagnostics. An error
// in any file would have cut the work short.
func (s *languageServer) edit(method string, params object) error {
	const severityError = 1
	if err := s.send(object{"method": method, "params": params}); err != nil {
		return err
	}
	for {
		header, err := textproto.NewReader(s.out).ReadMIMEHeader()
		if err != nil {
			return err
		}
		length, err := strconv.Atoi(header.Get("Content-Length"))
		if err != nil {
			return err
		}
		body := make([]byte, length)
		if _, err := io.ReadFull(s.out, body); err != nil {
			return err
		}
		var m struct {
			Params struct {
				URI         string
				Version     int
				Diagnostics []struct{ Severity int }
			}
		}
		if err := json.Unmarshal(body, &m); err != nil {
			return err
		}
		for _, d := range m.Params.Diagnostics {
			if d.Severity == severityError {
				return fmt.Errorf("glint lsp reports an error: %s", body)
			}
		}
		if m.Params.URI == s.uri && m.Params.Version == s.version {
			return nil
		}
	}
}
