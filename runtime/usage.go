package runtime

import (
	"fmt"
	"sync/atomic"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime/internal/driver"
)

// An interval is a range of bytes, levels or layers.
type interval struct{ start, count uint64 }

func (a interval) overlaps(b interval) bool {
	return a.start < b.start+b.count && b.start < a.start+a.count
}

// subresources is a part of a texture.
type subresources struct {
	levels, layers interval
	aspect         gpu.TextureAspect
}

func (a *subresources) overlaps(b *subresources) bool {
	return a.levels.overlaps(b.levels) && a.layers.overlaps(b.layers) &&
		(a.aspect == b.aspect || a.aspect == gpu.AspectAll || b.aspect == gpu.AspectAll)
}

// A use is one of WebGPU's "internal usages" of a whole buffer, or of part of a texture.
type use struct {
	resource *object // the buffer or texture
	view     *object // nil for a buffer
	subresources
	access driver.Access

	// writeOnly marks a write-only storage texture. The specification has one usage for
	// both kinds of writable texture, but its test suite and browsers do not let them mix.
	writeOnly bool
}

// Drivers are not told of these two accesses in a driver.Use.
const (
	accessAttachment                   = driver.AccessStorageWrite << 1
	accessAttachmentRead driver.Access = 0 // which needs no bit, since it clashes only with what writes
)

var accessNames = map[driver.Access]string{
	driver.AccessIndex:        "an index buffer",
	driver.AccessVertex:       "a vertex buffer",
	driver.AccessIndirect:     "indirect arguments",
	driver.AccessUniform:      "a uniform buffer",
	driver.AccessSampled:      "a sampled texture",
	driver.AccessStorageRead:  "read-only storage",
	driver.AccessStorageWrite: "writable storage",
	accessAttachment:          "an attachment",
	accessAttachmentRead:      "a read-only attachment",
}

func (b *Buffer) use(access driver.Access) use {
	all := interval{0, 1}
	return use{resource: b.object, access: access, subresources: subresources{levels: all, layers: all}}
}

func (u *use) writes() bool { return u.access&(driver.AccessStorageWrite|accessAttachment) != 0 }

// clashes reports whether u and other touch the same subresource, and one of them writes.
func (u *use) clashes(other *use) bool {
	return u.resource == other.resource && (u.writes() || other.writes()) && u.overlaps(&other.subresources)
}

// checkCompatible reports two uses that WebGPU forbids in one usage scope.
func (u *use) checkCompatible(other *use) error {
	// Two writable uses of one kind may share a scope: the "storage exception" and
	// the "attachment exception". Their overlaps are checked for each draw and pass.
	sameKind := u.access == other.access && u.writeOnly == other.writeOnly
	if sameKind || !u.clashes(other) {
		return nil
	}
	if u.access == other.access {
		return fmt.Errorf("%s is used both as a write-only and as a read-write storage texture", u.resource.name)
	}
	return fmt.Errorf("%s is used both as %s and as %s", u.resource.name, accessNames[other.access], accessNames[u.access])
}

func (u *use) raw() driver.Use {
	if u.view != nil {
		return driver.Use{View: u.view.raw, Access: u.access}
	}
	return driver.Use{Buffer: u.resource.raw, Access: u.access}
}

// addTo merges u into a short list that names each buffer and view once.
func (u *use) addTo(uses []driver.Use) []driver.Use {
	raw := u.raw()
	for i, other := range uses {
		if other.Buffer == raw.Buffer && other.View == raw.View {
			uses[i].Access |= raw.Access
			return uses
		}
	}
	return append(uses, raw)
}

// A scope is the usage scope of a render pass or bundle.
type scope struct {
	id     uint64 // new for each pass, so that a buffer or group can tell whether it is in uses
	uses   []scopedUse
	latest map[*object]int // 1 + the index of a resource's last use
}

// A scopedUse is linked to the earlier uses of its resource, which alone it can clash with.
type scopedUse struct {
	use
	previous int // 1 + the index of the resource's use before this one
}

// lastID numbers recordings, scopes and submissions.
var lastID atomic.Uint64

func (s *scope) reset() {
	if len(s.uses) > 0 {
		clear(s.uses)
		clear(s.latest)
	}
	s.uses = s.uses[:0]
	s.id = lastID.Add(1)
}

// add reports a use that is not compatible with an earlier one.
func (s *scope) add(u use) error {
	latest := s.latest[u.resource]
	for at := latest; at != 0; at = s.uses[at-1].previous {
		other := &s.uses[at-1].use
		if *other == u {
			return nil
		}
		if err := u.checkCompatible(other); err != nil {
			return fmt.Errorf("%w in one pass", err)
		}
	}
	if s.latest == nil {
		s.latest = map[*object]int{}
	}
	s.uses = append(s.uses, scopedUse{u, latest})
	s.latest[u.resource] = len(s.uses)
	return nil
}

// addBuffer is add for a buffer, and is quick when the scope has the use already.
func (s *scope) addBuffer(b *Buffer, access driver.Access) error {
	// One word holds the last scope that had the buffer, and its accesses there. If another
	// goroutine's scope overwrites it, add merely finds the use again.
	const accessBits = 8
	var had driver.Access
	if word := b.scopedIn.Load(); word>>accessBits == s.id {
		had = driver.Access(word)
	}
	if had&access != 0 {
		return nil
	}
	b.scopedIn.Store(s.id<<accessBits | uint64(had|access))
	return s.add(b.use(access))
}

// addGroup is add for all that a bind group holds.
func (s *scope) addGroup(g *BindGroup) error {
	for i := range g.bindings {
		b := &g.bindings[i]
		if err := s.add(b.use); err != nil {
			return fmt.Errorf("%s: %s: %w", g.name, g.layout.describe(b.entry.Binding), err)
		}
	}
	return nil
}

// appendRaw appends each buffer and view that draws use, once.
func (s *scope) appendRaw(uses []driver.Use) []driver.Use {
	for i, u := range s.uses {
		if s.latest[u.resource] != i+1 {
			continue // Each resource is visited once, at its last use.
		}
		start := len(uses) // Only the entries of the same resource can merge.
		for at := i + 1; at != 0; at = s.uses[at-1].previous {
			if u := &s.uses[at-1]; u.access&^accessAttachment != 0 {
				uses = append(uses[:start], u.addTo(uses[start:])...)
			}
		}
	}
	return uses
}
