package pipeline

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"
)

// WatchOptions configure [Watch].
type WatchOptions struct {
	// Interval is the least time between two looks at the files. Zero stands for
	// 100 ms, and a negative one for a look at each use. An edit is taken once two
	// looks in a row find the same.
	Interval time.Duration
	// Report is told why an edit was refused, and is called with nil once one has
	// been built and used. If it is nil, the reasons go to standard error.
	Report func(error)
}

// A Live is a value that is made from shader files, such as a pipeline or a struct
// of several, and is made again when they are edited. It has no goroutine of its
// own and needs no closing. Like a frame loop, it is for one goroutine at a time.
type Live[T any] struct {
	fsys    fs.FS
	build   func(fs.FS) (T, error)
	options WatchOptions

	current  *T
	proven   bool // a use of current has succeeded
	fallback *T   // the last value before it that was proven, if any

	files    *watchedFS // those that the last build opened; nil if they cannot change
	lastLook time.Time
}

// Watch calls build, which loads shaders from the file system that it is given and
// makes pipelines of them. [Live.Use] calls it again whenever a file that it
// opened, or tried to, has changed. So a program can be given os.DirFS while it is
// being written, and an embed.FS when it ships, which is never looked at again. The
// result of fs.Sub is, as it could be any file system: take the folder within build.
//
// The error is that of the first build.
func Watch[T any](fsys fs.FS, build func(fs.FS) (T, error), o WatchOptions) (*Live[T], error) {
	if fsys == nil || build == nil {
		return nil, errors.New("pipeline: Watch needs a file system and a function to build with")
	}
	o.Interval = cmp.Or(o.Interval, 100*time.Millisecond)
	if o.Report == nil {
		o.Report = reportToStderr
	}
	l := &Live[T]{fsys: fsys, build: build, options: o, lastLook: time.Now()}
	if err := l.rebuild(); err != nil {
		return nil, err
	}
	if _, fixed := fsys.(embed.FS); fixed {
		l.files = nil
	}
	return l, nil
}

func reportToStderr(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
	}
}

// Use takes in any edit, and calls use with the newest good value. Call it once
// for each frame, around all that draws with the value.
//
// An edit that does not build is reported, and the value stays. Whether one fits
// the program shows only in use, as when the shader gains a variable that nothing
// is bound to. So if use fails after an edit, it is called once more, with the
// value from before. If that succeeds, the edit is reported and dropped. If not,
// the fault is not the edit's, and Use returns the first error.
func (l *Live[T]) Use(use func(T) error) error {
	l.takeEdit()
	err := use(*l.current)
	switch {
	case err == nil:
		if !l.proven && l.fallback != nil {
			l.options.Report(nil)
		}
		l.proven = true
		return nil
	case l.fallback == nil || use(*l.fallback) != nil:
		return err
	}
	l.current, l.fallback = l.fallback, nil
	l.proven = true
	l.options.Report(fmt.Errorf("the edited shader does not fit the program: %w", err))
	return nil
}

func (l *Live[T]) takeEdit() {
	if l.files == nil || time.Since(l.lastLook) < l.options.Interval {
		return
	}
	if l.files.settledOnChange() {
		if err := l.rebuild(); err != nil {
			l.options.Report(err)
		}
	}
	l.lastLook = time.Now()
}

// rebuild watches the files of this build even if it fails, since only a change
// to one of those can mend it.
func (l *Live[T]) rebuild() error {
	l.files = &watchedFS{fsys: l.fsys, built: map[string]version{}}
	value, err := l.build(l.files)
	if err != nil {
		return err
	}
	if l.proven {
		l.fallback = l.current
	}
	l.current, l.proven = &value, false
	return nil
}
