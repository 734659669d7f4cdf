// The article's annealing: 60,000 steps, each a swap of two random letters.
package main

import (
	"bufio"
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"
)

const (
	maxK  = 64
	steps = 60_000
	T0    = 1.0 // the temperatures are shares of a typical swap's change of cost
	T1    = 0.001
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

type key struct{ row, hand, finger, price int }

func penalty(p, q key) int {
	switch {
	case p.hand != q.hand:
		return 0
	case p.finger != q.finger:
		return 3
	case p.row-q.row >= 2 || q.row-p.row >= 2:
		return 30
	}
	return 20
}

type board struct {
	keys    []key
	letters []string
	counts  []int
	both    [maxK][maxK]int // pairs of two different letters, in either order
	penalty [maxK][maxK]int // between two keys
}

func readBoard() *board {
	in := bufio.NewReader(os.Stdin)
	var k int
	fmt.Fscan(in, &k)
	kb := &board{keys: make([]key, k), letters: make([]string, k), counts: make([]int, k)}
	for p := range kb.keys {
		key := &kb.keys[p]
		fmt.Fscan(in, &key.row, &key.hand, &key.finger, &key.price)
	}
	for a := range kb.letters {
		fmt.Fscan(in, &kb.letters[a])
	}
	for a := range kb.counts {
		fmt.Fscan(in, &kb.counts[a])
	}
	for a := 0; a < k; a++ {
		for b := 0; b < k; b++ {
			var pairs int
			fmt.Fscan(in, &pairs)
			if a != b {
				kb.both[a][b] += pairs
				kb.both[b][a] += pairs
				kb.penalty[a][b] = penalty(kb.keys[a], kb.keys[b])
			}
		}
	}
	return kb
}

// A layout has letter on[p] on key p. Its cost is counted from the starting layout's.
type layout struct {
	on   [maxK]int
	cost int
}

func start() (l layout) {
	for p := range l.on {
		l.on[p] = p
	}
	return l
}

// delta is the change of cost from swapping the letters on keys p and q.
func (kb *board) delta(l *layout, p, q int) int {
	a, b := l.on[p], l.on[q]
	d := (kb.counts[a] - kb.counts[b]) * (kb.keys[q].price - kb.keys[p].price)
	for r, c := range l.on[:len(kb.keys)] {
		d += (kb.both[a][c] - kb.both[b][c]) * (kb.penalty[q][r] - kb.penalty[p][r])
	}
	// The sum has a and b sharing a key after the swap, but they stay as far apart.
	return d + 2*kb.both[a][b]*kb.penalty[p][q]
}

func (kb *board) swap(l *layout, p, q int) {
	l.cost += kb.delta(l, p, q)
	l.on[p], l.on[q] = l.on[q], l.on[p]
}

func (kb *board) print(l layout) {
	letters := make([]string, len(kb.keys))
	for p := range letters {
		letters[p] = kb.letters[l.on[p]]
	}
	fmt.Println(strings.Join(letters, " "))
}

func main() {
	kb, rng, l := readBoard(), seeded(), start()
	k, best := len(kb.keys), l
	// Costs differ a millionfold between texts, so take the scale from a typical swap.
	typical := 0.0
	for i := 0; i < 1000; i++ {
		typical += math.Abs(float64(kb.delta(&l, rng.below(k), rng.below(k)))) / 1000
	}
	for step := 0; step < steps; step++ {
		T := typical * T0 * math.Pow(T1/T0, float64(step)/steps)
		p, q := rng.below(k), rng.below(k)
		if d := kb.delta(&l, p, q); d <= 0 || rng.random() < math.Exp(-float64(d)/T) {
			kb.swap(&l, p, q)
			if l.cost < best.cost {
				best = l
			}
		}
	}
	kb.print(best)
}
