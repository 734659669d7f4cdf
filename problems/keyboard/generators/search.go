// Prints the best known layout: search SEED < input.
//
// It is the reference's iterated tabu search with over a hundred times the work, and it lets go of
// a layout that has long stopped improving. It uses only integers, so every machine agrees.
package main

import (
	"bufio"
	"fmt"
	"math"
	"os"
	"strconv"
)

const (
	maxK        = 64
	work        = 2_500_000_000 // a step of tabu search costs about k²
	stepsPerKey = 10            // in one tabu search
	patience    = 60            // tabu searches in a row that may fail before a worse layout is taken
)

type splitMix uint64

func (s *splitMix) next() uint64 {
	*s += 0x9E3779B97F4A7C15
	z := uint64(*s)
	z = (z ^ z>>30) * 0xBF58476D1CE4E5B9
	z = (z ^ z>>27) * 0x94D049BB133111EB
	return z ^ z>>31
}

func (s *splitMix) below(n int) int { return int(s.next() % uint64(n)) }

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

// A layout has letter on[p] on key p.
type layout struct {
	on   [maxK]int
	cost int
}

// A walk is a layout with table[p][a], what letter a would cost on key p as the others stand.
type walk struct {
	layout
	table [maxK][maxK]int
}

func (kb *board) cost(on [maxK]int) (total int) {
	for p, key := range kb.keys {
		total += kb.counts[on[p]] * key.price
		for q := 0; q < p; q++ {
			total += kb.both[on[p]][on[q]] * kb.penalty[p][q]
		}
	}
	return total
}

func (kb *board) walk(on [maxK]int) *walk {
	w := &walk{layout: layout{on, kb.cost(on)}}
	for p, key := range kb.keys {
		for a, count := range kb.counts {
			w.table[p][a] = count * key.price
			for q := range kb.keys {
				w.table[p][a] += kb.both[a][on[q]] * kb.penalty[p][q]
			}
		}
	}
	return w
}

func (kb *board) swap(w *walk, p, q, delta int) {
	a, b := w.on[p], w.on[q]
	w.on[p], w.on[q], w.cost = b, a, w.cost+delta
	var moved [maxK]int
	for c := range kb.keys {
		moved[c] = kb.both[a][c] - kb.both[b][c]
	}
	for r := range kb.keys {
		if change, row := kb.penalty[q][r]-kb.penalty[p][r], &w.table[r]; change != 0 {
			for c, pairs := range moved[:len(kb.keys)] {
				row[c] += change * pairs
			}
		}
	}
}

// tabu always makes the best swap, even uphill, but for a while no letter may go back to a finger
// that it has left. It gives the best layout that it saw.
func (kb *board) tabu(on [maxK]int, rng *splitMix) layout {
	k, w := len(kb.keys), kb.walk(on)
	best := w.layout
	var finger, here [maxK]int
	var barredUntil [maxK][10]int // by letter and finger
	for p, key := range kb.keys {
		finger[p] = 5*key.hand + key.finger
	}
	for step := 1; step <= stepsPerKey*k; step++ {
		least, bestP, bestQ := math.MaxInt, 0, 0
		for p, a := range w.on[:k] {
			here[p] = w.table[p][a]
			for q, b := range w.on[:p] {
				// The table has a and b sharing a key after the swap, but they stay as far apart.
				d := w.table[q][a] + w.table[p][b] - here[p] - here[q] + 2*kb.both[a][b]*kb.penalty[p][q]
				if d >= least || d >= 0 && finger[p] == finger[q] {
					continue
				}
				barred := barredUntil[a][finger[q]] >= step || barredUntil[b][finger[p]] >= step
				if !barred || finger[p] == finger[q] || w.cost+d < best.cost {
					least, bestP, bestQ = d, p, q
				}
			}
		}
		if least == math.MaxInt {
			continue
		}
		if finger[bestP] != finger[bestQ] {
			barredUntil[w.on[bestP]][finger[bestP]] = step + 2 + rng.below(1+k/4)
			barredUntil[w.on[bestQ]][finger[bestQ]] = step + 2 + rng.below(1+k/4)
		}
		if kb.swap(w, bestP, bestQ, least); w.cost < best.cost {
			best = w.layout
		}
	}
	return best
}

func shuffled(on [maxK]int, k, swaps int, rng *splitMix) [maxK]int {
	for ; swaps > 0; swaps-- {
		p, q := rng.below(k), rng.below(k)
		on[p], on[q] = on[q], on[p]
	}
	return on
}

func main() {
	seed, err := strconv.ParseUint(os.Args[1], 10, 64)
	if err != nil {
		panic(err)
	}
	kb, rng := readBoard(), splitMix(seed)
	k := len(kb.keys)
	var start [maxK]int
	for p := range start {
		start[p] = p
	}
	best := layout{start, kb.cost(start)}
	current, failures := best, 0
	for run := 0; run < work/(stepsPerKey*k*k*k) && run < 100*k; run++ {
		next := kb.tabu(shuffled(current.on, k, 2+rng.below(1+k/2), &rng), &rng)
		if failures++; next.cost < current.cost || failures > patience {
			current, failures = next, 0
		}
		if next.cost < best.cost {
			best = next
		}
	}
	for _, a := range best.on[:k] {
		fmt.Println(kb.letters[a])
	}
}
