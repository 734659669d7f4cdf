// The baseline: always on to the nearest town that is left.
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
	for _, t := range tour {
		fmt.Fprintln(out, t.number)
	}
	out.Flush()
}
