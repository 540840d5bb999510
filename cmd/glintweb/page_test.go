package main

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"net/http"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/glint/glint/gpu_test/golden"
	"github.com/glint/glint/internal/testenv"
)

var inBrowser = flag.Bool("browser", false, "run the tests that build for js/wasm and start Chromium")

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func needBrowser(t *testing.T) {
	t.Helper()
	if !*inBrowser {
		t.Skip("it builds for js/wasm, which takes minutes from cold; -browser runs it")
	}
	if _, err := findChromium(); err != nil {
		testenv.Missing(t, "%v", err)
	}
}

// site builds a program into a new folder.
func site(t *testing.T, pkg string, args ...string) string {
	t.Helper()
	needBrowser(t)
	dir := t.TempDir()
	check(t, build(t.Context(), dir, pkg, args))
	return dir
}

// A tab is a page under test.
type tab struct {
	t       *testing.T
	browser *chromium
}

func newTab(t *testing.T) tab {
	browser, err := startChromium()
	check(t, err)
	t.Cleanup(browser.close)
	return tab{t, browser}
}

func (p tab) do(method string, args params) {
	p.t.Helper()
	check(p.t, p.browser.call(method, args, nil))
}

// visit serves a folder, under a content security policy if there is one, and opens a path in it.
func (p tab) visit(dir, path, policy string) {
	url, stop, err := listen(0, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", policy)
		http.FileServer(http.Dir(dir)).ServeHTTP(w, r)
	}))
	check(p.t, err)
	p.t.Cleanup(stop)
	p.do("Page.navigate", params{"url": url + path})
}

func (p tab) resize(width, height int, scale float64) {
	p.do("Emulation.setDeviceMetricsOverride", params{"width": width, "height": height, "deviceScaleFactor": scale, "mobile": false})
}

func (p tab) evaluate(expression string) string {
	var reply struct{ Result struct{ Value string } }
	check(p.t, p.browser.call("Runtime.evaluate", params{"expression": "String(" + expression + ")"}, &reply))
	return reply.Result.Value
}

const output = `document.getElementById("output")?.textContent`

// await polls until an expression is true.
func (p tab) await(condition string) {
	p.t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); p.evaluate(condition) != "true"; time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.t.Fatalf("still not so: %s\nthe program has printed:\n%s", condition, p.evaluate(output))
		}
	}
}

func (p tab) awaitOutput(text string) {
	p.t.Helper()
	quoted, err := json.Marshal(text)
	check(p.t, err)
	p.await(fmt.Sprintf("%s.includes(%s)", output, quoted))
}

func (p tab) screenshot() image.Image {
	var reply struct{ Data []byte }
	check(p.t, p.browser.call("Page.captureScreenshot", params{}, &reply))
	picture, err := png.Decode(bytes.NewReader(reply.Data))
	check(p.t, err)
	return picture
}

// steadyClock gives a page so many animation frames of 1/60 s, as a window has off screen.
// It sets drawn once the last has been shown.
const steadyClock = `{
	const real = requestAnimationFrame;
	let frame = 0;
	requestAnimationFrame = (f) => real(() => {
		if (frame < %d) {
			f(frame++ * 1000 / 60);
		} else {
			real(() => { globalThis.drawn = true; });
		}
	});
}`

func TestExamplesMatchTheirGoldens(t *testing.T) {
	if flag.Lookup("update").Value.String() == "true" {
		t.Skip("the examples' own tests write these goldens")
	}
	type limit struct{ tolerance, outliers float64 }
	for _, c := range []struct {
		name                  string
		args                  []string
		width, height, frames int
		limits                []limit
	}{
		{"triangle", nil, 640, 480, 1, []limit{{1, 0.001}}},
		{"particles", []string{"-n", "2000"}, 640, 480, 20, []limit{{4, 0.005}}},
		// SwiftShader puts vertices on a grid of 1/16 pixel, and the golden has one of 1/256. So along
		// the edges of objects and shadows a sample can differ, but seldom a whole pixel.
		{"scene", nil, 352, 198, 1, []limit{{8, 0.03}, {48, 0.001}}},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Chdir(filepath.Join("..", "..", "examples", c.name))
			dir := site(t, ".", c.args...)
			p := newTab(t)
			p.resize(c.width, c.height, 1)
			p.do("Page.enable", params{})
			p.do("Page.addScriptToEvaluateOnNewDocument", params{"source": fmt.Sprintf(steadyClock, c.frames)})
			p.visit(dir, "/?GLINT_DRIVER=browser", "")
			p.await("globalThis.drawn")
			screenshot := p.screenshot()
			for _, l := range c.limits {
				golden.Image(t, c.name, screenshot, golden.Tolerance(l.tolerance), golden.Outliers(l.outliers))
			}
		})
	}
}

func TestInputReachesTheProgram(t *testing.T) {
	dir := site(t, "./testdata/input")
	for driver, path := range map[string]string{"browser": "/", "cpu": "/?GLINT_DRIVER=cpu"} {
		t.Run(driver, func(t *testing.T) {
			p := newTab(t)
			p.resize(200, 100, 1)
			p.visit(dir, path, "")
			p.awaitOutput("driver " + driver + "\nsize 200 100 1\n")
			p.resize(300, 50, 2)
			p.awaitOutput("size 600 100 2\n")

			p.do("Input.dispatchKeyEvent", params{"type": "keyDown", "code": "KeyW", "key": "ц"})
			p.awaitOutput("w types ц\n")
			click := func(x, y int) {
				for _, kind := range []string{"mousePressed", "mouseReleased"} {
					p.do("Input.dispatchMouseEvent", params{"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1})
				}
			}
			click(10, 20)
			p.awaitOutput("click [20 40]\n")
			p.do("Input.dispatchMouseEvent", params{"type": "mouseWheel", "x": 10, "y": 20, "deltaX": 0, "deltaY": 100})
			p.awaitOutput("scroll [0 -")
			p.do("Input.dispatchTouchEvent", params{"type": "touchStart", "touchPoints": []params{{"x": 40, "y": 30}}})
			p.do("Input.dispatchTouchEvent", params{"type": "touchEnd", "touchPoints": []params{}})
			p.awaitOutput("click [80 60]\n")

			got, orange := color.RGBAModel.Convert(p.screenshot().At(500, 0)), color.RGBA{255, 51, 0, 255}
			if got != orange {
				t.Errorf("the canvas is %v, want %v", got, orange)
			}

			p.do("Input.dispatchKeyEvent", params{"type": "keyDown", "code": "F2", "key": "F2"})
			p.awaitOutput("captured\n")
			click(10, 20)
			p.await("document.pointerLockElement !== null")
		})
	}
}

// worker runs main.wasm, and posts what that prints.
const worker = `
importScripts("wasm_exec.js");
console.log = (line) => postMessage(line);
const go = new Go();
go.env = { GLINT_DRIVER: "browser" };
WebAssembly.instantiateStreaming(fetch("main.wasm"), go.importObject).then((r) => go.run(r.instance));
`

func TestCompute(t *testing.T) {
	dir := site(t, "../../examples/compute")
	driver, err := os.ReadFile("../../runtime/internal/browser/driver.js")
	check(t, err)
	for name, text := range map[string]string{
		"driver.js":   string(driver),
		"strict.html": `<pre id="output"></pre><script src="driver.js"></script><script src="wasm_exec.js"></script><script type="module" src="start.js"></script>`,
		"stale.html":  `<pre id="output"></pre><script src="driver.js"></script><script>glintBrowserDriver.version--</script><script src="wasm_exec.js"></script><script type="module" src="start.js"></script>`,
		"worker.js":   worker,
		"worker.html": `<pre id="output"></pre><script>new Worker("worker.js").onmessage = (m) => output.append(m.data);</script>`,
	} {
		check(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
	}
	const strict, result = "script-src 'self' 'wasm-unsafe-eval'", "[2 4 6 8]"
	browser := newTab(t).browser
	for _, c := range []struct{ name, path, policy, want string }{
		{"page", "/?GLINT_DRIVER=browser", "", result},
		{"strict policy alone", "/?GLINT_DRIVER=browser", strict, "load glint's driver.js itself"},
		{"strict policy with the script", "/strict.html?GLINT_DRIVER=browser", strict, result},
		{"an older script", "/stale.html?GLINT_DRIVER=browser", "", "the driver.js of another version"},
		{"worker", "/worker.html", "", result},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := tab{t, browser}
			p.visit(dir, c.path, c.policy)
			p.awaitOutput(c.want)
		})
	}
}
