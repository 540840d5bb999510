package main

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

//go:embed page
var page embed.FS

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
	files := map[string][]byte{}
	var errs [4]error
	files["wasm_exec.js"], errs[0] = os.ReadFile(filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec.js"))
	files["program.json"], errs[1] = json.Marshal(p)
	files["index.html"], errs[2] = page.ReadFile("page/index.html")
	files["start.js"], errs[3] = page.ReadFile("page/start.js")
	if err := errors.Join(errs[:]...); err != nil {
		return err
	}
	for name, data := range files {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o666); err != nil {
			return err
		}
	}
	return nil
}

// build writes a folder that any web server can serve. The environment stays out of it.
func build(ctx context.Context, dir, pkg string, args []string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	if err := goForWasm(ctx, "build", "-ldflags=-s -w", "-o", filepath.Join(dir, "main.wasm"), pkg); err != nil {
		return err
	}
	return writePage(ctx, dir, program{Args: args})
}

func serve(ctx context.Context, port int, pkg string, args []string) error {
	dir, err := os.MkdirTemp("", "glintweb")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if err := build(ctx, dir, pkg, args); err != nil {
		return err
	}
	url, stop, err := listen(port, http.FileServer(http.Dir(dir)))
	if err != nil {
		return err
	}
	defer stop()
	fmt.Println("serving", pkg, "at", url)
	<-ctx.Done()
	return nil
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
