// Iterated descent: swap two short stretches of the tour, repair it nearby, keep it if shorter.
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
	nearest = 7 // a new leg may go only to one of so many nearest towns
	kicks   = 4000
	large   = 2000 // a map of more towns gets half the kicks, as in the Python reference
	longest = 30   // towns in a stretch of a kick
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

type neighbour struct{ leg, town int }

type tour struct {
	n            int
	towns        []town
	near         [][]neighbour
	order, place []int
	history      [][4]int // the exchanges since the last kick, for undo
}

func (t *tour) leg(a, b int) int {
	dx, dy := t.towns[a].x-t.towns[b].x, t.towns[a].y-t.towns[b].y
	return int(math.Sqrt(float64(dx*dx+dy*dy)) + 0.5)
}

// neighbours gives the towns nearest to a, the nearest first.
func (t *tour) neighbours(a int) (found []neighbour) {
	for b := range t.towns {
		if b == a {
			continue
		}
		found = append(found, neighbour{t.leg(a, b), b})
		for i := len(found) - 1; i > 0 && found[i].leg < found[i-1].leg; i-- {
			found[i], found[i-1] = found[i-1], found[i]
		}
		if len(found) > nearest {
			found = found[:nearest]
		}
	}
	return found
}

// newTour always goes on to the nearest town that it has not visited.
func newTour(towns []town) *tour {
	t := &tour{n: len(towns), towns: towns, order: []int{0}, place: make([]int, len(towns))}
	for a := range towns {
		t.near = append(t.near, t.neighbours(a))
	}
	for i := 1; i < t.n; i++ {
		next := neighbour{math.MaxInt, 0}
		for b := 1; b < t.n; b++ {
			if t.place[b] == 0 && t.leg(t.order[i-1], b) < next.leg {
				next = neighbour{t.leg(t.order[i-1], b), b}
			}
		}
		t.order, t.place[next.town] = append(t.order, next.town), i
	}
	return t
}

// at is the town at place i, which may be up to one lap outside the list.
func (t *tour) at(i int) int { return t.order[(i+t.n)%t.n] }

// span counts the legs from a to b, going forwards (way = 1) or backwards (way = -1).
func (t *tour) span(a, b, way int) int { return ((t.place[b]-t.place[a])*way + t.n) % t.n }

// reverse turns a b … c d into a c … b d, or turns the rest of the tour if that is shorter.
func (t *tour) reverse(a, b, c, d int) {
	if t.at(t.place[a]+1) != b {
		a, b, c, d = d, c, b, a
	}
	if 2*(t.span(b, c, 1)+1) > t.n {
		b, c = d, a
	}
	for i, j := t.place[b], t.place[b]+t.span(b, c, 1); i < j; i, j = i+1, j-1 {
		p, q := t.at(i), t.at(j)
		t.place[p], t.place[q] = t.place[q], t.place[p]
		t.order[t.place[p]], t.order[t.place[q]] = p, q
	}
}

func (t *tour) exchange(a, b, c, d int) {
	t.reverse(a, b, c, d)
	t.history = append(t.history, [4]int{a, b, c, d})
}

func (t *tour) undo() {
	for i := len(t.history) - 1; i >= 0; i-- {
		e := t.history[i]
		t.reverse(e[0], e[2], e[1], e[3])
	}
}

// swapStretches turns a (b … e) (f … c) d into a (f … c) (b … e) d.
func (t *tour) swapStretches(a, b, e, f, c, d int) {
	t.exchange(a, b, e, f)
	t.exchange(b, f, c, d)
	t.exchange(a, e, f, d)
}

// improve makes the first move that cuts a leg ab and helps. It gives its gain and its towns.
func (t *tour) improve(b int) (int, []int) {
	for _, way := range [2]int{1, -1} {
		a := t.at(t.place[b] - way)
		ab := t.leg(a, b)
		for _, bc := range t.near[b] {
			if bc.leg >= ab {
				break
			}
			c := bc.town
			d := t.at(t.place[c] - way)
			if gain := ab - bc.leg + t.leg(c, d) - t.leg(d, a); gain > 0 && d != b {
				t.exchange(a, b, d, c)
				return gain, []int{a, b, c, d}
			}
			d = t.at(t.place[c] + way)
			openGain := ab - bc.leg + t.leg(c, d)
			for _, de := range t.near[d] {
				if de.leg >= openGain {
					break
				}
				if e := de.town; t.span(b, e, way) < t.span(b, c, way) {
					f := t.at(t.place[e] + way)
					if gain := openGain - de.leg + t.leg(e, f) - t.leg(f, a); gain > 0 {
						t.swapStretches(a, b, e, f, c, d)
						return gain, []int{a, b, c, d, e, f}
					}
				}
			}
		}
	}
	return 0, nil
}

// descend improves from these towns, and from those that a move touches. It gives the total gain.
func (t *tour) descend(awake []int) (total int) {
	for len(awake) > 0 {
		last := len(awake) - 1
		gain, touched := t.improve(awake[last])
		total, awake = total+gain, append(awake[:last], touched...)
	}
	return total
}

func (t *tour) kick(rng *splitMix) {
	most := (t.n - 2) / 2
	if most > longest {
		most = longest
	}
	i := rng.below(t.n)
	j := i + 1 + rng.below(most)
	k := j + 1 + rng.below(most)
	a, b, e, f, c, d := t.at(i), t.at(i+1), t.at(j), t.at(j+1), t.at(k), t.at(k+1)
	rise := t.leg(a, f) + t.leg(c, b) + t.leg(e, d) - t.leg(a, b) - t.leg(e, f) - t.leg(c, d)
	t.history = t.history[:0]
	t.swapStretches(a, b, e, f, c, d)
	if t.descend([]int{a, b, e, f, c, d}) < rise {
		t.undo()
	}
}

func main() {
	in := bufio.NewReader(os.Stdin)
	var n int
	fmt.Fscan(in, &n)
	towns := make([]town, n)
	for i := range towns {
		var name string
		fmt.Fscan(in, &towns[i].x, &towns[i].y, &name)
	}
	seed, err := strconv.ParseUint(os.Getenv("SOKOL_SEED"), 10, 64)
	if err != nil {
		seed = 1
	}
	t, rng := newTour(towns), splitMix(seed)
	if n > 3 { // three towns have only one tour
		t.descend(append([]int(nil), t.order...))
		count := kicks
		if n > large {
			count /= 2
		}
		for i := 0; i < count; i++ {
			t.kick(&rng)
		}
	}
	numbers := make([]string, n)
	for i, a := range t.order {
		numbers[i] = strconv.Itoa(a + 1)
	}
	fmt.Println(strings.Join(numbers, " "))
}
