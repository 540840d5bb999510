package corpus

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// A File is a shader of a real application.
type File struct {
	Name string `json:"file"` // its path below real/, with slashes
	WGSL string `json:"-"`
}

// A Shader is a File and its expected reflection. A nil field asserts nothing,
// while an empty one means that there are none.
type Shader struct {
	File
	Entries   []Entry   // in source order
	Bindings  []Binding // by group, then binding
	Structs   map[string]Struct
	Overrides []string // in source order
}

// An Entry is an entry point.
type Entry struct {
	Name      string
	Stage     string // "vertex", "fragment" or "compute"
	Workgroup *[3]uint32
	Bindings  [][2]uint32 // the group and binding of those that it uses, sorted
}

// A Binding is a declared resource.
type Binding struct {
	Name           string
	Group, Binding uint32
	Kind           string
	Size           uint64 // a buffer's minimum binding size, or 0
}

// A Struct is the layout of a structure that a buffer holds.
type Struct struct {
	Size, Align uint64
	Members     []Member
}

// A Member is the layout of a structure's member.
type Member struct {
	Name         string
	Offset, Size uint64
}

// UnmarshalJSON reads the form [name, offset, size].
func (m *Member) UnmarshalJSON(data []byte) error {
	return json.Unmarshal(data, &[]any{&m.Name, &m.Offset, &m.Size})
}

// Real reads the shaders of real/.
func Real(t testing.TB) []Shader {
	t.Helper()
	shaders := families[Shader](t, "real/reflection.jsonl.gz")[0].Cases(t)
	for i := range shaders {
		shaders[i].WGSL = readReal(t, shaders[i].Name)
	}
	return shaders
}

// Benchmark reads the shaders that real/benchmark.txt lists, smallest first.
func Benchmark(t testing.TB) []File {
	t.Helper()
	var files []File
	for name := range strings.FieldsSeq(readReal(t, "benchmark.txt")) {
		files = append(files, File{name, readReal(t, name)})
	}
	return files
}

func readReal(t testing.TB, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(Dir(t), "real", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}
