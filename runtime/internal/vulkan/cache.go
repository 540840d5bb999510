//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package vulkan

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash"
	"hash/fnv"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/glint/glint/internal/vk"
)

const (
	// maxCacheSize bounds the folder. The entries that were used longest ago go first.
	maxCacheSize = 256 << 20

	cacheSuffix = ".pipeline"

	// emptyCacheSize is that of VkPipelineCacheHeaderVersionOne, which is all that a
	// driver returns if it has nothing to keep.
	emptyCacheSize = 32
)

// A pipelineCache keeps on disk what the Vulkan driver has compiled. Its methods are concurrent.
//
// Each set of shaders has a file of its own, which holds a VkPipelineCache and a checksum.
// So a program reads only what it uses, processes do not undo each other's work, and
// nothing depends on Close. Whatever fails here costs only the time to compile again.
type pipelineCache struct {
	source   cacheSource
	folder   string // empty if the cache is off
	identity string // of the device and its driver
	limit    int64
	written  atomic.Int64
}

// A cacheSource is the part of a *vk.Device that the cache uses.
type cacheSource interface {
	CreatePipelineCache(data []byte) (vk.PipelineCache, error)
	PipelineCacheData(vk.PipelineCache) ([]byte, error)
	DestroyPipelineCache(vk.PipelineCache)
}

// cacheFolder returns where the environment wants the cache, or "" for nowhere.
func cacheFolder() string {
	switch folder := os.Getenv("GLINT_VULKAN_CACHE"); folder {
	case "off":
		return ""
	case "":
		base, err := os.UserCacheDir()
		if err != nil {
			return ""
		}
		return filepath.Join(base, "glint", "vulkan")
	default:
		return folder
	}
}

// newKey returns a hash to write a pipeline's shaders to. A collision does no harm,
// because the driver looks a pipeline up by its own key within the entry.
func (c *pipelineCache) newKey() hash.Hash64 {
	key := fnv.New64a()
	key.Write([]byte(c.identity))
	return key
}

// create calls build with a VkPipelineCache that holds the entry for a key, and stores what it adds.
func (c *pipelineCache) create(key hash.Hash64, build func(vk.PipelineCache) (vk.Pipeline, error)) (vk.Pipeline, error) {
	if c.folder == "" {
		return build(0)
	}
	path := filepath.Join(c.folder, fmt.Sprintf("%016x%s", key.Sum64(), cacheSuffix))
	stored := c.load(path)
	cache, err := c.source.CreatePipelineCache(stored)
	if err != nil {
		return build(0)
	}
	defer c.source.DestroyPipelineCache(cache)
	handle, err := build(cache)
	if err != nil && stored != nil {
		_ = os.Remove(path) // It may be to blame.
		return build(0)
	}
	if err != nil {
		return 0, err
	}
	// An entry grows when its shaders are used with another state or layout.
	data, err := c.source.PipelineCacheData(cache)
	if err == nil && len(data) > max(len(stored), emptyCacheSize) {
		_ = c.store(path, data)
	}
	return handle, nil
}

// checksum covers the identity too, since drivers crash on data that is not their own.
func (c *pipelineCache) checksum(data []byte) []byte {
	sum := c.newKey()
	sum.Write(data)
	return binary.LittleEndian.AppendUint64(nil, sum.Sum64())
}

// load returns the data of an entry, or nil unless it is whole and this driver's.
func (c *pipelineCache) load(path string) []byte {
	const checksumSize = 8
	file, err := os.ReadFile(path)
	if err != nil || len(file) <= checksumSize {
		return nil
	}
	data, sum := file[:len(file)-checksumSize], file[len(file)-checksumSize:]
	if !bytes.Equal(sum, c.checksum(data)) {
		return nil
	}
	_ = os.Chtimes(path, time.Time{}, time.Now()) // for trim
	return data
}

// store replaces an entry in one step, so that no reader sees half of it.
func (c *pipelineCache) store(path string, data []byte) error {
	if err := os.MkdirAll(c.folder, 0o700); err != nil {
		return err
	}
	f, err := os.CreateTemp(c.folder, "new*"+cacheSuffix)
	if err != nil {
		return err
	}
	defer os.Remove(f.Name()) // unless it has been renamed
	_, err = f.Write(append(data, c.checksum(data)...))
	if err := errors.Join(err, f.Close()); err != nil {
		return err
	}
	if err := os.Rename(f.Name(), path); err != nil {
		return err
	}
	// The folder is measured at a device's first write, and after each eighth of the limit.
	after := c.written.Add(int64(len(data)))
	before := after - int64(len(data))
	if step := c.limit / 8; before == 0 || before/step != after/step {
		c.trim()
	}
	return nil
}

// trim removes the entries that do not fit the limit, and leaves other files alone.
func (c *pipelineCache) trim() {
	entries, _ := os.ReadDir(c.folder) // It returns those that it could read.
	var files []fs.FileInfo
	for _, entry := range entries {
		info, err := entry.Info()
		if err == nil && strings.HasSuffix(info.Name(), cacheSuffix) {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	var total int64
	for _, file := range files {
		total += file.Size()
		if total > c.limit {
			_ = os.Remove(filepath.Join(c.folder, file.Name()))
		}
	}
}
