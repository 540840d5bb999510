package parallel

import (
	"cmp"
	"slices"
	"testing"
)

// sortInGo returns keys in stable order, and where each came from.
func sortInGo[K any](keys []K, compare func(a, b K) int) (sorted []K, origins []uint32) {
	origins = indexes(len(keys))
	slices.SortStableFunc(origins, func(i, j uint32) int { return compare(keys[i], keys[j]) })
	for _, i := range origins {
		sorted = append(sorted, keys[i])
	}
	return sorted, origins
}

func checkPairs[K Number](r rig, data []K, compare func(a, b K) int) {
	r.Helper()
	keys, values := upload(r, data), upload(r, indexes(len(data)))
	r.check(SortPairs(keys, values))
	sorted, origins := sortInGo(data, compare)
	expect(r, "values", values, origins)
	expect(r, "keys", keys, sorted)
}

func TestSort(t *testing.T) {
	everywhere(t, func(r rig) {
		size := r.tuning.sort.size()
		for _, data := range [][]int32{
			nil, {7}, {1, -1},
			generate(size, func() int32 { return -1 }),
			generate(size+1, func() int32 { return int32(r.skewed()) }),
			generate(4*size-1, func() int32 { return int32(r.Uint32()) }),
		} {
			keys := upload(r, data)
			r.check(Sort(keys))
			expect(r, "keys", keys, slices.Sorted(slices.Values(data)))
		}
	})
}

func TestSortPairsIsStable(t *testing.T) {
	everywhere(t, func(r rig) {
		checkPairs(r, generate(3*r.tuning.sort.size()+21, func() float32 { return float32(r.anyFloat()) }), cmp.Compare)
	})
}

func TestSortPairsMovesStructs(t *testing.T) {
	type row struct {
		Key   uint32
		Score float32
		Tag   [4]byte
	}
	onAwkwardDevices(t, func(r rig) {
		data := generate(r.tuning.sort.size()+300, r.skewed)
		rows := make([]row, len(data))
		for i, key := range data {
			rows[i] = row{key, float32(i), [4]byte{1, 2, 3, byte(i)}}
		}
		values := upload(r, rows)
		r.check(SortPairs(upload(r, data), values))
		slices.SortStableFunc(rows, func(a, b row) int { return cmp.Compare(a.Key, b.Key) })
		expect(r, "rows", values, rows)
	})
}
