// Prints the best known tour: search SEED < input.
//
// It is an iterated search in the manner of Lin and Kernighan. A move is a chain of exchanges of
// three legs, and only its end has to be shorter than its start. When no move helps, a double
// bridge disturbs one part of the tour, and the result is kept unless it is much longer. Lengths
// are integers and the work is counted, so every machine prints the same tour.
package main

import (
	"bufio"
	"fmt"
	"math"
	"os"
	"sort"
	"strconv"
)

const (
	maxKicks, kicksPerTown = 120_000, 200
	nearest, perQuadrant   = 5, 1 // the towns to which a new leg may go
	longestChain           = 5
	longestWalk            = 30  // hops between the cuts of a double bridge
	hotShare               = 0.5 // the highest rise that is kept, as a share of the mean leg
)

type splitMix uint64

func (s *splitMix) below(n int) int {
	*s += 0x9E3779B97F4A7C15
	z := uint64(*s)
	z = (z ^ z>>30) * 0xBF58476D1CE4E5B9
	z = (z ^ z>>27) * 0x94D049BB133111EB
	return int((z ^ z>>31) % uint64(n))
}

type town struct{ x, y int }

type neighbour struct{ town, leg int }

type tour struct {
	towns        []town
	near         [][]neighbour
	order, place []int
	length       int
	history      [][4]int // the exchanges since the last kick, so that they can be undone
	awake        []int    // the towns from which a move may help
	isAwake      []bool
}

func (t *tour) leg(a, b int) int {
	dx, dy := t.towns[a].x-t.towns[b].x, t.towns[a].y-t.towns[b].y
	return int(math.Sqrt(float64(dx*dx+dy*dy)) + 0.5)
}

// insert adds one to a list of at most `size` neighbours, which is sorted by distance.
func insert(list []neighbour, one neighbour, size int) []neighbour {
	if len(list) == size {
		if one.leg >= list[size-1].leg {
			return list
		}
		list = list[:size-1]
	}
	list = append(list, one)
	for i := len(list) - 1; i > 0 && list[i].leg < list[i-1].leg; i-- {
		list[i], list[i-1] = list[i-1], list[i]
	}
	return list
}

// neighbours are the nearest towns, and the nearest in each quadrant, which join the clusters.
func (t *tour) neighbours(a int) []neighbour {
	var near []neighbour
	var quadrants [4][]neighbour
	for b, other := range t.towns {
		if b == a {
			continue
		}
		one, q := neighbour{b, t.leg(a, b)}, 0
		if other.x > t.towns[a].x {
			q++
		}
		if other.y > t.towns[a].y {
			q += 2
		}
		near, quadrants[q] = insert(near, one, nearest), insert(quadrants[q], one, perQuadrant)
	}
	reach := near[len(near)-1].leg
	for _, quadrant := range quadrants {
		for _, one := range quadrant {
			if one.leg > reach {
				near = insert(near, one, len(t.towns))
			}
		}
	}
	return near
}

// newTour always goes on to the nearest town that it has not visited.
func newTour(towns []town) *tour {
	n := len(towns)
	t := &tour{towns: towns, place: make([]int, n), isAwake: make([]bool, n)}
	for a := range towns {
		t.order, t.near = append(t.order, a), append(t.near, t.neighbours(a))
	}
	for i, order := 1, t.order; i < n; i++ {
		for j, least := i, math.MaxInt; j < n; j++ {
			if leg := t.leg(order[i-1], order[j]); leg < least {
				order[i], order[j], least = order[j], order[i], leg
			}
		}
	}
	for i, a := range t.order {
		t.place[a] = i
		t.length += t.leg(a, t.order[(i+1)%n])
		t.wake(a)
	}
	return t
}

// next is the town after a, going forwards (way = 1) or backwards (way = -1).
func (t *tour) next(a, way int) int {
	i := t.place[a] + way
	if i < 0 || i == len(t.order) {
		i -= way * len(t.order)
	}
	return t.order[i]
}

// between tells whether b is on the way from a to c, ends included.
func (t *tour) between(a, b, c, way int) bool {
	i, j, k := t.place[a]*way, t.place[b]*way, t.place[c]*way
	if i <= k {
		return i <= j && j <= k
	}
	return i <= j || j <= k
}

func (t *tour) wake(towns ...int) {
	for _, a := range towns {
		if !t.isAwake[a] {
			t.isAwake[a], t.awake = true, append(t.awake, a)
		}
	}
}

// reverse turns a b … c d into a c … b d, or turns the rest of the tour if that is shorter.
func (t *tour) reverse(a, b, c, d int) {
	t.length += t.leg(a, c) + t.leg(b, d) - t.leg(a, b) - t.leg(c, d)
	if t.next(a, 1) != b {
		a, b, c, d = d, c, b, a
	}
	n, i, j := len(t.order), t.place[b], t.place[c]
	count := (j-i+n)%n + 1
	if 2*count > n {
		i, j, count = t.place[d], t.place[a], n-count
	}
	for order, place := t.order, t.place; count > 1; count -= 2 {
		order[i], order[j] = order[j], order[i]
		place[order[i]], place[order[j]] = i, j
		if i++; i == n {
			i = 0
		}
		if j--; j < 0 {
			j = n - 1
		}
	}
}

func (t *tour) exchange(a, b, c, d int) {
	t.reverse(a, b, c, d)
	t.history = append(t.history, [4]int{a, b, c, d})
}

// undo takes back all but the first `kept` exchanges.
func (t *tour) undo(kept int) {
	for i := len(t.history) - 1; i >= kept; i-- {
		e := t.history[i]
		t.reverse(e[0], e[2], e[1], e[3])
	}
	t.history = t.history[:kept]
}

// exchangeThree replaces the legs ab, cd and ef by bc, de and fa.
func (t *tour) exchangeThree(a, b, c, d, e, f, way int) {
	switch {
	case d == t.next(c, -way):
		t.exchange(a, b, d, c)
		t.exchange(a, d, f, e)
	case f == t.next(e, -way):
		t.exchange(a, b, f, e)
		t.exchange(b, e, c, d)
	default:
		t.exchange(a, b, c, d)
		t.exchange(a, c, f, e)
		t.exchange(c, e, b, d)
	}
}

// isNew tells whether the chain that began at exchange `first` has added the leg ab.
func (t *tour) isNew(a, b, first int) bool {
	for _, e := range t.history[first:] {
		if e[0] == a && e[2] == b || e[0] == b && e[2] == a || e[1] == a && e[3] == b || e[1] == b && e[3] == a {
			return true
		}
	}
	return false
}

// link makes one exchange of a chain, which cuts the leg after a. It takes the first exchange
// that leaves the tour shorter than `goal`, or else the one that promises most. It returns the
// town that then follows a, or -1 if there was no exchange to make.
func (t *tour) link(a, way, goal, first int) int {
	b := t.next(a, way)
	gain, most := goal-t.length+t.leg(a, b), 0
	var best [4]int
	for _, toC := range t.near[b] {
		c := toC.town
		if toC.leg >= gain {
			break
		}
		if c == a || c == t.next(b, way) {
			continue
		}
		for _, side := range [2]int{-way, way} {
			d := t.next(c, side)
			gainAtD := gain - toC.leg + t.leg(c, d)
			if side == -way && gainAtD > t.leg(d, a) {
				t.exchange(a, b, d, c)
				return d
			}
			for _, toE := range t.near[d] {
				e := toE.town
				if toE.leg >= gainAtD {
					break
				}
				if e == t.next(d, 1) || e == t.next(d, -1) || e == a || d == a {
					continue
				}
				inside := t.between(b, e, c, way)
				for _, turn := range [2]int{way, -way} {
					// Only some choices of f close the legs into one ring.
					if side == -way && inside != (turn == way) || side == way && (!inside || e == b && turn != way) {
						continue
					}
					f := t.next(e, turn)
					gainAtF := gainAtD - toE.leg + t.leg(e, f)
					if gainAtF > t.leg(f, a) {
						t.exchangeThree(a, b, c, d, e, f, way)
						return f
					}
					if gainAtF > most && gainAtF > t.near[f][0].leg && !t.isNew(e, f, first) {
						most, best = gainAtF, [4]int{c, d, e, f}
					}
				}
			}
		}
	}
	if most == 0 {
		return -1
	}
	t.exchangeThree(a, b, best[0], best[1], best[2], best[3], way)
	return best[3]
}

// chain tries to shorten the tour by a move that starts by cutting the leg ab.
func (t *tour) chain(a, b int) bool {
	goal, first := t.length, len(t.history)
	for links := 0; links < longestChain && b >= 0; links++ {
		way := 1
		if t.next(a, 1) != b {
			way = -1
		}
		if b = t.link(a, way, goal, first); t.length < goal {
			for _, e := range t.history[first:] {
				t.wake(e[:]...)
			}
			return true
		}
	}
	t.undo(first)
	return false
}

func (t *tour) descend() {
	for len(t.awake) > 0 {
		a := t.awake[0]
		t.awake, t.isAwake[a] = t.awake[1:], false
		if before, after := t.next(a, -1), t.next(a, 1); !t.chain(a, after) {
			t.chain(a, before)
		}
	}
}

// kick cuts four legs that lie close together, and turns the stretches P Q R S into P S R Q.
func (t *tour) kick(rng *splitMix) {
	var cuts, after [4]int
	at, hops := rng.below(len(t.order)), 1+rng.below(longestWalk)
	for i := range cuts {
		for hop := 0; hop < hops; hop++ {
			at = t.near[at][rng.below(len(t.near[at]))].town
		}
		cuts[i] = at
	}
	sort.Slice(cuts[:], func(i, j int) bool { return t.place[cuts[i]] < t.place[cuts[j]] })
	for i, a := range cuts {
		if after[i] = t.next(a, 1); i > 0 && a == cuts[i-1] {
			return
		}
	}
	t.exchange(cuts[0], after[0], cuts[3], after[3])
	t.exchange(cuts[0], cuts[3], after[2], cuts[2])
	t.exchange(cuts[3], cuts[2], after[1], cuts[1])
	t.exchange(cuts[2], cuts[1], after[0], after[3])
	t.wake(cuts[:]...)
	t.wake(after[:]...)
}

func main() {
	seed, err := strconv.ParseUint(os.Args[1], 10, 64)
	if err != nil {
		panic(err)
	}
	in, rng := bufio.NewReader(os.Stdin), splitMix(seed)
	var n int
	fmt.Fscan(in, &n)
	towns := make([]town, n)
	for i := range towns {
		var name string
		fmt.Fscan(in, &towns[i].x, &towns[i].y, &name)
	}
	t := newTour(towns)
	t.descend()
	best, least := append([]int(nil), t.order...), t.length
	kicks := kicksPerTown * n
	if kicks > maxKicks {
		kicks = maxKicks
	}
	hot := int(hotShare * float64(t.length/n))
	for kick := 0; kick < kicks; kick++ {
		limit := t.length + rng.below(1+hot*(kicks-kick)/kicks)
		t.history = t.history[:0]
		t.kick(&rng)
		t.descend()
		if t.length > limit {
			t.undo(0)
		} else if t.length < least {
			least = t.length
			copy(best, t.order)
		}
	}
	out := bufio.NewWriter(os.Stdout)
	for _, a := range best {
		fmt.Fprintln(out, a+1)
	}
	out.Flush()
}
