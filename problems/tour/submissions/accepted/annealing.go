// The article's annealing, from the baseline. A move reverses a random stretch of the tour.
package main

import (
	"bufio"
	"fmt"
	"math"
	"math/rand"
	"os"
	"strconv"
)

const (
	steps = 2_000_000
	T0    = 0.3 // the temperatures are shares of the baseline's mean leg
	T1    = 0.02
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

// anneal gives the shortest tour that it had at the end of a thousand steps.
func anneal(tour []town, rng *rand.Rand) []town {
	n, length := len(tour), 0
	for i := range tour {
		length += leg(tour[i], tour[(i+1)%n])
	}
	best, least, meanLeg := append([]town(nil), tour...), length, float64(length)/float64(n)
	for step := 0; step < steps; step += 1000 {
		T := meanLeg * T0 * math.Pow(T1/T0, float64(step)/steps)
		for k := 0; k < 1000; k++ {
			i, j := 1+rng.Intn(n-1), 1+rng.Intn(n-1)
			if i > j {
				i, j = j, i
			}
			if d := delta(tour, i, j); d <= 0 || rng.Float64() < math.Exp(-float64(d)/T) {
				reverse(tour, i, j)
				length += d
			}
		}
		if length < least {
			least = length
			copy(best, tour)
		}
	}
	return best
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
	seed, _ := strconv.ParseInt(os.Getenv("SOKOL_SEED"), 10, 64)
	tour = anneal(tour, rand.New(rand.NewSource(seed)))
	for _, t := range tour {
		fmt.Fprintln(out, t.number)
	}
	out.Flush()
}
