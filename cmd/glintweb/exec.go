package main

import (
	"context"
	"crypto/rand"
	_ "embed"
	"errors"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

//go:embed page/host.js
var hostJS []byte

// execute runs a js/wasm binary in headless Chromium, with the host's files and working folder.
func execute(ctx context.Context, binary string, args []string, stdout, stderr io.Writer) error {
	if _, err := os.Stat(binary); err != nil {
		return err
	}
	site, err := os.MkdirTemp("", "glintweb")
	if err != nil {
		return err
	}
	defer os.RemoveAll(site)
	dir, err := os.Getwd()
	if err != nil {
		return err
	}
	if err := writePage(ctx, site, program{Args: args, Env: environment(), Dir: dir}); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(site, "host.js"), hostJS, 0o666); err != nil {
		return err
	}

	exited := make(chan exitStatus, 1)
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServer(http.Dir(site)))
	mux.HandleFunc("GET /main.wasm", func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, binary) })
	mux.Handle("POST /fs/{call}", newFiles(stdout, stderr))
	mux.HandleFunc("POST /exit/{status}", func(_ http.ResponseWriter, r *http.Request) {
		status, _ := strconv.Atoi(r.PathValue("status")) // host.js sends a number.
		select {
		case exited <- exitStatus(status):
		default: // The first status counts.
		}
	})

	// Any page or user of this machine can reach the port, so the files lie behind a secret.
	secret := "/" + rand.Text()
	url, stop, err := listen(0, isolated(http.StripPrefix(secret, mux)))
	if err != nil {
		return err
	}
	defer stop()
	browser, err := startChromium()
	if err != nil {
		return err
	}
	defer browser.close()
	if err := browser.call("Page.navigate", params{"url": url + secret + "/"}, nil); err != nil {
		return err
	}
	ended := make(chan error, 1)
	go func() { ended <- browser.watch() }()

	select {
	case status := <-exited:
		if status == 0 {
			return nil
		}
		return status
	case err := <-ended:
		return err
	case <-ctx.Done():
		return errors.New("interrupted")
	}
}

// isolated shuts a page off from other origins. For that the browser gives it a clock that
// ticks in microseconds, and not in tenths of a millisecond, which benchmarks need.
func isolated(h http.Handler) http.Handler {
	h = withHeader(h, "Cross-Origin-Opener-Policy", "same-origin")
	return withHeader(h, "Cross-Origin-Embedder-Policy", "credentialless")
}

// environment returns glint's variables and the few that tests commonly read. Go has only
// 8 KiB for them and the arguments.
func environment() map[string]string {
	env := map[string]string{"TMPDIR": os.TempDir()}
	for _, variable := range os.Environ() {
		name, value, _ := strings.Cut(variable, "=")
		if strings.HasPrefix(name, "GLINT_") || name == "CI" || name == "HOME" {
			env[name] = value
		}
	}
	return env
}
