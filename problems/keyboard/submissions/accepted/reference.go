// Iterated tabu search: shake the best layout with a few random swaps, then search from there.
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
	maxK         = 64
	work         = 20_000_000 // a step costs about k²
	mostSearches = 150
	stepsPerKey  = 2 // in one search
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

// A layout has letter on[p] on key p. table[p][a] is what letter a would cost there, as the others
// stand. Its cost is counted from the starting layout's.
type layout struct {
	on    [maxK]int
	table [maxK][maxK]int
	cost  int
}

func (kb *board) start() (l layout) {
	for p, key := range kb.keys {
		l.on[p] = p
		for a, count := range kb.counts {
			l.table[p][a] = count * key.price
			for b := range kb.keys {
				l.table[p][a] += kb.both[a][b] * kb.penalty[p][b]
			}
		}
	}
	return l
}

// delta is the change of cost from swapping the letters on keys p and q.
func (kb *board) delta(l *layout, p, q int) int {
	a, b := l.on[p], l.on[q]
	// The table has a and b sharing a key after the swap, but they stay as far apart.
	return l.table[q][a] - l.table[p][a] + l.table[p][b] - l.table[q][b] + 2*kb.both[a][b]*kb.penalty[p][q]
}

func (kb *board) swap(l *layout, p, q int) {
	a, b := l.on[p], l.on[q]
	l.cost += kb.delta(l, p, q)
	l.on[p], l.on[q] = b, a
	for r := range kb.keys {
		if change := kb.penalty[q][r] - kb.penalty[p][r]; change != 0 {
			for c := range kb.keys {
				l.table[r][c] += change * (kb.both[a][c] - kb.both[b][c])
			}
		}
	}
}

// tabu always makes the best swap, even uphill, but for a while no letter may go back to a finger
// that it has left. It gives the best layout that it saw.
func (kb *board) tabu(l layout, rng *splitMix) layout {
	k, best := len(kb.keys), l
	var finger [maxK]int
	var barredUntil [maxK][10]int // by letter and finger
	for p, key := range kb.keys {
		finger[p] = 5*key.hand + key.finger
	}
	for step := 1; step <= stepsPerKey*k; step++ {
		least, bestP, bestQ := math.MaxInt, 0, 0
		for p, a := range l.on[:k] {
			for q, b := range l.on[:p] {
				d := kb.delta(&l, p, q)
				if d >= least {
					continue
				}
				allowed := d < 0 // within one finger, only downhill
				if finger[p] != finger[q] {
					allowed = barredUntil[a][finger[q]] < step && barredUntil[b][finger[p]] < step
				}
				if allowed || l.cost+d < best.cost {
					least, bestP, bestQ = d, p, q
				}
			}
		}
		if finger[bestP] != finger[bestQ] {
			barredUntil[l.on[bestP]][finger[bestP]] = step + 2 + rng.below(1+k/4)
			barredUntil[l.on[bestQ]][finger[bestQ]] = step + 2 + rng.below(1+k/4)
		}
		if kb.swap(&l, bestP, bestQ); l.cost < best.cost {
			best = l
		}
	}
	return best
}

func main() {
	kb, rng := readBoard(), seeded()
	k, best := len(kb.keys), kb.start()
	for search := 0; search < mostSearches && search < work/(stepsPerKey*k*k*k); search++ {
		l := best
		for swaps := 2 + rng.below(1+k/2); swaps > 0; swaps-- {
			kb.swap(&l, rng.below(k), rng.below(k))
		}
		if l = kb.tabu(l, &rng); l.cost <= best.cost {
			best = l
		}
	}
	letters := make([]string, k)
	for p := range letters {
		letters[p] = kb.letters[best.on[p]]
	}
	fmt.Println(strings.Join(letters, " "))
}
