// Prints the best known layout: search SEED < input.
//
// Iterated descent from many random layouts. It uses only integers, so every machine agrees.
package main

import (
	"bufio"
	"fmt"
	"os"
	"strconv"
	"strings"
)

const (
	maxK      = 64
	work      = 2_000_000_000 // a round of descent costs about k³
	maxStarts = 200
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

func (kb *board) descend(l layout) layout {
	for {
		before := l.cost
		for p := range kb.keys {
			for q := p + 1; q < len(kb.keys); q++ {
				if kb.delta(&l, p, q) < 0 {
					kb.swap(&l, p, q)
				}
			}
		}
		if l.cost == before {
			return l
		}
	}
}

func main() {
	seed, err := strconv.ParseUint(os.Args[1], 10, 64)
	if err != nil {
		panic(err)
	}
	kb, rng := readBoard(), splitMix(seed)
	k := len(kb.keys)
	shaken := func(l layout, swaps int) layout {
		for ; swaps > 0; swaps-- {
			kb.swap(&l, rng.below(k), rng.below(k))
		}
		return kb.descend(l)
	}
	best, rounds := start(), 10*k
	for s := 0; s < maxStarts && s < work/(rounds*k*k*k); s++ {
		l := shaken(start(), 4*k)
		for round := 0; round < rounds; round++ {
			if next := shaken(l, 2+rng.below(1+k/3)); next.cost <= l.cost {
				l = next
			}
		}
		if l.cost < best.cost {
			best = l
		}
	}
	kb.print(best)
}
