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

// `sokol check --set T0=0.3` tries another value of a named number; `sokol tune` finds one.
const (
	T0      = 1.0   // the first temperature, per letter of the text: multiply it by the sum of the counts
	T1      = 0.001 // the last
	SECONDS = 4.0   // of the 6 allowed. The judge's clock is processor time, whatever its load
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

type key struct{ row, hand, finger, price int }

// arrange returns, for each key, the number of its letter, from 0.
func arrange(keys []key, counts []int, pairs [][]int) []int {
	on := make([]int, len(keys))
	for p := range on {
		on[p] = p // Valid, but earns nothing. Your search goes here.
	}
	return on
}

func main() {
	in := bufio.NewReader(os.Stdin)
	var k int
	fmt.Fscan(in, &k)
	keys, letters := make([]key, k), make([]string, k)
	for p := range keys {
		fmt.Fscan(in, &keys[p].row, &keys[p].hand, &keys[p].finger, &keys[p].price)
	}
	for a := range letters {
		fmt.Fscan(in, &letters[a])
	}
	rows := make([][]int, 1+k) // the counts, then the pairs
	for i := range rows {
		rows[i] = make([]int, k)
		for j := range rows[i] {
			fmt.Fscan(in, &rows[i][j])
		}
	}
	for _, a := range arrange(keys, rows[0], rows[1:]) {
		fmt.Println(letters[a])
	}
}
