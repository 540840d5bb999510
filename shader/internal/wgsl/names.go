package wgsl

import (
	"strconv"
	"strings"
	"sync"

	"github.com/glint/glint/internal/ir"
)

// names hands out identifiers that hide nothing.
type names struct {
	mark   string          // see dialect
	avoid  map[string]bool // the predeclared names that the text is known to use
	taken  map[string]bool // true while in scope, false afterwards
	suffix map[string]int  // the last number added to each name
	locals []string        // in scope, innermost last
}

// typeWords are the names that naga reads as types or keywords, even where a
// declaration hides them.
var typeWords = sync.OnceValue(func() map[string]bool {
	words := strings.Fields(`bool i16 i32 i64 u16 u32 u64 f16 f32 f64 array atomic ptr bitcast sampler sampler_comparison
		binding_array acceleration_structure ray_query RayDesc RayIntersection texture_external`)
	for _, shape := range strings.Fields("vec2 vec3 vec4 mat2x2 mat2x3 mat2x4 mat3x2 mat3x3 mat3x4 mat4x2 mat4x3 mat4x4") {
		words = append(words, shape, shape+"i", shape+"u", shape+"f", shape+"h")
	}
	for _, dim := range strings.Fields("1d 1d_array 2d 2d_array 3d cube cube_array multisampled_2d multisampled_2d_array") {
		words = append(words, "texture_"+dim, "texture_depth_"+dim, "texture_storage_"+dim)
	}
	set := make(map[string]bool, len(words))
	for _, word := range words {
		set[word] = true
	}
	return set
})

func (n *names) free(name string) bool {
	taken, seen := n.taken[name]
	if seen {
		return !taken // It has passed the other tests before.
	}
	return !n.avoid[name] && !typeWords()[name]
}

// identifier spells a name of the IR. One that the compiler has made loses the two
// underscores that keep it apart from a user's, and a path becomes one word.
func (n *names) identifier(name string) string {
	return strings.ReplaceAll(strings.TrimPrefix(name, "__"), "::", "_") + n.mark
}

// claim returns want if it is free, and else want with a number. A temporary wants "".
func (n *names) claim(want string) string {
	name, stem := "", "t"
	if want != "" {
		name = n.identifier(want)
		stem = strings.TrimSuffix(name, n.mark) + "_"
	}
	for name == "" || !n.free(name) {
		n.suffix[stem]++
		name = stem + strconv.Itoa(n.suffix[stem])
	}
	n.taken[name] = true
	return name
}

// local claims a name until release.
func (n *names) local(want string) string {
	name := n.claim(want)
	n.locals = append(n.locals, name)
	return name
}

// release frees all but the first keep local names.
func (n *names) release(keep int) {
	for _, name := range n.locals[keep:] {
		n.taken[name] = false
	}
	n.locals = n.locals[:keep]
}

// word returns a predeclared name, and records that the text needs it.
func (w *writer) word(name string) string {
	w.words[name] = true
	return name
}

// hidesWord reports whether some declaration has the name of a word that the text needs.
func (w *writer) hidesWord() bool {
	for word := range w.words {
		if _, declared := w.taken[word]; declared {
			return true
		}
	}
	return false
}

// nameModule names the module-scope declarations. Those whose names are free go
// first, so that none loses its name to another's replacement.
func (w *writer) nameModule() {
	s := w.stage
	for _, force := range []bool{false, true} {
		name := func(have, want string) string {
			asDeclared := want != "" && w.identifier(want) == want+w.mark
			if have == "" && (force || asDeclared && w.free(want+w.mark)) {
				return w.claim(want)
			}
			return have
		}
		w.functions[s.Entry.Function] = name(w.functions[s.Entry.Function], s.Function().Name)
		for _, i := range s.Reach.Globals {
			w.globals[i] = name(w.globals[i], s.Globals[i].Name)
		}
		for _, d := range s.Module.Structs {
			w.structs[d.Type] = name(w.structs[d.Type], d.Name)
		}
		for _, i := range s.Reach.Functions {
			w.functions[i] = name(w.functions[i], s.Functions[i].Name)
		}
	}
}

// structName returns the name to declare a structure by.
func (w *writer) structName(t *ir.Type) string {
	if name, ok := w.structs[t]; ok {
		return name
	}
	if t.Predeclared && !w.replaced[t] {
		// WGSL cannot name it, so a structure like it takes its place throughout.
		w.replaced[t] = true
		w.again = true
	}
	return w.claim(t.Name)
}
