//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package vulkan

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/glint/glint/internal/vk"
)

// A compiler stands in for a driver that keeps what it compiles, as lavapipe does not.
type compiler struct {
	held     []byte
	compiled int
	rejects  bool // it fails on any stored data
}

func (c *compiler) CreatePipelineCache(data []byte) (vk.PipelineCache, error) {
	c.held = slices.Clone(data)
	return 1, nil
}

func (c *compiler) PipelineCacheData(vk.PipelineCache) ([]byte, error) { return c.held, nil }
func (c *compiler) DestroyPipelineCache(vk.PipelineCache)              {}

// compiles makes a pipeline on a new device, and reports whether that compiled anything.
func (c *compiler) compiles(t *testing.T, folder, identity, code string) bool {
	t.Helper()
	cache := &pipelineCache{source: c, folder: folder, identity: identity, limit: 250}
	key := cache.newKey()
	key.Write([]byte(code))
	binary := bytes.Repeat([]byte(code), 100/len(code))
	before := c.compiled
	handle, err := cache.create(key, func(from vk.PipelineCache) (vk.Pipeline, error) {
		switch {
		case from == 0 || c.held == nil:
			c.held = binary
			c.compiled++
		case c.rejects:
			return 0, vk.ErrorUnknown
		case !bytes.Equal(c.held, binary):
			t.Errorf("the driver is given %q, which it did not write", c.held)
		}
		return 7, nil
	})
	if handle != 7 || err != nil {
		t.Fatalf("got %v, %v; want the pipeline", handle, err)
	}
	return c.compiled > before
}

func entries(folder string) []string {
	paths, _ := filepath.Glob(filepath.Join(folder, "*"))
	return paths
}

func put(t *testing.T, path string, content []byte) {
	t.Helper()
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
}

func content(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestBadCacheCostsOnlyTime(t *testing.T) {
	var c compiler
	folder, elsewhere := filepath.Join(t.TempDir(), "größe", "new"), t.TempDir()
	if !c.compiles(t, folder, "ours", "a") || c.compiles(t, folder, "ours", "a") {
		t.Fatal("want the first device to compile, and the second not to")
	}
	c.compiles(t, elsewhere, "theirs", "b")
	path := entries(folder)[0]
	good := content(t, path)
	for name, bad := range map[string][]byte{
		"empty": {}, "cut short": good[:50], "too long": append(slices.Clone(good), 0),
		"changed": slices.Concat(good[:9], []byte("!"), good[10:]), "foreign": content(t, entries(elsewhere)[0]),
	} {
		put(t, path, bad)
		if !c.compiles(t, folder, "ours", "a") || c.compiles(t, folder, "ours", "a") {
			t.Errorf("an entry that is %s is not compiled again, once", name)
		}
	}
	c.rejects = true
	if !c.compiles(t, folder, "ours", "a") || len(entries(folder)) != 0 {
		t.Error("an entry that the driver fails on is not dropped")
	}

	file := filepath.Join(elsewhere, "file")
	put(t, file, nil)
	for _, nowhere := range []string{"", file, filepath.Join(file, "below")} {
		for range 2 {
			if !c.compiles(t, nowhere, "ours", "a") {
				t.Errorf("the folder %q holds an entry", nowhere)
			}
		}
	}
}

func TestCacheDropsWhatWasUsedLongestAgo(t *testing.T) {
	var c compiler
	folder := t.TempDir()
	other := filepath.Join(folder, "notes.txt")
	put(t, other, make([]byte, 1000))
	c.compiles(t, folder, "ours", "a")
	c.compiles(t, folder, "ours", "b")
	for _, path := range entries(folder) {
		if err := os.Chtimes(path, time.Time{}, time.Now().Add(-time.Hour)); err != nil {
			t.Fatal(err)
		}
	}
	c.compiles(t, folder, "ours", "a")
	c.compiles(t, folder, "ours", "c") // The limit has room for two.
	got := []bool{c.compiles(t, folder, "ours", "a"), c.compiles(t, folder, "ours", "c"), c.compiles(t, folder, "ours", "b")}
	if want := []bool{false, false, true}; !slices.Equal(got, want) || len(content(t, other)) != 1000 {
		t.Errorf("a, c and b are compiled again: %v, want %v", got, want)
	}
}

func TestCacheFolder(t *testing.T) {
	base, err := os.UserCacheDir()
	usual := filepath.Join(base, "glint", "vulkan")
	if err != nil {
		usual = ""
	}
	for variable, want := range map[string]string{"": usual, "off": "", "some folder": "some folder"} {
		t.Setenv("GLINT_VULKAN_CACHE", variable)
		if got := cacheFolder(); got != want {
			t.Errorf("GLINT_VULKAN_CACHE=%q: got %q, want %q", variable, got, want)
		}
	}
}

// padded makes a real device's caches seem to hold something, so that they go to disk and back.
type padded struct {
	*vk.Device
	loaded int
}

func (p *padded) CreatePipelineCache(data []byte) (vk.PipelineCache, error) {
	if data != nil {
		p.loaded++
		data = data[:len(data)-1]
	}
	return p.Device.CreatePipelineCache(data)
}

func (p *padded) PipelineCacheData(cache vk.PipelineCache) ([]byte, error) {
	data, err := p.Device.PipelineCacheData(cache)
	return append(data, 0), err
}

func TestPipelinesComeFromTheCache(t *testing.T) {
	t.Setenv("GLINT_VULKAN_CACHE", t.TempDir())
	for _, want := range []int{0, 2} {
		r := open(t, firstAdapter(t), 0)
		source := &padded{Device: r.vk}
		r.cache.source = source
		layout, buffers, groups := r.counters(1)
		r.wantCount(2, buffers[0], r.dispatches(layout, groups...), r.drawOnce(layout, groups[0], buffers[0]))
		if source.loaded != want {
			t.Errorf("%d pipelines were found on disk, want %d", source.loaded, want)
		}
	}
}
