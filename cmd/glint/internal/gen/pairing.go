package gen

import (
	"fmt"
	"slices"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/reflect"
)

// groupEntries sorts entry points into programs. Each fragment entry point takes
// the vertex one that suits it best, and then each vertex one left over takes a fragment one.
func groupEntries(entries []reflect.EntryPoint) (groups [][]reflect.EntryPoint) {
	byStage := map[gpu.ShaderStage][]reflect.EntryPoint{}
	for _, e := range entries {
		byStage[e.Stage] = append(byStage[e.Stage], e)
	}
	for _, e := range byStage[gpu.StageCompute] {
		groups = append(groups, []reflect.EntryPoint{e})
	}

	vertices := newPartners(byStage[gpu.StageVertex])
	paired := map[string]bool{}
	for _, fragment := range byStage[gpu.StageFragment] {
		group := []reflect.EntryPoint{fragment}
		if vertex, ok := vertices.best(fragment.Name, func(vertex reflect.EntryPoint) bool { return fits(vertex, fragment) }); ok {
			group = []reflect.EntryPoint{vertex, fragment}
			paired[vertex.Name] = true
		}
		groups = append(groups, group)
	}

	fragments := newPartners(byStage[gpu.StageFragment])
	for _, vertex := range byStage[gpu.StageVertex] {
		if paired[vertex.Name] {
			continue
		}
		group := []reflect.EntryPoint{vertex}
		if fragment, ok := fragments.best(vertex.Name, func(fragment reflect.EntryPoint) bool { return fits(vertex, fragment) }); ok {
			group = append(group, fragment)
		}
		groups = append(groups, group)
	}
	return groups
}

// fits reports whether two entry points can form a pipeline.
func fits(vertex, fragment reflect.EntryPoint) bool {
	for _, in := range fragment.Inputs {
		supplies := func(out reflect.Variable) bool {
			out.Name = in.Name
			return out == in
		}
		if in.Builtin == "" && !slices.ContainsFunc(vertex.Outputs, supplies) {
			return false
		}
	}
	_, err := reflect.LayoutOf(vertex, fragment)
	return err == nil
}

// partners finds the entry point of one stage whose name is most like a given
// one, without a look at each. Two names are as alike as the longer of the start
// and the end that they share.
type partners struct {
	entries      []reflect.EntryPoint
	starts, ends trie // of the names, and of the names backwards
}

func newPartners(entries []reflect.EntryPoint) *partners {
	p := &partners{entries: entries}
	classes := map[string]int{}
	for i, e := range entries {
		key := interfaceOf(e)
		if _, known := classes[key]; !known {
			classes[key] = i
		}
		p.starts.add([]byte(e.Name), i, classes[key])
		p.ends.add(backwards(e.Name), i, classes[key])
	}
	return p
}

// interfaceOf describes all of an entry point that decides what fits it.
func interfaceOf(e reflect.EntryPoint) string {
	ports := e.Inputs
	if e.Stage == gpu.StageVertex {
		ports = e.Outputs
	}
	key := fmt.Sprint(ports)
	for _, b := range e.Bindings {
		key += fmt.Sprint(b.Group, b.Layout)
	}
	return key
}

func backwards(name string) []byte {
	letters := []byte(name)
	slices.Reverse(letters)
	return letters
}

// best returns the entry point that fits and is most like name: of several, the first.
func (p *partners) best(name string, fits func(reflect.EntryPoint) bool) (reflect.EntryPoint, bool) {
	paths := [...][]*trie{p.starts.path([]byte(name)), p.ends.path(backwards(name))}
	unfit := map[int]bool{}
	for shared := len(name); shared >= 0; shared-- {
		first := len(p.entries)
		for _, path := range paths {
			if shared >= len(path) {
				continue
			}
			for _, i := range path[shared].entries {
				if !unfit[i] && fits(p.entries[i]) {
					first = min(first, i)
					break
				}
				unfit[i] = true
			}
		}
		if first < len(p.entries) {
			return p.entries[first], true
		}
	}
	return reflect.EntryPoint{}, false
}

// A trie holds the entry points whose names start with the path to it. Those of
// one class fit the same partners, so it lists only the first of each.
type trie struct {
	entries []int // in source order
	classes map[int]bool
	next    map[byte]*trie
}

func (t *trie) add(name []byte, entry, class int) {
	for i := 0; ; i++ {
		if t.next == nil {
			t.next = map[byte]*trie{}
			t.classes = map[int]bool{}
		}
		if !t.classes[class] {
			t.classes[class] = true
			t.entries = append(t.entries, entry)
		}
		if i == len(name) {
			return
		}
		if t.next[name[i]] == nil {
			t.next[name[i]] = new(trie)
		}
		t = t.next[name[i]]
	}
}

// path returns the trie for each start of name that has one, shortest first.
func (t *trie) path(name []byte) []*trie {
	path := []*trie{t}
	for _, letter := range name {
		t = t.next[letter]
		if t == nil {
			break
		}
		path = append(path, t)
	}
	return path
}
