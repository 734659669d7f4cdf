package main

import (
	"bufio"
	"fmt"
	"math"
	"os"
)

func main() {
	in := bufio.NewReader(os.Stdin)
	out := bufio.NewWriter(os.Stdout)
	defer out.Flush()
	var n int
	var lat, acc, brake, vmax float64
	fmt.Fscan(in, &n, &lat, &acc, &brake, &vmax)
	x, y := make([]float64, n), make([]float64, n)
	for i := range x {
		fmt.Fscan(in, &x[i], &y[i])
	}
	dist := func(i, j int) float64 { return math.Hypot(x[i]-x[j], y[i]-y[j]) }
	v := make([]float64, n)
	for i := range v {
		p, q := (i+n-1)%n, (i+1)%n
		cross := math.Abs((x[i]-x[p])*(y[q]-y[p]) - (y[i]-y[p])*(x[q]-x[p]))
		v[i] = math.Min(vmax, math.Sqrt(lat*dist(p, i)*dist(i, q)*dist(p, q)/(2*cross)))
	}
	for k := 0; k < 2*n; k++ {
		i, j := k%n, (k+1)%n
		v[j] = math.Min(v[j], math.Sqrt(v[i]*v[i]+2*acc*dist(i, j)))
	}
	for k := 2 * n; k > 0; k-- {
		i, j := (k-1)%n, k%n
		v[i] = math.Min(v[i], math.Sqrt(v[j]*v[j]+2*brake*dist(i, j)))
	}
	total := 0.0
	for i := range v {
		total += 2 * dist(i, (i+1)%n) / (v[i] + v[(i+1)%n])
	}
	fmt.Fprintf(out, "%.9f\n", total)
}
