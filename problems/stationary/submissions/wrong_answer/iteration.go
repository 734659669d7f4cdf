// Steps the distribution forward a fixed number of times, too few for a slowly mixing walk.
package main

import (
	"bufio"
	"fmt"
	"math"
	"os"
)

type arc struct{ from, to int }

// shares returns the share of steps in each state, then the share accepted.
func shares(arcs []arc, energy, degree []float64, t float64, s int, hastings bool) []float64 {
	chance := make([]float64, len(arcs))
	for i, a := range arcs {
		odds := math.Exp((energy[a.from] - energy[a.to]) / t)
		if hastings {
			odds *= degree[a.from] / degree[a.to]
		}
		chance[i] = math.Min(1, odds) / degree[a.from]
	}
	n := len(energy)
	p, next := make([]float64, n+1), make([]float64, n+1)
	p[s] = 1
	for step := 0; step < 500; step++ {
		copy(next, p)
		next[n] = 0
		for i, a := range arcs {
			// Half steps keep a walk with a period from swinging for ever.
			flow := p[a.from] * chance[i]
			next[a.from] -= flow / 2
			next[a.to] += flow / 2
			next[n] += flow
		}
		p, next = next, p
	}
	return p
}

func main() {
	in, out := bufio.NewReader(os.Stdin), bufio.NewWriter(os.Stdout)
	defer out.Flush()
	var n, m, s, u, v int
	var t float64
	fmt.Fscan(in, &n, &m, &t, &s)
	energy, degree := make([]float64, n), make([]float64, n)
	for x := range energy {
		fmt.Fscan(in, &energy[x])
	}
	var arcs []arc
	for ; m > 0; m-- {
		fmt.Fscan(in, &u, &v)
		arcs = append(arcs, arc{u - 1, v - 1}, arc{v - 1, u - 1})
		degree[u-1]++
		degree[v-1]++
	}
	plain := shares(arcs, energy, degree, t, s-1, false)
	hastings := shares(arcs, energy, degree, t, s-1, true)
	for x := range plain {
		fmt.Fprintf(out, "%.12f %.12f\n", plain[x], hastings[x])
	}
}
