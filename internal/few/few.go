// Package few sorts slices that are short, or mostly in order already.
//
// Package slices adds a copy of its sort to a program for each type of element. Under
// js/wasm that is 20 kB of code each time, and glint sorts a dozen such types.
package few

import (
	"slices"
	"sort"
)

// Sort is [slices.SortStableFunc] in less code. It is slower, and allocates unless s is in order.
func Sort[T any](s []T, compare func(a, b T) int) {
	if !slices.IsSortedFunc(s, compare) {
		sort.SliceStable(s, func(i, j int) bool { return compare(s[i], s[j]) < 0 })
	}
}
