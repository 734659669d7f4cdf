// Both walks are reversible, so detailed balance gives their shares outright.
//
// float64(a*b) rounds the product before it is added, as Python does. Without it Go may
// fuse the two operations, and the last digits would depend on the processor.
package main

import (
	"bufio"
	"fmt"
	"math"
	"os"
	"strconv"
)

var input = bufio.NewScanner(os.Stdin)

func number() float64 {
	input.Scan()
	value, _ := strconv.ParseFloat(input.Text(), 64)
	return value
}

// decay is e^−z for z ≥ 0. math.Exp would be accepted, but its last bit varies between languages.
func decay(z float64) float64 {
	if z > 700 {
		return 0
	}
	halvings := int(z / math.Ln2)
	rest := z - float64(float64(halvings)*math.Ln2)
	series := 1.0
	for k := 18.0; k > 0; k-- {
		series = 1 - series*rest/k
	}
	return math.Ldexp(series, -halvings)
}

func main() {
	input.Split(bufio.ScanWords)
	n, m, t, s := int(number()), int(number()), number(), int(number())-1
	energy := make([]float64, n)
	for x := range energy {
		energy[x] = number()
	}
	neighbours := make([][]int, n)
	for ; m > 0; m-- {
		u, v := int(number())-1, int(number())-1
		neighbours[u] = append(neighbours[u], v)
		neighbours[v] = append(neighbours[v], u)
	}
	// Counting a lone state's degree as 1 gives it the whole share, with no special case.
	degree := make([]float64, n)
	for x := range degree {
		degree[x] = math.Max(float64(len(neighbours[x])), 1)
	}

	// Breadth-first search: the list is its own queue.
	component, seen := []int{s}, make([]bool, n)
	seen[s] = true
	for i := 0; i < len(component); i++ {
		for _, y := range neighbours[component[i]] {
			if !seen[y] {
				seen[y] = true
				component = append(component, y)
			}
		}
	}

	// Measured from the component's lowest energy, the greatest weight is exactly 1.
	lowest := energy[s]
	for _, x := range component {
		lowest = math.Min(lowest, energy[x])
	}
	w := make([]float64, n)
	for _, x := range component {
		w[x] = decay((energy[x] - lowest) / t)
	}

	var zPlain, zHastings, flowPlain, flowHastings float64
	for _, x := range component {
		zPlain += float64(degree[x] * w[x])
		zHastings += w[x]
		for _, y := range neighbours[x] {
			flowPlain += math.Min(w[x], w[y])
			flowHastings += math.Min(w[x]/degree[x], w[y]/degree[y])
		}
	}

	out := bufio.NewWriter(os.Stdout)
	defer out.Flush()
	for x := range w {
		fmt.Fprintf(out, "%.12f %.12f\n", degree[x]*w[x]/zPlain, w[x]/zHastings)
	}
	fmt.Fprintf(out, "%.12f %.12f\n", flowPlain/zPlain, flowHastings/zHastings)
}
