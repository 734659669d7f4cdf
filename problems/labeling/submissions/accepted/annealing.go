// The article's annealing with many more steps, and as many for each label on any map.
package main

import (
	"bufio"
	"fmt"
	"math"
	"os"
	"strconv"
)

const (
	hidden    = 4
	stages    = 3000 // each of n steps at one temperature
	hot, cold = 20, 0.3
)

type splitMix uint64

// seeded starts from the judge's seed, or from 1 on a judge that gives none.
func seeded() splitMix {
	seed, err := strconv.ParseUint(os.Getenv("SOKOL_SEED"), 10, 64)
	if err != nil {
		return 1
	}
	return splitMix(seed)
}

func (s *splitMix) next() uint64 {
	*s += 0x9E3779B97F4A7C15
	z := uint64(*s)
	z = (z ^ z>>30) * 0xBF58476D1CE4E5B9
	z = (z ^ z>>27) * 0x94D049BB133111EB
	return z ^ z>>31
}

func (s *splitMix) below(n int) int { return int(s.next() % uint64(n)) }

func (s *splitMix) random() float64 { return float64(s.next()>>11) / (1 << 53) }

type place struct{ x, y, w, h int }

type box struct{ x0, y0, x1, y1 int }

func (p place) box(s int) box {
	x, y := p.x-s%2*p.w, p.y-s/2*p.h
	return box{x, y, x + p.w, y + p.h}
}

func (a box) meets(b box) bool {
	return a.x0 < b.x1 && b.x0 < a.x1 && a.y0 < b.y1 && b.y0 < a.y1
}

// A labeling keeps the price of every position as the other labels stand, so the change of
// energy from a move is one subtraction. Label i in state s is position 5i + s.
type labeling struct {
	state, price []int
	rivals       [][]int
}

func allHidden(places []place, W, H int) labeling {
	n := len(places)
	l := labeling{make([]int, n), make([]int, 5*n), make([][]int, 5*n)}
	for i, a := range places {
		l.state[i], l.price[5*i+hidden] = hidden, 15
		for s := 0; s < hidden; s++ {
			p, label := 5*i+s, a.box(s)
			l.price[p] = s
			if label.x0 < 0 || label.y0 < 0 || label.x1 > W || label.y1 > H {
				l.price[p] += 40
			}
			for j, b := range places {
				if j == i || !label.meets(box{b.x - b.w, b.y - b.h, b.x + b.w, b.y + b.h}) {
					continue
				}
				if label.meets(box{b.x, b.y, b.x, b.y}) {
					l.price[p] += 40
				}
				for t := 0; t < hidden; t++ {
					if label.meets(b.box(t)) {
						l.rivals[p] = append(l.rivals[p], 5*j+t)
					}
				}
			}
		}
	}
	return l
}

func (l labeling) delta(i, s int) int { return l.price[5*i+s] - l.price[5*i+l.state[i]] }

func (l labeling) put(i, s int) {
	for _, q := range l.rivals[5*i+l.state[i]] {
		l.price[q] -= 40
	}
	for _, q := range l.rivals[5*i+s] {
		l.price[q] += 40
	}
	l.state[i] = s
}

func main() {
	in := bufio.NewReader(os.Stdin)
	var n, W, H int
	fmt.Fscan(in, &n, &W, &H)
	places := make([]place, n)
	for i := range places {
		p, name := &places[i], ""
		fmt.Fscan(in, &p.x, &p.y, &p.w, &p.h, &name)
	}
	rng, l := seeded(), allHidden(places, W, H)
	best, energy, least := append([]int(nil), l.state...), 0, 0
	for stage := 0; stage < stages; stage++ {
		T := hot * math.Pow(cold/hot, float64(stage)/stages)
		for step := 0; step < n; step++ {
			i := rng.below(n)
			s := (l.state[i] + 1 + rng.below(4)) % 5
			if d := l.delta(i, s); d <= 0 || rng.random() < math.Exp(-float64(d)/T) {
				l.put(i, s)
				energy += d
			}
		}
		if energy < least {
			least = energy
			copy(best, l.state)
		}
	}
	for _, s := range best {
		fmt.Println(s)
	}
}
