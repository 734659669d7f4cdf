package main

import (
	"bufio"
	"fmt"
	"math"
	"math/rand"
	"os"
	"strconv"
	"time"
)

// `sokol check --set T0=0.1` tries another value of a named number; `sokol tune` finds one.
const (
	T0      = 0.3  // the first temperature, as a share of the mean leg of a good tour
	T1      = 0.02 // the last
	SECONDS = 4.0  // of the 6 allowed. The judge's clock is processor time, whatever its load
)

var (
	start   = time.Now()
	seed, _ = strconv.ParseInt(os.Getenv("SOKOL_SEED"), 10, 64)
	rng     = rand.New(rand.NewSource(seed))
)

// temperature falls until the time is spent. Make a thousand or so steps between two calls.
// Count steps instead of seconds, and the same file will always get the same score.
func temperature() (T float64, timeLeft bool) {
	spent := time.Since(start).Seconds() / SECONDS
	return T0 * math.Pow(T1/T0, spent), spent < 1
}

// Call trace now and then, and `sokol check --report` draws your search. `accepted` is the share
// of uphill moves that were accepted since the last call.
func trace(step int, cost int, T, accepted float64) {
	fmt.Fprintf(os.Stderr, "trace step=%d cost=%v T=%.4g accepted=%.3f\n", step, cost, T, accepted)
}

type town struct{ x, y float64 }

func leg(a, b town) int { return int(math.Sqrt((a.x-b.x)*(a.x-b.x)+(a.y-b.y)*(a.y-b.y)) + 0.5) }

// plan returns the towns' numbers, from 0, in the order of the tour.
func plan(towns []town) []int {
	tour := make([]int, len(towns))
	for i := range tour {
		tour[i] = i // Valid, but earns nothing. Your search goes here.
	}
	return tour
}

func main() {
	in := bufio.NewReader(os.Stdin)
	var n int
	fmt.Fscan(in, &n)
	towns := make([]town, n)
	for i := range towns {
		var name string
		fmt.Fscan(in, &towns[i].x, &towns[i].y, &name)
	}
	for _, a := range plan(towns) {
		fmt.Println(a + 1)
	}
}
