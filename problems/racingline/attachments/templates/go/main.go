package main

import (
	"bufio"
	"bytes"
	"fmt"
	"math"
	"math/rand"
	"os"
)

// `sokol check --set T0=0.03` tries another value of a named number; `sokol tune` finds one.
const (
	T0 = 0.1   // the first temperature, in seconds of lap time
	T1 = 0.001 // the last
)

var in = bufio.NewReader(os.Stdin)

// Cool by the laps spent. They are what is short here, not the processor's time.
func temperature(step, budget int) float64 {
	return T0 * math.Pow(T1/T0, float64(step)/float64(budget))
}

// Call trace now and then, and `sokol check --report` draws your search. `accepted` is the share
// of uphill moves that were accepted since the last call.
func trace(step int, cost, T, accepted float64) {
	fmt.Fprintf(os.Stderr, "trace step=%d cost=%v T=%.4g accepted=%.3f\n", step, cost, T, accepted)
}

// lapTime asks the judge. Printing to os.Stdout is unbuffered, so there is nothing to flush.
func lapTime(line []byte) (time float64) {
	fmt.Printf("%s\n", line)
	fmt.Fscan(in, &time)
	return time
}

func search(G, budget int, rng *rand.Rand) {
	lapTime(bytes.Repeat([]byte{'k'}, G)) // Valid, but earns nothing. Your search goes here.
}

func main() {
	var G, budget int
	var seed int64 // like SOKOL_SEED, it changes with `--seed`
	fmt.Fscan(in, &G, &budget, &seed)
	search(G, budget, rand.New(rand.NewSource(seed)))
}
