// One descent from the baseline: reverses a stretch of the tour while that makes it shorter.
package main

import (
	"bufio"
	"fmt"
	"math"
	"os"
)

type town struct{ number, x, y int }

func leg(a, b town) int {
	dx, dy := a.x-b.x, a.y-b.y
	return int(math.Sqrt(float64(dx*dx+dy*dy)) + 0.5)
}

// nearestNeighbour puts the towns in the baseline's order.
func nearestNeighbour(tour []town) {
	for i := 1; i < len(tour); i++ {
		for j, least := i, math.MaxInt; j < len(tour); j++ {
			if d := leg(tour[i-1], tour[j]); d < least || d == least && tour[j].number < tour[i].number {
				tour[i], tour[j], least = tour[j], tour[i], d
			}
		}
	}
}

// delta is the change of length from reversing the stretch i…j. Only its two end legs change.
func delta(tour []town, i, j int) int {
	before, after := tour[i-1], tour[(j+1)%len(tour)]
	return leg(before, tour[j]) + leg(tour[i], after) - leg(before, tour[i]) - leg(tour[j], after)
}

func reverse(tour []town, i, j int) {
	for ; i < j; i, j = i+1, j-1 {
		tour[i], tour[j] = tour[j], tour[i]
	}
}

func main() {
	in, out := bufio.NewReader(os.Stdin), bufio.NewWriter(os.Stdout)
	var n int
	fmt.Fscan(in, &n)
	tour := make([]town, n)
	for i := range tour {
		var name string
		tour[i].number = i + 1
		fmt.Fscan(in, &tour[i].x, &tour[i].y, &name)
	}
	nearestNeighbour(tour)
	for improved := true; improved; {
		improved = false
		for i := 1; i < n; i++ {
			for j := i + 1; j < n; j++ {
				if delta(tour, i, j) < 0 {
					reverse(tour, i, j)
					improved = true
				}
			}
		}
	}
	for _, t := range tour {
		fmt.Fprintln(out, t.number)
	}
	out.Flush()
}
