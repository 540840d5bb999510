package golden

import (
	"fmt"
	"math/big"
	"strings"
	"testing"
)

// Integers is [Values] for integers of 64 bits, of which it compares every digit.
func Integers[T ~int64 | ~uint64 | ~int | ~uint](t testing.TB, name string, got []T, options ...Option) {
	t.Helper()
	c := newTally(t, options)
	if c == nil {
		return
	}
	path, content, ok := goldenFile(t, name+".txt", func() (text []byte, _ error) {
		for _, n := range got {
			text = fmt.Appendf(text, "%d\n", n)
		}
		return text, nil
	})
	if !ok {
		return
	}
	want := strings.Fields(strings.TrimPrefix(string(content), "\ufeff"))
	if len(want) != len(got) {
		t.Errorf("%s: got %d values, want %d", path, len(got), len(want))
	}
	got = got[:min(len(got), len(want))]
	for i, n := range got {
		wanted, ok := new(big.Int).SetString(want[i], 10)
		if !ok {
			t.Errorf("%s: value %d: %q is not an integer", path, i, want[i])
			return
		}
		if distance(n, wanted) > c.tolerance {
			c.add(func() string { return fmt.Sprintf("[%d]: got %d, want %s", i, n, want[i]) })
		}
	}
	if failure := c.failure(len(got), "values"); failure != "" {
		t.Errorf("%s: %s", path, failure)
	}
}

// distance subtracts before it rounds, since neighbors of 64 bits may be one float64.
func distance[T ~int64 | ~uint64 | ~int | ~uint](x T, y *big.Int) float64 {
	difference := new(big.Int).SetUint64(uint64(x))
	if x < 0 {
		difference.SetInt64(int64(x))
	}
	size, _ := difference.Abs(difference.Sub(difference, y)).Float64()
	return size
}
