package few

import (
	"cmp"
	"slices"
	"testing"
)

func TestSortIsStable(t *testing.T) {
	words := []string{"ccc", "b", "aa", "a", "bb", "c"}
	Sort(words, func(a, b string) int { return cmp.Compare(len(a), len(b)) })
	if want := []string{"b", "a", "c", "aa", "bb", "ccc"}; !slices.Equal(words, want) {
		t.Errorf("got %q, want %q", words, want)
	}
}

func TestASortedSliceCostsNoAllocation(t *testing.T) {
	numbers := []int{1, 2, 2, 3}
	if got := testing.AllocsPerRun(10, func() { Sort(numbers, cmp.Compare) }); got != 0 {
		t.Errorf("got %g allocations, want none", got)
	}
}
