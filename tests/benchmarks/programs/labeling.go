package main

import (
	"bufio"
	"fmt"
	"math"
	"math/rand"
	"os"
)

type place struct{ x, y, w, h int }

var n, W, H int
var ps []place
var near [][]int
var state []int

func corner(i, s int) (int, int) { return ps[i].x - ps[i].w*(s%2), ps[i].y - ps[i].h*(s/2) }

func price(i, s int) int {
	if s == 4 {
		return 15
	}
	l, b := corner(i, s)
	r, t, sum := l+ps[i].w, b+ps[i].h, s
	if l < 0 || b < 0 || r > W || t > H {
		sum += 40
	}
	for _, j := range near[i] {
		if l < ps[j].x && ps[j].x < r && b < ps[j].y && ps[j].y < t {
			sum += 40
		}
		if l2, b2 := corner(j, state[j]); state[j] != 4 && l < l2+ps[j].w && l2 < r && b < b2+ps[j].h && b2 < t {
			sum += 40
		}
	}
	return sum
}

func main() {
	in := bufio.NewReader(os.Stdin)
	fmt.Fscan(in, &n, &W, &H)
	ps, near, state = make([]place, n), make([][]int, n), make([]int, n)
	for i := range ps {
		var name string
		fmt.Fscan(in, &ps[i].x, &ps[i].y, &ps[i].w, &ps[i].h, &name)
		state[i] = 4
	}
	for i, p := range ps {
		for j, q := range ps {
			if i != j && max(p.x-q.x, q.x-p.x) < p.w+q.w && max(p.y-q.y, q.y-p.y) < p.h+q.h {
				near[i] = append(near[i], j)
			}
		}
	}
	const steps = 600000
	energy := 15 * n
	best, least := append([]int(nil), state...), energy
	for k := 0; k < steps; k++ {
		T := 10 * math.Pow(0.03, float64(k)/steps)
		i, s := rand.Intn(n), rand.Intn(5)
		d := price(i, s) - price(i, state[i])
		if d <= 0 || rand.Float64() < math.Exp(-float64(d)/T) {
			state[i] = s
			energy += d
			if energy < least {
				least = energy
				copy(best, state)
			}
		}
	}
	for _, s := range best {
		fmt.Println(s)
	}
}
