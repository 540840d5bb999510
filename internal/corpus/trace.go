package corpus

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"testing"
)

// A Trace is the calls that one case of WebGPU's conformance suite made, with the
// verdict of Dawn on each.
type Trace struct {
	ID      string `json:"case"`
	Differs string // a way in which glint departs from WebGPU on purpose, if the case meets one

	// Lines has a JSON object for each call. Most traces are left out of a sample, so
	// they are decoded only by Calls.
	Lines []byte `json:"-"`
}

// Traces lists the families of api/.
func Traces(t testing.TB) []Family[Trace] {
	t.Helper()
	return familiesOf(t, ReadTraces, "api/*.jsonl.gz")
}

// ReadTraces reads JSON lines, in which a line that names a case starts each trace.
func ReadTraces(r io.Reader) ([]Trace, error) {
	text, err := io.ReadAll(r)
	if err != nil {
		return nil, err
	}
	var traces []Trace
	start, end := 0, 0 // of the last trace's calls in text
	for line := range bytes.Lines(text) {
		end += len(line)
		switch {
		case bytes.HasPrefix(line, []byte(`{"case":`)):
			var trace Trace
			if err := json.Unmarshal(line, &trace); err != nil {
				return nil, fmt.Errorf("trace %d: %w", len(traces)+1, err)
			}
			traces = append(traces, trace)
			start = end
		case len(traces) == 0:
			return nil, errors.New("the first line does not name a case")
		default:
			traces[len(traces)-1].Lines = text[start:end]
		}
	}
	return traces, nil
}

// Calls decodes the trace.
func (t Trace) Calls() ([]Call, error) { return readJSON[Call](bytes.NewReader(t.Lines)) }

// A Call is one call of a method of WebGPU. Objects are numbered from 1 in each trace.
type Call struct {
	Op     string            // the method
	On     int               // the receiver, or 0 for requestDevice
	ID     int               // the object that the call makes
	Args   []json.RawMessage // objects are their numbers, and bytes are base64
	Error  bool              // the call is refused; what it makes is an invalid object
	Checks []MappedRange     // of mapAsync
}

// A MappedRange is a part of a mapping, as Dawn had it.
type MappedRange struct {
	Offset    int
	Data      []byte
	Type      string  // of the elements, such as "u16"; with none, the bytes must be exact
	Tolerance float64 // by how much an element may be off
}

// elementTypes gives the size of each Type of a MappedRange, and reads an element.
var elementTypes = map[string]struct {
	size int
	read func([]byte) float64
}{
	"":    {1, func(b []byte) float64 { return float64(b[0]) }},
	"u8":  {1, func(b []byte) float64 { return float64(b[0]) }},
	"i8":  {1, func(b []byte) float64 { return float64(int8(b[0])) }},
	"u16": {2, func(b []byte) float64 { return float64(binary.LittleEndian.Uint16(b)) }},
	"i16": {2, func(b []byte) float64 { return float64(int16(binary.LittleEndian.Uint16(b))) }},
	"u32": {4, func(b []byte) float64 { return float64(binary.LittleEndian.Uint32(b)) }},
	"i32": {4, func(b []byte) float64 { return float64(int32(binary.LittleEndian.Uint32(b))) }},
	"f32": {4, func(b []byte) float64 { return float64(math.Float32frombits(binary.LittleEndian.Uint32(b))) }},
}

// Verify reports the first element of a mapping that is not what the range holds.
func (r MappedRange) Verify(mapped []byte) error {
	if r.Offset+len(r.Data) > len(mapped) {
		return fmt.Errorf("got %d mapped bytes, want at least %d", len(mapped), r.Offset+len(r.Data))
	}
	data := mapped[r.Offset:][:len(r.Data)]
	if bytes.Equal(data, r.Data) {
		return nil
	}
	element, ok := elementTypes[r.Type]
	if !ok {
		return fmt.Errorf("unknown element type %q", r.Type)
	}
	for at := 0; at+element.size <= len(data); at += element.size {
		got, want := element.read(data[at:]), element.read(r.Data[at:])
		same := got == want || math.IsNaN(got) && math.IsNaN(want) // infinities and NaNs have no distance
		near := math.Abs(got-want) <= r.Tolerance
		if !same && !near {
			return fmt.Errorf("byte %d: got %g, want %g ± %g", r.Offset+at, got, want, r.Tolerance)
		}
	}
	return nil
}
