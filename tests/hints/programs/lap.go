// A lap time written unlike the kept ones: squared speeds, relaxed until nothing changes.
// The tests turn on one mistake at a time.
package main

import (
	"bufio"
	"fmt"
	"math"
	"os"
)

const mistake = ""

func main() {
	in := bufio.NewReader(os.Stdin)
	var n int
	var grip, push, brake, top float64
	fmt.Fscan(in, &n, &grip, &push, &brake, &top)
	x, y := make([]float64, n), make([]float64, n)
	for i := range x {
		fmt.Fscan(in, &x[i], &y[i])
	}
	side := func(i, j int) float64 { return math.Hypot(x[i]-x[j], y[i]-y[j]) }
	square := make([]float64, n)
	for i := range square {
		a, b := (i+n-1)%n, (i+1)%n
		twiceArea := math.Abs((x[a]-x[i])*(y[b]-y[i]) - (y[a]-y[i])*(x[b]-x[i]))
		square[i] = math.Min(top*top, grip*side(a, i)*side(i, b)*side(a, b)/(2*twiceArea))
	}
	links, timed := n, n
	switch mistake {
	case "standing_start":
		square[0] = 0
	case "no_wrap":
		links = n - 1
	case "no_braking":
		brake = math.Inf(1)
	case "open_line":
		timed = n - 1
	case "swapped":
		push, brake = brake, push
	}
	for changed := true; changed; {
		changed = false
		lower := func(i int, limit float64) {
			if limit < square[i] {
				square[i], changed = limit, true
			}
		}
		for i := 0; i < links; i++ {
			lower((i+1)%n, square[i]+2*push*side(i, (i+1)%n))
		}
		for i := links - 1; i >= 0; i-- {
			lower(i, square[(i+1)%n]+2*brake*side(i, (i+1)%n))
		}
	}
	total := 0.0
	for i := 0; i < timed; i++ {
		total += 2 * side(i, (i+1)%n) / (math.Sqrt(square[i]) + math.Sqrt(square[(i+1)%n]))
	}
	fmt.Printf("%.7e\n", total)
}
