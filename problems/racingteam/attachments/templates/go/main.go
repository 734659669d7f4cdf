package main

import (
	"bufio"
	"bytes"
	"fmt"
	"math/rand"
	"os"
)

// `sokol check --set CROSSOVER=0` tries another value of a named number; `sokol tune` finds one.
const (
	CROSSOVER = 0.9 // the chance that a child has two parents
	MUTATIONS = 2   // in a child
)

var in = bufio.NewReader(os.Stdin)

// Call trace after a round with its best time, and `sokol check --report` draws your search.
// An annealer can add its temperature and its share of uphill moves: T=0.01 accepted=0.2.
func trace(step int, cost float64) {
	fmt.Fprintf(os.Stderr, "trace step=%d cost=%v\n", step, cost)
}

// lapTimes spends one round. Rounds are what is short here, not the processor's time.
func lapTimes(lines [][]byte) []float64 {
	fmt.Printf("%s\n", bytes.Join(lines, []byte(" "))) // os.Stdout needs no flush
	times := make([]float64, len(lines))
	for i := range times {
		fmt.Fscan(in, &times[i])
	}
	return times
}

func search(G, rounds, cars int, rng *rand.Rand) {
	lapTimes([][]byte{bytes.Repeat([]byte{'k'}, G)}) // Valid, but earns nothing. Your search goes here.
}

func main() {
	var G, rounds, cars int
	var seed int64 // like SOKOL_SEED, it changes with `--seed`
	fmt.Fscan(in, &G, &rounds, &cars, &seed)
	search(G, rounds, cars, rand.New(rand.NewSource(seed)))
}
