package main

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestWrongCalls(t *testing.T) {
	for _, call := range []string{"", "run", "serve", "build .", "build -o dir", "exec"} {
		if err := run(t.Context(), strings.Fields(call)); !errors.Is(err, errUsage) {
			t.Errorf("glintweb %s: got %v, want the usage", call, err)
		}
	}
}

func TestServe(t *testing.T) {
	needBrowser(t)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	said, stdout := io.Pipe()
	ended := make(chan error, 1)
	go func() {
		err := serve(ctx, 0, "../../examples/compute", nil, stdout)
		stdout.CloseWithError(err)
		ended <- err
	}()
	line, err := bufio.NewReader(said).ReadString('\n')
	check(t, err)
	_, url, _ := strings.Cut(strings.TrimSpace(line), " at ")

	p := newTab(t)
	p.do("Page.navigate", params{"url": url})
	p.awaitOutput("[2 4 6 8]")
	interrupt()
	check(t, <-ended)
}

func TestServeOnATakenPort(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	defer taken.Close()
	err = serve(t.Context(), taken.Addr().(*net.TCPAddr).Port, ".", nil, io.Discard)
	if err == nil || !strings.Contains(err.Error(), "-port") {
		t.Errorf("got %v, want an error that names the flag -port", err)
	}
}

func TestBuildRefusesALibrary(t *testing.T) {
	needBrowser(t)
	if err := build(t.Context(), t.TempDir(), "../../gpu", nil); !errors.Is(err, errNotWasm) {
		t.Errorf("got %v, want errNotWasm", err)
	}
}

func TestTheComputeExampleIsSmall(t *testing.T) {
	wasm, err := os.ReadFile(filepath.Join(site(t, "../../examples/compute"), "main.wasm"))
	check(t, err)
	var compressed bytes.Buffer
	w, err := gzip.NewWriterLevel(&compressed, gzip.BestCompression)
	check(t, err)
	_, err = w.Write(wasm)
	check(t, errors.Join(err, w.Close()))
	const most = 2_500_000
	if compressed.Len() > most {
		t.Errorf("it is %d bytes gzipped, want at most %d", compressed.Len(), most)
	}
	t.Log(compressed.Len(), "bytes gzipped")
}

func TestExecGivesTheHostsFiles(t *testing.T) {
	binary := filepath.Join(site(t, "./testdata/files"), "main.wasm")
	t.Chdir(t.TempDir())
	t.Setenv("GLINT_WORD", "passed on")
	check(t, os.WriteFile("größe.txt", []byte("zwölf"), 0o666))

	var stdout, stderr strings.Builder
	err := execute(t.Context(), binary, []string{"größe.txt"}, &stdout, &stderr)
	if !errors.Is(err, exitStatus(3)) {
		t.Errorf("it ended with %v, want the status 3", err)
	}
	if want := "zwölf <nil>\n<nil> <nil> <nil> <nil>\n"; stdout.String() != want {
		t.Errorf("the output is %q, want %q", &stdout, want)
	}
	if want := "true passed on\n"; stderr.String() != want {
		t.Errorf("the errors are %q, want %q", &stderr, want)
	}
	if copied, err := os.ReadFile("copy"); string(copied) != "zwölf" {
		t.Errorf("the copy has %q, %v", copied, err)
	}
}
