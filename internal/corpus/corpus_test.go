package corpus

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// install makes the given files the conformance data.
func install(t *testing.T, files map[string]string) {
	dir := t.TempDir()
	t.Setenv("GLINT_CONFORMANCE", dir)
	for name, text := range files {
		data := []byte(text)
		if filepath.Ext(name) == ".gz" {
			var packed bytes.Buffer
			w := gzip.NewWriter(&packed)
			if _, err := w.Write(data); err != nil || w.Close() != nil {
				t.Fatal("cannot compress", name)
			}
			data = packed.Bytes()
		}
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, data, 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestVerdicts(t *testing.T) {
	install(t, map[string]string{
		"validation/decl.jsonl.gz": `{"id":"a","wgsl":"x","expect":"error","line":2}` + "\n" +
			`{"id":"b","expect":"ok","pipeline":{"entry":"main","constants":{"n":1}}}`,
		"programs/tint.jsonl.gz": `{"id":"c","expect":"warning"}`,
		"matrix/tint.jsonl.gz":   `{"id":"d","expect":"ok"}`,
		"reports/verdicts.jsonl": ``,
	})
	got := map[string][]Verdict{}
	for _, family := range Verdicts(t) {
		got[family.Name] = family.Cases(t)
	}
	equal(t, got, map[string][]Verdict{
		"validation/decl": {
			{ID: "a", WGSL: "x", Expect: Error, Line: 2},
			{ID: "b", Expect: OK, Pipeline: &Pipeline{"main", map[string]float64{"n": 1}}},
		},
		"programs/tint":    {{ID: "c", Expect: Warning}},
		"matrix/tint":      {{ID: "d", Expect: OK}},
		"reports/verdicts": nil,
	})
	equal(t, Programs(t), got["programs/tint"])
}

func TestReal(t *testing.T) {
	install(t, map[string]string{
		"real/reflection.jsonl.gz": `{"file":"app/a.wgsl","overrides":[],"structs":{"S":{"size":8,"align":4,"members":[["x",4,4]]}}}`,
		"real/benchmark.txt":       "app/a.wgsl\n",
		"real/app/a.wgsl":          "text",
	})
	file := File{"app/a.wgsl", "text"}
	equal(t, Real(t), []Shader{{File: file, Overrides: []string{}, Structs: map[string]Struct{"S": {8, 4, []Member{{"x", 4, 4}}}}}})
	equal(t, Benchmark(t), []File{file})
}

func TestRuns(t *testing.T) {
	install(t, map[string]string{
		"execution/unary.jsonl.gz": `{"buffers":[{"group":1,"binding":2,"size":4,"data":"AQI="}]}`,
		"reports/runs.jsonl":       ``,
	})
	buffer := Runs(t)[0].Cases(t)[0].Buffers[0]
	equal(t, buffer.Slot, Slot{1, 2})
	equal(t, buffer.Bytes(), []byte{1, 2, 0, 0})
}

func TestCheck(t *testing.T) {
	content := []byte{0x00, 0x3c, 0x00, 0x7e, 0x00, 0x00, 0x80, 0xff}
	for text, pass := range map[string]bool{
		`{"offset":1,"bytes":"PAA="}`:                         true,
		`{"offset":2,"bytes":"PAA="}`:                         false,
		`{"type":"f16","values":[[0,3,4,1,1]]}`:               true,
		`{"type":"f16","values":[[2,null,null]]}`:             false, // NaN
		`{"type":"f32","values":[[4,null,-1e39]]}`:            true,
		`{"type":"i32","values":[[4,-8388608,-8388608]]}`:     true,
		`{"type":"u32","values":[[4,null,0]]}`:                false,
		`{"type":"u32","values":[[4,4286578688,4286578688]]}`: true,
		`{"type":"f64","values":[[0,null,null]]}`:             false,
	} {
		var check Check
		if err := json.Unmarshal([]byte(text), &check); err != nil {
			t.Fatal(err)
		}
		if err := check.Verify(content); (err == nil) != pass {
			t.Errorf("%s: got %v, want pass = %v", text, err, pass)
		}
	}
}

func TestReadTraces(t *testing.T) {
	traces, err := ReadTraces(strings.NewReader(`{"case":"a","differs":"why"}
{"op":"requestDevice","id":1}
{"op":"destroy","on":1,"error":true}
{"case":"b"}
`))
	if err != nil || len(traces) != 2 || traces[0].Differs != "why" || traces[1].ID != "b" || len(traces[1].Lines) != 0 {
		t.Fatalf("got %q and %v, want the traces a and b", traces, err)
	}
	calls, err := traces[0].Calls()
	if err != nil || len(calls) != 2 || calls[0].ID != 1 || !calls[1].Error {
		t.Errorf("got %+v and %v, want two calls, of which the second fails", calls, err)
	}
	if _, err := ReadTraces(strings.NewReader(`{"op":"destroy"}`)); err == nil {
		t.Error("a call before any case is accepted")
	}
}

func TestMappedRangeVerify(t *testing.T) {
	for _, c := range []struct {
		want   MappedRange
		mapped []byte
		passes bool
	}{
		{MappedRange{Offset: 1, Data: []byte{7}}, []byte{0, 7}, true},
		{MappedRange{Offset: 1, Data: []byte{7}}, []byte{7, 8}, false},
		{MappedRange{Offset: 1, Data: []byte{7}}, []byte{7}, false},
		{MappedRange{Data: []byte{0, 0}, Type: "i16", Tolerance: 1}, []byte{0xff, 0xff}, true},
		{MappedRange{Data: []byte{0, 0}, Type: "u16", Tolerance: 1}, []byte{0xff, 0xff}, false},
		{MappedRange{Data: []byte{0, 0, 0xc0, 0x7f}, Type: "f32"}, []byte{1, 0, 0xc0, 0x7f}, true}, // two NaNs
		{MappedRange{Data: []byte{0, 0, 0, 0}, Type: "f32", Tolerance: 1}, []byte{1, 0, 0xc0, 0x7f}, false},
	} {
		if err := c.want.Verify(c.mapped); (err == nil) != c.passes {
			t.Errorf("%+v against %v: got %v, want passing to be %v", c.want, c.mapped, err, c.passes)
		}
	}
}
