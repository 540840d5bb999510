package pipeline

import (
	"hash/maphash"
	"io"
	"io/fs"
	"maps"
	"sync"
)

// A watchedFS notes the version of each file that is opened through it.
//
// It finds changes by reading the files again, by name. That needs nothing of the
// operating system, works on any fs.FS, and sees an editor that saves by renaming
// as it does any other. Times alone would miss a second save within one tick of
// the file system's clock.
type watchedFS struct {
	fsys fs.FS

	mu    sync.Mutex         // a build may open files from several goroutines
	built map[string]version // as each was when it was first opened
	seen  map[string]version // as each was at the last look
}

// A version tells one state of a file from another. The zero value is that of a
// file that cannot be read.
type version struct {
	exists        bool
	hash          uint64
	size, changed int64 // of a file that is too large to read at each look
}

// maxHashed is the size above which a file is no shader, but perhaps a picture.
const maxHashed = 1 << 20

var versionSeed = maphash.MakeSeed()

// Open takes the version before the caller reads, so that a save between the two
// leads to another build, and is not lost.
func (w *watchedFS) Open(name string) (fs.File, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if _, known := w.built[name]; !known {
		w.built[name] = versionOf(w.fsys, name)
	}
	return w.fsys.Open(name)
}

// settledOnChange reports whether a file differs from what was built, and all are
// as they were at the last call. In the midst of a save, a file may be empty or gone.
func (w *watchedFS) settledOnChange() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	before := w.seen
	w.seen = make(map[string]version, len(w.built))
	for name := range w.built {
		w.seen[name] = versionOf(w.fsys, name)
	}
	return !maps.Equal(w.seen, w.built) && maps.Equal(w.seen, before)
}

func versionOf(fsys fs.FS, name string) version {
	f, err := fsys.Open(name)
	if err != nil {
		return version{}
	}
	defer f.Close()
	info, err := f.Stat()
	switch {
	case err != nil:
		return version{}
	case info.IsDir(): // editors fill folders with files of their own
		return version{exists: true}
	case info.Size() > maxHashed:
		return version{exists: true, size: info.Size(), changed: info.ModTime().UnixNano()}
	}
	var h maphash.Hash
	h.SetSeed(versionSeed)
	if _, err := io.CopyN(&h, f, info.Size()); err != nil {
		return version{}
	}
	return version{exists: true, hash: h.Sum64()}
}
