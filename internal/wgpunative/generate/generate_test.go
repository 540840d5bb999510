package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/glint/glint/internal/testenv"
)

var jam = wanted{
	releases:          []string{"1", "2"},
	structs:           []string{"Jam", "Slice"},
	enums:             []string{"Fruit", "Taste"},
	namedEnums:        []string{"Spice"},
	renamed:           map[string]string{"glass": "jar"},
	changedSignatures: []string{"JarFill"},
}

func TestGenerate(t *testing.T) {
	testenv.Tool(t, "cc")
	files, err := generate("testdata", jam)
	if err != nil {
		t.Fatal(err)
	}
	for file, parts := range map[string][]string{
		"enums_gen.go": {
			"const ( FruitPear Fruit = 0x1 )",
			"func FruitPlum() Fruit { return [numReleases]Fruit{0x2, 0x3}[loaded] }",
			"type Taste uint64", "TasteBoth Taste = 0x5",
		},
		"names_gen.go": {`{"clove", [numReleases]Spice{0, 0x1}}, {"staranise", [numReleases]Spice{0x1, 0x2}},`},
		"structs_gen.go": {
			"type Jam struct { Jar Jar _ [4]byte Year uint16 Slices Array[LaidOut[Slice]] Taste Taste // only in 2 _ [24]byte }",
		},
		"layouts_gen.go": {
			"type slice1 struct { Fruit Fruit Grams uint64 }",
			"type slice2 struct { Peel uintptr Fruit Fruit Grams uint64 }",
			"case Release2: return convert(values, func(v *Slice) slice2 {",
		},
		"offsets_gen_test.go": {"[Jam](), 64, []uintptr{0, 12, 16, 32}}"},
	} {
		got := strings.Join(strings.Fields(string(files[file])), " ")
		for _, want := range parts {
			if !strings.Contains(got, want) {
				t.Errorf("%s lacks %q:\n%s", file, want, files[file])
			}
		}
	}
}

func TestUnknownChangeOfSignatureIsRefused(t *testing.T) {
	testenv.Tool(t, "cc")
	w := jam
	w.changedSignatures = nil
	if _, err := generate("testdata", w); err == nil || !strings.Contains(err.Error(), "JarFill") {
		t.Errorf("got %v, want an error that names JarFill", err)
	}
}

func TestMisreadLayoutIsRefused(t *testing.T) {
	testenv.Tool(t, "cc")
	for source, want := range map[string]string{
		"#pragma pack(1)\ntypedef struct WGPUA { int a; double b; } WGPUA;": "offsetof(WGPUA, b) == 8",
		"typedef struct WGPUA { int a[3]; } WGPUA;":                         "cannot lay out",
	} {
		path := filepath.Join(t.TempDir(), "wgpu.h")
		if err := os.WriteFile(path, []byte(source), 0o666); err != nil {
			t.Fatal(err)
		}
		if _, err := readHeader(path, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want an error that says %q", source, err, want)
		}
	}
}
