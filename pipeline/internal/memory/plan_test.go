package memory_test

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/glint/glint/pipeline/internal/memory"
)

func TestPackAndUnpack(t *testing.T) {
	type (
		pair     struct{ A, B uint32 }
		reversed struct{ B, A uint32 }
		list     struct {
			Items []uint32
			Count uint32
		}
		only struct{ Items []uint32 }
	)
	const decls = `struct Pair { a: u32, b: u32 } struct List { count: u32, items: array<u32> } struct Only { items: array<u32> }
		struct Two { a: Pair, b: Pair } struct Four { a: Two, b: Two } struct Eight { a: Four, b: Four }`
	r := reversed{B: 2, A: 1}
	two := twice[reversed]{r, r}
	four := twice[twice[reversed]]{two, two}
	for _, c := range []struct {
		typ    string
		value  any
		want   []uint32
		direct bool // the layouts agree, so there is no need to pack
	}{
		{"array<Pair>", []pair{{1, 2}, {3, 4}}, []uint32{1, 2, 3, 4}, true},
		{"Two", twice[pair]{pair{1, 2}, pair{3, 4}}, []uint32{1, 2, 3, 4}, true},
		{"Only", only{[]uint32{1, 2}}, []uint32{1, 2}, true},
		{"List", list{[]uint32{1, 2}, 9}, []uint32{9, 1, 2}, false},
		{"array<vec3u>", [][3]uint32{{1, 2, 3}, {4, 5, 6}}, []uint32{1, 2, 3, 0, 4, 5, 6, 0}, false},
		{"Eight", twice[twice[twice[reversed]]]{four, four}, []uint32{1, 2, 1, 2, 1, 2, 1, 2, 1, 2, 1, 2, 1, 2, 1, 2}, false},
	} {
		v, err := view(c.value, variable(t, decls, c.typ))
		ok(t, err)
		words := make([]uint32, v.Size/4)
		v.Pack(memory.Bytes(words))
		if diff := cmp.Diff(c.want, words); diff != "" {
			t.Errorf("%s (-want +got):\n%s", c.typ, diff)
		}
		if direct := v.Direct() != nil; direct != c.direct {
			t.Errorf("%s: direct is %v, want %v", c.typ, direct, c.direct)
		}

		v.Unpack(make([]byte, v.Size))
		if v.Pack(memory.Bytes(words)); slices.Max(words) != 0 {
			t.Errorf("%s: unpacking zeros left %v", c.typ, words)
		}
	}
}

func TestOverlap(t *testing.T) {
	b := make([]byte, 4)
	if !memory.Overlap(b[:3], b[2:]) || memory.Overlap(b[:2], b[2:]) || memory.Overlap(b, b[1:1]) {
		t.Error("want an overlap only where a byte is shared")
	}
}
