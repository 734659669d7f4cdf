// Anneals a labeling by the clock, briefly enough that more time would still raise its score.
package main

import (
	"bufio"
	"fmt"
	"math"
	"math/rand"
	"os"
	"time"
)

const budget, hidden = 150 * time.Millisecond, 4

type place struct {
	x, y, w, h, state int
	near              []*place
}

var width, height int

func (p *place) box(state int) (left, low, right, high int) {
	left, low = p.x-state%2*p.w, p.y-state/2*p.h
	return left, low, left + p.w, low + p.h
}

func (p *place) energy(state int) int {
	if state == hidden {
		return 15
	}
	left, low, right, high := p.box(state)
	if left < 0 || low < 0 || right > width || high > height {
		state += 40
	}
	for _, q := range p.near {
		if left < q.x && q.x < right && low < q.y && q.y < high {
			state += 40
		}
		if a, b, c, d := q.box(q.state); q.state != hidden && left < c && a < right && low < d && b < high {
			state += 40
		}
	}
	return state
}

func main() {
	start, in := time.Now(), bufio.NewReader(os.Stdin)
	var n int
	var name string
	fmt.Fscan(in, &n, &width, &height)
	places := make([]*place, n)
	for i := range places {
		p := &place{state: hidden}
		fmt.Fscan(in, &p.x, &p.y, &p.w, &p.h, &name)
		for _, q := range places[:i] {
			if dx, dy := p.x-q.x, p.y-q.y; dx*dx < (p.w+q.w)*(p.w+q.w) && dy*dy < (p.h+q.h)*(p.h+q.h) {
				p.near, q.near = append(p.near, q), append(q.near, p)
			}
		}
		places[i] = p
	}
	for spent := time.Since(start); spent < budget; spent = time.Since(start) {
		T := 8 * math.Pow(0.3/8, float64(spent)/float64(budget))
		for step := 0; step < 200; step++ {
			p, state := places[rand.Intn(n)], rand.Intn(5)
			if rise := p.energy(state) - p.energy(p.state); rise <= 0 || rand.Float64() < math.Exp(-float64(rise)/T) {
				p.state = state
			}
		}
	}
	for _, p := range places {
		fmt.Println(p.state)
	}
}
