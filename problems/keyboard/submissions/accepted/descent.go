// One descent from the starting layout: swaps two letters while that lowers the cost.
package main

import (
	"bufio"
	"fmt"
	"os"
	"strings"
)

const maxK = 64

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
	kb := readBoard()
	kb.print(kb.descend(start()))
}
