package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"
)

// A chromium is a headless browser with one page, which is driven through the DevTools
// protocol. That goes over pipes, so it opens no port, and the browser ends when we do.
type chromium struct {
	cmd      *exec.Cmd
	profile  string
	requests *os.File
	replies  *bufio.Reader
	session  string // of the page
	lastID   int
}

// params is an object in JSON.
type params = map[string]any

var chromiumFlags = []string{
	"--headless", "--remote-debugging-pipe", "--no-first-run",
	// A test needs no network.
	"--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic",
	// SwiftShader is there on every machine, and gives the same results on each.
	"--enable-unsafe-webgpu", "--use-webgpu-adapter=swiftshader",
	"--enable-features=Vulkan", "--use-vulkan=swiftshader", "--use-angle=swiftshader",
	// A container's shared memory is small, and a long kernel is no hang.
	"--disable-dev-shm-usage", "--disable-gpu-watchdog",
}

func findChromium() (string, error) {
	if name := os.Getenv("GLINT_CHROMIUM"); name != "" {
		return exec.LookPath(name)
	}
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", errors.New("no Chromium is on PATH: install it, or name it in GLINT_CHROMIUM")
}

// logName is the file of the profile that takes what the browser prints. That is
// noise, unless it fails to start.
const logName = "stderr.txt"

func startChromium() (*chromium, error) {
	path, err := findChromium()
	if err != nil {
		return nil, err
	}
	profile, err := os.MkdirTemp("", "glintweb")
	if err != nil {
		return nil, err
	}
	c := &chromium{profile: profile}
	if err := c.launch(path); err != nil {
		return nil, errors.Join(err, os.RemoveAll(profile))
	}
	if err := c.openPage(); err != nil {
		said, _ := os.ReadFile(filepath.Join(profile, logName)) // It may have said nothing.
		c.close()
		return nil, fmt.Errorf("%w\n%s", err, said)
	}
	return c, nil
}

func (c *chromium) launch(path string) error {
	flags := append(slices.Clone(chromiumFlags), "--user-data-dir="+c.profile)
	if os.Geteuid() == 0 {
		flags = append(flags, "--no-sandbox") // It does not start as root otherwise.
	}
	itsInput, requests, err := os.Pipe()
	if err != nil {
		return err
	}
	defer itsInput.Close()
	replies, itsOutput, err := os.Pipe()
	if err != nil {
		return err
	}
	defer itsOutput.Close()
	log, err := os.Create(filepath.Join(c.profile, logName))
	if err != nil {
		return err
	}
	defer log.Close()
	c.requests = requests
	c.replies = bufio.NewReader(replies)
	c.cmd = exec.Command(path, flags...)
	c.cmd.Stderr = log
	c.cmd.ExtraFiles = []*os.File{itsInput, itsOutput}
	return c.cmd.Start()
}

func (c *chromium) openPage() error {
	var page struct{ TargetID, SessionID string }
	if err := c.call("Target.createTarget", params{"url": "about:blank"}, &page); err != nil {
		return err
	}
	if err := c.call("Target.attachToTarget", params{"targetId": page.TargetID, "flatten": true}, &page); err != nil {
		return err
	}
	c.session = page.SessionID
	return c.call("Inspector.enable", params{}, nil) // which tells of a crash
}

// A message is a reply or an event.
type message struct {
	ID     int
	Method string
	Result json.RawMessage
	Error  *struct{ Message string }
}

func (c *chromium) receive() (m message, err error) {
	data, err := c.replies.ReadBytes(0)
	if err != nil {
		return m, fmt.Errorf("%s has ended: %w", c.cmd.Path, err)
	}
	err = json.Unmarshal(data[:len(data)-1], &m)
	if m.Method == "Inspector.targetCrashed" {
		return m, errors.New("the page has crashed")
	}
	return m, err
}

// call sends a command, and decodes its reply into result unless that is nil.
func (c *chromium) call(method string, p params, result any) error {
	c.lastID++
	request := params{"id": c.lastID, "method": method, "params": p}
	if c.session != "" {
		request["sessionId"] = c.session
	}
	data, err := json.Marshal(request)
	if err != nil {
		return err
	}
	if _, err := c.requests.Write(append(data, 0)); err != nil {
		return err
	}
	for {
		m, err := c.receive()
		switch {
		case err != nil:
			return err
		case m.ID != c.lastID:
			continue
		case m.Error != nil:
			return fmt.Errorf("%s: %s", method, m.Error.Message)
		case result == nil:
			return nil
		}
		return json.Unmarshal(m.Result, result)
	}
}

// watch returns when the page or the browser ends. No call may follow.
func (c *chromium) watch() error {
	for {
		if _, err := c.receive(); err != nil {
			return err
		}
	}
}

// close hangs up, which makes the browser leave. Nothing is left to do about an error here.
func (c *chromium) close() {
	_ = c.requests.Close()
	kill := time.AfterFunc(5*time.Second, func() { _ = c.cmd.Process.Kill() })
	defer kill.Stop()
	_ = c.cmd.Wait()
	_ = os.RemoveAll(c.profile)
}
