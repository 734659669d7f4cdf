// One SplitMix64 generator behind math/rand, math/rand/v2 and the order of maps. Hash keys are
// drawn from it before it is seeded, so they are the same in every run.

package runtime

import (
	atomic "internal/runtime/atomic"
	_ "unsafe" // for go:linkname
)

var seededState uint64

func init() {
	seed := gogetenv("SOKOL_SEED")
	if seed == "" {
		seededState = uint64(nanotime())
	}
	for _, digit := range seed {
		seededState = seededRand() + uint64(digit)
	}
}

//go:nosplit
//go:linkname seededRand
func seededRand() uint64 {
	const step = 0x9e3779b97f4a7c15
	var z uint64
	if gomaxprocs > 1 {
		z = atomic.Xadd64(&seededState, step-1<<64)
	} else {
		seededState += step
		z = seededState
	}
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}
