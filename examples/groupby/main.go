// Groupby finds the busiest shops in ten million rows of sales. In SQL:
//
//	SELECT shop FROM sales GROUP BY shop HAVING SUM(cents) > 6000000 ORDER BY shop
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"

	"github.com/glint/glint/parallel"
	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
)

func main() {
	rows := flag.Int("rows", 10_000_000, "the number of sales")
	flag.Parse()
	dev := must(runtime.Open(runtime.Options{}))
	defer dev.Close()
	shops, cents := sales(max(*rows, 0))
	busy := busyShops(context.Background(), must(pipeline.NewBuffer(dev, shops)), must(pipeline.NewBuffer(dev, cents)))
	fmt.Printf("%d shops took more than 60,000; the first are %v\n", len(busy), busy[:min(len(busy), 5)])
}

// busyShops returns, in order, the shops whose sales total more than 60,000.
func busyShops(ctx context.Context, shops, cents *pipeline.Buffer[uint32]) []uint32 {
	dev := shops.Device()
	column := func(n int) *pipeline.Buffer[uint32] { return must(pipeline.NewEmptyBuffer[uint32](dev, n)) }
	groups, totals, count := column(shopCount), column(shopCount), column(1)
	check(parallel.SortPairs(shops, cents))
	check(parallel.PlanReduceByKey(groups, totals, count, shops, cents, parallel.Add).Submit())

	// The totals past the last group are still zero, so the filter need not wait for the count.
	check(parallel.PlanSelect(groups, count, groups, totals, "fn keep(total: T) -> bool { return total > 6000000; }").Submit())
	kept := must(count.Read(ctx))[0]
	return must(groups.Slice(0, int(kept)).Read(ctx))
}

const shopCount = 50_000

// sales returns the same two columns on each call. Shops with low numbers sell far more.
func sales(rows int) (shops, cents []uint32) {
	r := rand.New(rand.NewPCG(1, 2))
	for range rows {
		shops = append(shops, r.Uint32N(1+r.Uint32N(shopCount)>>r.IntN(16)))
		cents = append(cents, r.Uint32N(3000))
	}
	return shops, cents
}

func must[T any](v T, err error) T {
	check(err)
	return v
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
