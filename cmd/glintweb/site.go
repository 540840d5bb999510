package main

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

var (
	//go:embed page/index.html
	indexHTML []byte
	//go:embed page/start.js
	startJS []byte
)

// A program is how page/start.js starts main.wasm.
type program struct {
	Args []string          `json:"args"`
	Env  map[string]string `json:"env,omitempty"`
	Dir  string            `json:"dir,omitempty"` // if it is set, the program reaches the host's files
}

// writePage writes all that a page needs but main.wasm.
func writePage(ctx context.Context, dir string, p program) error {
	root, err := exec.CommandContext(ctx, "go", "env", "GOROOT").Output()
	if err != nil {
		return fmt.Errorf("go env GOROOT: %w", err)
	}
	wasmExec, errGo := os.ReadFile(filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec.js"))
	description, errJSON := json.Marshal(p)
	if err := errors.Join(errGo, errJSON); err != nil {
		return err
	}
	files := map[string][]byte{"wasm_exec.js": wasmExec, "program.json": description, "index.html": indexHTML, "start.js": startJS}
	for name, data := range files {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o666); err != nil {
			return err
		}
	}
	return nil
}

// smallBuild has the go command's flags for a quick download. They leave out the names that
// only a profiler reads, and this machine's paths. They also turn inlining off in the shader
// compiler, whose time is small beside that of the browser's own.
var smallBuild = []string{
	"-trimpath", "-ldflags=-s -w",
	"-gcflags=" + glint + "/internal/front/...=-l",
	"-gcflags=" + glint + "/internal/ir/pass=-l",
	"-gcflags=" + glint + "/internal/ir/hidden=-l",
	"-gcflags=" + glint + "/shader/...=-l",
}

const glint = "github.com/glint/glint"

// build writes a folder that any web server can serve. The environment stays out of it.
func build(ctx context.Context, dir, pkg string, args []string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	// The package is built elsewhere, so that a failure leaves the folder's page as it was.
	scratch, err := os.MkdirTemp("", "glintweb")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	built := filepath.Join(scratch, "main.wasm")
	if err := goForWasm(ctx, slices.Concat([]string{"build", "-o", built}, smallBuild, []string{pkg})...); err != nil {
		return err
	}
	wasm, err := os.ReadFile(built)
	if err != nil {
		return err
	}
	joined, err := joinSegments(wasm)
	if err != nil {
		return fmt.Errorf("building %s: %w", pkg, err)
	}
	if err := os.WriteFile(filepath.Join(dir, "main.wasm"), joined, 0o666); err != nil {
		return err
	}
	return writePage(ctx, dir, program{Args: args})
}

// serve builds a program, says where it is served, and returns when ctx ends.
func serve(ctx context.Context, port int, pkg string, args []string, stdout io.Writer) error {
	dir, err := os.MkdirTemp("", "glintweb")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	// The next program at this address is another, so the browser may keep nothing.
	files := withHeader(http.FileServer(http.Dir(dir)), "Cache-Control", "no-store")
	url, stop, err := listen(port, files) // before the build, which can take a minute
	if err != nil {
		return fmt.Errorf("%w; -port names another", err)
	}
	defer stop()
	if err := build(ctx, dir, pkg, args); err != nil {
		return err
	}
	fmt.Fprintln(stdout, "serving", pkg, "at", url)
	<-ctx.Done()
	return nil
}

// withHeader adds a header to each response of h.
func withHeader(h http.Handler, name, value string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set(name, value)
		h.ServeHTTP(w, r)
	})
}

// listen serves h on the loopback interface until stop is called. Port 0 is any free one.
func listen(port int, h http.Handler) (url string, stop func(), err error) {
	listener, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", port))
	if err != nil {
		return "", nil, err
	}
	server := &http.Server{Handler: h}
	go func() { _ = server.Serve(listener) }() // It ends only when it is closed.
	return "http://" + listener.Addr().String(), func() { _ = server.Close() }, nil
}
