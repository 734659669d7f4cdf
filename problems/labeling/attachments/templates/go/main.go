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

// `sokol check --set T0=10` tries another value of a named number; `sokol tune` finds one.
const (
	T0      = 20.0 // the first temperature
	T1      = 0.5  // the last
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

const (
	topRight = iota
	topLeft
	bottomRight
	bottomLeft
	hidden
)

type place struct{ x, y, w, h int }

// placeLabels returns a state for each place.
func placeLabels(places []place, W, H int) []int {
	states := make([]int, len(places))
	for i := range states {
		states[i] = hidden // Valid, but earns nothing. Your search goes here.
	}
	return states
}

func main() {
	in := bufio.NewReader(os.Stdin)
	var n, W, H int
	fmt.Fscan(in, &n, &W, &H)
	places := make([]place, n)
	for i := range places {
		p, name := &places[i], ""
		fmt.Fscan(in, &p.x, &p.y, &p.w, &p.h, &name)
	}
	for _, s := range placeLabels(places, W, H) {
		fmt.Println(s)
	}
}
