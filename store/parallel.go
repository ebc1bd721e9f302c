package store

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// inParallel calls do for 0 to n-1, on every core when there is enough to share.
func inParallel(n int, do func(i int)) {
	inBatches(n, func(first, end int) {
		for i := first; i < end; i++ {
			do(i)
		}
	})
}

// inBatches is inParallel for work that takes a range at a time.
func inBatches(n int, do func(first, end int)) {
	const batch = 64
	var taken atomic.Int64
	work := func() {
		for {
			first := int(taken.Add(batch)) - batch
			if first >= n {
				return
			}
			do(first, min(first+batch, n))
		}
	}
	workers := min(runtime.GOMAXPROCS(0), n/(2*batch))
	var others sync.WaitGroup
	for range workers - 1 {
		others.Go(work)
	}
	work()
	others.Wait()
}
