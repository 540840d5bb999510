package golden

import (
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/x448/float16"

	"github.com/glint/glint/internal/ir/eval/scalar"
)

// Number is the types that [Values] compares. A [float16.Float16] counts as the
// number that it stands for.
type Number interface {
	~int8 | ~int16 | ~int32 | ~uint8 | ~uint16 | ~uint32 | ~float32 | ~float64
}

// Values compares got with testdata/NAME.txt, which has one number on each line. Any
// NaN equals any other, and 0 equals -0. A NaN where the golden has a number fails,
// whatever the options. A failure lists the first numbers that differ.
// For integers of 64 bits, use [Integers].
func Values[T Number](t testing.TB, name string, got []T, options ...Option) {
	t.Helper()
	c := newTally(t, options)
	if c == nil {
		return
	}
	format := formatOf(reflect.TypeFor[T]())
	have := make([]float64, len(got))
	for i, v := range got {
		have[i] = float64(v)
		if format == 16 {
			have[i] = float64(float16.Float16(v).Float32())
		}
	}
	path, content, ok := goldenFile(t, name+".txt", func() (text []byte, _ error) {
		for _, x := range have {
			text = append(append(text, format.text(x)...), '\n')
		}
		return text, nil
	})
	if !ok {
		return
	}
	want := strings.Fields(strings.TrimPrefix(string(content), "\ufeff"))
	if len(want) != len(have) {
		t.Errorf("%s: got %d values, want %d", path, len(have), len(want))
	}
	have = have[:min(len(have), len(want))]
	for i, x := range have {
		y, err := format.parse(want[i])
		if err != nil {
			t.Errorf("%s: value %d: %v", path, i, err)
			return
		}
		if math.IsNaN(x) && !math.IsNaN(y) && c.outliers > 0 {
			t.Errorf("%s: [%d]: got NaN, want %s; a NaN is never an outlier", path, i, want[i])
			return
		}
		if !format.near(x, y, c.limits) {
			c.add(func() string { return fmt.Sprintf("[%d]: got %s, want %s", i, format.text(x), want[i]) })
		}
	}
	if failure := c.failure(len(have), "values"); failure != "" {
		t.Errorf("%s: %s", path, failure)
	}
}

// A numberFormat is the width of a floating point type, or 0 for an integer. A float64
// holds every Number exactly.
type numberFormat int

func formatOf(t reflect.Type) numberFormat {
	if t == reflect.TypeFor[float16.Float16]() || t.Kind() == reflect.Float32 || t.Kind() == reflect.Float64 {
		return numberFormat(t.Bits())
	}
	return 0
}

func (f numberFormat) text(x float64) string {
	if f == 0 {
		return strconv.FormatInt(int64(x), 10)
	}
	return strconv.FormatFloat(x, 'g', -1, max(int(f), 32))
}

func (f numberFormat) parse(text string) (float64, error) {
	switch f {
	case 16:
		x, err := strconv.ParseFloat(text, 64)
		return float64(scalar.F16Value(scalar.F16Bits(x))), err
	case 32:
		return strconv.ParseFloat(text, 32)
	default:
		return strconv.ParseFloat(text, 64)
	}
}

func (f numberFormat) near(x, y float64, l limits) bool {
	switch {
	case math.IsNaN(x) || math.IsNaN(y):
		return math.IsNaN(x) && math.IsNaN(y)
	case x == y || math.Abs(x-y) <= l.tolerance:
		return true
	case f == 0 || math.IsInf(x, 0) || math.IsInf(y, 0):
		return false
	case math.Signbit(x) != math.Signbit(y):
		return f.steps(x)+f.steps(y) <= l.ulp
	default:
		return max(f.steps(x), f.steps(y))-min(f.steps(x), f.steps(y)) <= l.ulp
	}
}

// steps returns how many values of the format x is away from zero.
func (f numberFormat) steps(x float64) uint64 {
	x = math.Abs(x)
	switch f {
	case 16:
		return uint64(scalar.F16Bits(x))
	case 32:
		return uint64(math.Float32bits(float32(x)))
	default:
		return math.Float64bits(x)
	}
}
