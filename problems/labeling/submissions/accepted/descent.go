// Descent: moves one label at a time while that lowers the energy.
package main

import (
	"bufio"
	"fmt"
	"math/rand"
	"os"
	"strconv"
)

const hidden = 4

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
	// The greedy baseline is already a local minimum, so start from random states instead.
	seed, _ := strconv.ParseInt(os.Getenv("SOKOL_SEED"), 10, 64)
	rng := rand.New(rand.NewSource(seed))
	l := allHidden(places, W, H)
	for i := range places {
		l.put(i, rng.Intn(5))
	}
	for improved := true; improved; {
		improved = false
		for i := range places {
			for s := 0; s <= hidden; s++ {
				if l.delta(i, s) < 0 {
					l.put(i, s)
					improved = true
				}
			}
		}
	}
	for _, s := range l.state {
		fmt.Println(s)
	}
}
