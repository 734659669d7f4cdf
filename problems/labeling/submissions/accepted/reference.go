// Annealing over labelings without clashes: a move shows one label and pushes others aside.
package main

import (
	"bufio"
	"fmt"
	"os"
	"strconv"
	"strings"
)

const (
	hidden              = 4
	maxSweeps, maxSteps = 120, 400_000
	hot                 = 0.8 // the chance of accepting a rise of 1 at the start, e^(-1/T) for T = 4.5
	maxHit              = 2   // a move that hits more labels is hardly ever accepted
	maxRise             = 3 + 15*maxHit
)

var cost = [5]int{0, 1, 2, 3, 15}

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

// positions gives each label's usable positions, cheapest first, and the positions that each
// one meets. Label i in state s is position 5i + s. Hiding is cheaper than any clash, so a
// position that covers a point or leaves the map is of no use.
func positions(places []place, W, H int) (options, rivals [][]int) {
	options, rivals = make([][]int, len(places)), make([][]int, 5*len(places))
	var shown []int
	var boxes []box
	for i, label := range places {
		for s := 0; s < hidden; s++ {
			b := label.box(s)
			usable := b.x0 >= 0 && b.y0 >= 0 && b.x1 <= W && b.y1 <= H
			for j := 0; usable && j < len(places); j++ {
				usable = !b.meets(box{places[j].x, places[j].y, places[j].x, places[j].y})
			}
			if !usable {
				continue
			}
			p := 5*i + s
			for k, q := range shown {
				if b.meets(boxes[k]) && q/5 != i {
					rivals[p], rivals[q] = append(rivals[p], q), append(rivals[q], p)
				}
			}
			options[i], shown, boxes = append(options[i], p), append(shown, p), append(boxes, b)
		}
		options[i] = append(options[i], 5*i+hidden)
	}
	return options, rivals
}

func mark(taken []bool, positions []int, value bool) {
	for _, p := range positions {
		taken[p] = value
	}
}

// firstFree is the cheapest option that meets no taken position. Hiding meets none.
func firstFree(options []int, rivals [][]int, taken []bool) int {
	for _, q := range rivals[options[0]] {
		if taken[q] {
			return firstFree(options[1:], rivals, taken)
		}
	}
	return options[0]
}

// anneal gives the position of each label in the best labeling seen at the end of a sweep.
func anneal(options, rivals [][]int) []int {
	rng := seeded()
	var moves, at, old, fresh []int
	for _, usable := range options {
		last := len(usable) - 1
		moves, at = append(moves, usable[:last]...), append(at, usable[last])
	}
	taken := make([]bool, len(rivals))
	mark(taken, at, true)
	best, energy, least := append([]int(nil), at...), 0, 0
	sweeps := maxSteps / (len(moves) + 1)
	if sweeps > maxSweeps {
		sweeps = maxSweeps
	}
	for sweep := 0; sweep < sweeps; sweep++ {
		// A rise of d is accepted with the chance e^(-d/T), the d-th power of that for 1.
		left := 1 - float64(sweep)/float64(sweeps)
		one := hot * left * left
		chance := [maxRise + 1]float64{1}
		for d := 1; d <= maxRise; d++ {
			chance[d] = chance[d-1] * one
		}
		for range moves {
			p := moves[rng.below(len(moves))]
			if taken[p] {
				continue
			}
			old, fresh = append(old[:0], at[p/5]), append(fresh[:0], p)
			for _, q := range rivals[p] {
				if taken[q] {
					old = append(old, q)
				}
			}
			if len(old)-1 > maxHit {
				continue
			}
			mark(taken, old, false)
			taken[p] = true
			delta := cost[p%5] - cost[old[0]%5]
			for _, pushed := range old[1:] {
				q := firstFree(options[pushed/5], rivals, taken)
				taken[q] = true
				fresh = append(fresh, q)
				delta += cost[q%5] - cost[pushed%5]
			}
			if delta <= 0 || rng.random() < chance[delta] {
				energy += delta
				for _, q := range fresh {
					at[q/5] = q
				}
			} else {
				mark(taken, fresh, false)
				mark(taken, old, true)
			}
		}
		if energy < least {
			least = energy
			copy(best, at)
		}
	}
	return best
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
	states := make([]string, n)
	for i, p := range anneal(positions(places, W, H)) {
		states[i] = fmt.Sprint(p % 5)
	}
	fmt.Println(strings.Join(states, " "))
}
