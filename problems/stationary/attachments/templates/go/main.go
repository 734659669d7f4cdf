package main

import (
	"bufio"
	"fmt"
	"os"
)

// longRun returns the share of steps in each state, and the share of accepted steps.
// States count from 0.
func longRun(energy []int64, neighbours [][]int, t float64, start int, hastings bool) ([]float64, float64) {
	return make([]float64, len(energy)), 0 // Your solution goes here.
}

func main() {
	in, out := bufio.NewReader(os.Stdin), bufio.NewWriter(os.Stdout)
	defer out.Flush()
	var n, m, s int
	var t float64
	fmt.Fscan(in, &n, &m, &t, &s)
	energy := make([]int64, n)
	for x := range energy {
		fmt.Fscan(in, &energy[x])
	}
	neighbours := make([][]int, n)
	for ; m > 0; m-- {
		var u, v int
		fmt.Fscan(in, &u, &v)
		neighbours[u-1] = append(neighbours[u-1], v-1)
		neighbours[v-1] = append(neighbours[v-1], u-1)
	}
	plain, acceptedPlain := longRun(energy, neighbours, t, s-1, false)
	hastings, acceptedHastings := longRun(energy, neighbours, t, s-1, true)
	for x := range energy {
		fmt.Fprintf(out, "%.12f %.12f\n", plain[x], hastings[x])
	}
	fmt.Fprintf(out, "%.12f %.12f\n", acceptedPlain, acceptedHastings)
}
