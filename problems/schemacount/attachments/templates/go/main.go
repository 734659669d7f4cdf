package main

import (
	"bufio"
	"fmt"
	"os"
)

type individual struct {
	bits    string
	fitness int64
}

func analyse(schema string, population []individual, pC, pM float64) (m, o, delta int, bound float64) {
	return 0, 0, 0, 0 // Your solution goes here.
}

func main() {
	in, out := bufio.NewReader(os.Stdin), bufio.NewWriter(os.Stdout)
	defer out.Flush()
	var n, l, q int
	var pC, pM float64
	fmt.Fscan(in, &n, &l, &q, &pC, &pM)
	population := make([]individual, n)
	for i := range population {
		fmt.Fscan(in, &population[i].bits, &population[i].fitness)
	}
	for ; q > 0; q-- {
		var schema string
		fmt.Fscan(in, &schema)
		m, o, delta, bound := analyse(schema, population, pC, pM)
		fmt.Fprintf(out, "%d %d %d %.9f\n", m, o, delta, bound)
	}
}
