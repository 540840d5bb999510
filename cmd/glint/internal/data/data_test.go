package data

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"fmt"
	"image"
	"image/png"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/glint/glint/reflect"
	"github.com/glint/glint/shader"
)

// typeOf returns the type that a buffer of this WGSL type has.
func typeOf(t *testing.T, wgsl string) *reflect.Type {
	t.Helper()
	m, err := shader.Compile("types.wgsl", `enable f16, glint_i64, glint_f64;
		struct Point { x: f32, y: i32 }
		struct Bird { at: vec3f, größe: u32 }
		struct Flock { count: u32, birds: array<Bird> }
		struct Wrapped { values: array<f32> }
		@group(0) @binding(0) var<storage> v: `+wgsl+";")
	if err != nil {
		t.Fatal(err)
	}
	return reflect.Of(m).Bindings[0].Type
}

// A reading gives a file to Read, and wants its value as JSON, or a part of the error.
type reading struct{ wgsl, source, content, want string }

func checkReadings(t *testing.T, readings []reading) {
	t.Helper()
	t.Chdir(t.TempDir())
	for _, r := range readings {
		path, _, _ := strings.Cut(r.source, ":")
		if err := os.WriteFile(path, []byte(r.content), 0o644); err != nil {
			t.Fatal(err)
		}
		typ := typeOf(t, r.wgsl)
		memory, err := Read(typ, "v", r.source)
		wantsValue := strings.ContainsAny(r.want[:1], "[{")
		if err != nil && (wantsValue || !strings.Contains(err.Error(), r.want)) {
			t.Errorf("%s from %s, %q: got %v, want %s", r.wgsl, r.source, r.content, err, r.want)
		}
		if err == nil && string(AppendJSON(nil, typ, memory)) != r.want {
			t.Errorf("%s from %s, %q: got %s, want %s", r.wgsl, r.source, r.content, AppendJSON(nil, typ, memory), r.want)
		}
	}
}

func TestJSON(t *testing.T) {
	checkReadings(t, []reading{
		{"Point", "a.json", `{"y": -2, "x": 1}`, `{"x": 1, "y": -2}`},
		{"Point", "a.json", `{"x": 1, "y": 2, "x": 3}`, "v.x is given twice"},
		{"Point", "a.json", `{"x": null, "y": 2}`, "cannot hold null"},
		{"Point", "a.json", `{"x": [1], "y": 2}`, "cannot hold an array"},
		{"vec2f", "a.json", `[1, 2, [3, {}], 4]`, "want 2 elements, not 4"},
		{"mat2x3f", "a.json", `[1, 2, 3, 4, 5, 6]`, "[[1, 2, 3], [4, 5, 6]]"},
		{"mat2x3f", "a.json", `[1, 2, 3, 4, 5, 6, 7]`, "6 numbers, not 7"},
	})
}

func TestWideNumbersKeepEveryDigit(t *testing.T) {
	checkReadings(t, []reading{
		{"array<i64>", "a.json", "[9007199254740993, -9223372036854775808, 1e3]", "[9007199254740993, -9223372036854775808, 1000]"},
		{"array<u64>", "a.csv", "18446744073709551615\n2\n", "[18446744073709551615, 2]"},
		{"array<f64>", "a.json", `[0.1, 1e300, "NaN"]`, `[0.1, 1e+300, "NaN"]`},
		{"array<i64>", "a.npy", npy[int64]("'>i8'", "False", "(2,)", binary.BigEndian, 1<<53+1, -1), "[9007199254740993, -1]"},
		{"array<u64>", "a.npy", npy[int8]("'|i1'", "False", "(1,)", binary.BigEndian, -1), "cannot hold -1"},
		{"array<i64>", "a.json", "[9223372036854775808]", "cannot hold 9223372036854775808"},
		{"array<i64>", "a.json", "[9007199254740993.0]", "cannot hold 9007199254740993.0"},
		{"array<u64>", "a.json", "[-1]", "cannot hold -1"},
	})
}

// npy returns a file of version 1 whose items are these values.
func npy[T any](descr, order, shape string, byteOrder binary.ByteOrder, values ...T) string {
	header := fmt.Sprintf("{'descr': %s, 'fortran_order': %s, 'shape': %s, }\n", descr, order, shape)
	file := binary.LittleEndian.AppendUint16([]byte(npyMagic+"\x01\x00"), uint16(len(header)))
	file, _ = binary.Append(append(file, header...), byteOrder, values)
	return string(file)
}

func TestNPY(t *testing.T) {
	little, big := binary.LittleEndian, binary.BigEndian
	six := func(order, shape string) string { return npy[float64]("'<f8'", order, shape, little, 1, 2, 3, 4, 5, 6) }
	type padded struct {
		Y int8
		_ [3]byte
		X float32
	}
	checkReadings(t, []reading{
		{"array<f32>", "a.npy", six("False", "(2, 3)"), "[1, 2, 3, 4, 5, 6]"},
		{"array<f32>", "unnamed", six("True", "(2, 3)"), "[1, 3, 5, 2, 4, 6]"},
		{"array<vec3u>", "a.npy", six("False", "(2, 3)"), "[[1, 2, 3], [4, 5, 6]]"},
		{"array<vec3h>", "a.npy", six("False", "(6,)"), "[[1, 2, 3], [4, 5, 6]]"},
		{"array<vec2i>", "a.npy", six("False", "(1, 3, 2)"), "[[1, 2], [3, 4], [5, 6]]"},
		{"mat2x3f", "a.npy", six("False", "(2, 3)"), "[[1, 2, 3], [4, 5, 6]]"},
		{"Wrapped", "a.npy", six("False", "(6,)"), `{"values": [1, 2, 3, 4, 5, 6]}`},
		{"array<i32>", "a.npy", npy[int16]("'>i2'", "False", "(2,)", big, -2, 300), "[-2, 300]"},
		{"array<u32>", "a.npy", npy("'|b1'", "False", "(2,)", little, true, false), "[1, 0]"},
		{"array<f32>", "a.npy", npy[uint16]("'<f2'", "False", "()", little, 0x3e00), "[1.5]"},
		{"array<Point>", "a.npy", npy("[('y', '|i1'), ('', '|V3'), ('x', '<f4')]", "False", "(1,)", little, padded{Y: -1, X: 2}), `[{"x": 2, "y": -1}]`},

		{"array<vec3f>", "a.npy", six("False", "(3, 2)"), "want the shape (n, 3), not (3, 2)"},
		{"array<vec4f>", "a.npy", six("False", "(6,)"), "want the shape (n, 4), not (6,)"},
		{"array<f32, 4>", "a.npy", six("False", "(6,)"), "want the shape (4,)"},
		{"array<Point>", "a.npy", six("False", "(3, 2)"), "structured array with the fields x, y"},
		{"array<f32>", "a.npy", six("False", "(7,)"), "promises 56 bytes of items, but 48 follow"},
		{"array<f32>", "a.npy", npy[byte]("'<f4'", "False", "(0, 3)", little), "at least one element"},
		{"array<u32>", "a.npy", npy[int64]("'<i8'", "False", "(1, 2)", little, 1, -1), "v[0][1] is u32, which cannot hold -1"},
		{"array<i32>", "a.npy", npy("'<f8'", "False", "(1,)", little, 0.5), "cannot hold 0.5"},
		{"array<f32>", "a.npy", npy("'<f8'", "False", "(1,)", little, 1e39), "cannot hold 1e+39"},
		{"array<f32>", "a.npy", npy[float32]("'<c8'", "False", "(1,)", little, 1, 2), `NumPy type "<c8"`},
		{"array<f32>", "a.npy", "[1]", "not a NumPy array"},
	})
}

func TestNPYRoundTripsAndSurvivesDamage(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for wgsl, text := range map[string]string{
		"u32":            "7",
		"array<vec3h>":   "[[1, 2, 3], [4, 5, 0.5]]",
		"array<mat2x3f>": "[[[1, 2, 3], [4, 5, 6]]]",
		"Wrapped":        `{"values": [1, 2]}`,
		"Flock":          `{"count": 2, "birds": [{"at": [1, 2, 3], "größe": 4}, {"at": [5, 6, 7], "größe": 8}]}`,
	} {
		typ := typeOf(t, wgsl)
		memory, err := fromJSON(typ, "v", []byte(text))
		if err != nil {
			t.Fatal(err)
		}
		file := toNPY(typ, memory)
		if again, err := fromNPY(typ, "v", file); err != nil || !bytes.Equal(again, memory) {
			t.Errorf("%s: got %v, %v from %q; want %v", wgsl, again, err, file, memory)
		}
		for n := range file {
			if _, err := fromNPY(typ, "v", file[:n]); err == nil {
				t.Errorf("%s: the first %d bytes of %q were read", wgsl, n, file)
			}
			damaged := bytes.Clone(file)
			damaged[n] = "0189,()[]' "[random.IntN(11)]
			if got, err := fromNPY(typ, "v", damaged); err == nil && len(got) != len(memory) {
				t.Errorf("%s: got %d bytes from %q, want %d or an error", wgsl, len(got), damaged, len(memory))
			}
		}
	}
}

func TestTable(t *testing.T) {
	const survey = "name,x,y\n\"Smith, A\",1.5,2\nLee,-3e2,4\n"
	checkReadings(t, []reading{
		{"array<f32>", "a.csv:x", survey, "[1.5, -300]"},
		{"array<i32, 2>", "a.csv:3", survey, "[2, 4]"},
		{"array<vec2f>", "a.CSV:y,x", survey, "[[2, 1.5], [4, -300]]"},
		{"array<Point>", "a.csv", survey, `[{"x": 1.5, "y": 2}, {"x": -300, "y": 4}]`},
		{"Wrapped", "a.csv", "1\n2", `{"values": [1, 2]}`},
		{"array<f32>", "a.csv", "\uFEFFx\r\n 1 \r2\r\n\r\n", "[1, 2]"},
		{"array<f32>", "a.csv:x", "Survey, 2nd try\n\nx,y\n1,2\n,\n", "[1]"},
		{"array<f32>", "a.csv:y", "x;y\n1;2,5\n3;4.5\n", "[2.5, 4.5]"},
		{"array<f32>", "a.tsv:y", "\xff\xfex\x00\t\x00y\x00\n\x00\t\x002\x00", "[2]"},

		{"array<f32>", "a.csv", survey, "it has 3 columns, and f32 takes one column"},
		{"array<f32>", "a.csv:z", survey, `no column "z"`},
		{"array<f32>", "a.csv:0", survey, "count from 1 to 3"},
		{"array<f32>", "a.csv:name", survey, `line 2, column name: "Smith, A" is not a plain number`},
		{"array<u32>", "a.csv:x", survey, "u32 cannot hold 1.5"},
		{"array<vec3f>", "a.csv:x,y", survey, "takes 3 columns, not 2"},
		{"array<f32, 3>", "a.csv:x", survey, "needs 3 rows, not 2"},
		{"array<Bird>", "a.csv", survey, "name them in its order"},
		{"Point", "a.csv", survey, "a table gives an array"},
		{"array<f32>", "a.csv:x", survey + "Total,0,6\n", `line 4 is labelled "Total"`},
		{"array<f32>", "a.csv:x", "x,x\n1,2\n", "two columns are named"},
		{"array<f32>", "a.csv:x", "x,y\n,2\n", "the cell is empty"},
		{"array<f32>", "a.csv:x", "x\n1,5\n", "line 2 has 2 columns, but line 1 has one"},
		{"array<f32>", "a.csv:x", "x;y\n1.234;2\n", "a fraction or thousands"},
		{"array<f32>", "a.csv", "$1\n2\n", "not a plain number"},
		{"array<f32>", "a.csv", "about 1\n2\n", "not a plain number"},
		{"array<f32>", "a.csv", "x\n1\n\n2\n", "line 3 is blank"},
		{"array<f32>", "a.csv", "x\n", "no row of numbers"},
	})
}

func TestKnownFormatIsNotRawMemory(t *testing.T) {
	var picture, archive bytes.Buffer
	w := gzip.NewWriter(&archive)
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 1, 1))); err != nil || w.Close() != nil {
		t.Fatal("cannot make the files", err)
	}
	checkReadings(t, []reading{
		{"array<f32>", "a.bin", npy[float32]("'<f4'", "False", "(1,)", binary.LittleEndian, 1), "it is a NumPy array"},
		{"array<u32>", "a.bin", picture.String(), "a PNG picture"},
		{"array<u32>", "a.png", picture.String(), "a PNG picture; a buffer takes"},
		{"array<u32>", "a.bin", archive.String(), "a gzip archive"},
		{"array<u32>", "a.bin", "\x04\x00\x00\x00\x00\x00\x00\x00{}  ", "safetensors"},
		{"array<u32>", "a.bin", "[1, 2] \n", "it is JSON"},
		{"array<f32>", "a.bin", "1.5\n2.5\n", "it is text"},
		{"array<u32>", "a.bin", "abc\nabc\n", "[174285409, 174285409]"},
		{"array<u32>", "a.bin", "\x1f\x8b\x08\x00", "[559903]"},
		{"array<u32>", "a.raw", "GGUF", "[1179993927]"},
	})
}
