// Prints the best known labeling of a map: search SEED < input.
//
// It anneals several times with the reference's move, then crosses each run with the best so
// far. Where two labelings differ, the labels fall into groups that do not affect one another,
// and each group can take the cheaper of its two versions.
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
	runs                = 10
	maxSweeps, maxSteps = 5000, 5_000_000 // in one run
	maxHit              = 2
	maxRise             = 3 + 15*maxHit
	hot                 = 0.8 // the chance of accepting a rise of 1 at the start
)

var cost = [5]int{0, 1, 2, 3, 15}

type splitMix uint64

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
func anneal(options, rivals [][]int, rng *splitMix) []int {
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

// cross improves best by each group of labels that costs less as other has it.
func cross(best, other []int, rivals [][]int) {
	seen := make([]bool, len(best))
	for first := range best {
		if seen[first] || best[first] == other[first] {
			continue
		}
		seen[first] = true
		group, delta := []int{first}, 0
		join := func(p int, at []int) {
			for _, q := range rivals[p] {
				if at[q/5] == q && !seen[q/5] {
					seen[q/5] = true
					group = append(group, q/5)
				}
			}
		}
		for k := 0; k < len(group); k++ {
			i := group[k]
			delta += cost[other[i]%5] - cost[best[i]%5]
			join(best[i], other)
			join(other[i], best)
		}
		if delta < 0 {
			for _, i := range group {
				best[i] = other[i]
			}
		}
	}
}

func main() {
	seed, err := strconv.ParseUint(os.Args[1], 10, 64)
	if err != nil {
		panic(err)
	}
	in := bufio.NewReader(os.Stdin)
	var n, W, H int
	fmt.Fscan(in, &n, &W, &H)
	places := make([]place, n)
	for i := range places {
		p, name := &places[i], ""
		fmt.Fscan(in, &p.x, &p.y, &p.w, &p.h, &name)
	}
	rng := splitMix(seed)
	options, rivals := positions(places, W, H)
	best := anneal(options, rivals, &rng)
	for run := 1; run < runs; run++ {
		cross(best, anneal(options, rivals, &rng), rivals)
	}
	states := make([]string, n)
	for i, p := range best {
		states[i] = fmt.Sprint(p % 5)
	}
	fmt.Println(strings.Join(states, " "))
}
