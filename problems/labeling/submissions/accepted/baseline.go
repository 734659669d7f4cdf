// The baseline: each label in turn takes its first corner that is clear, or stays hidden.
package main

import (
	"bufio"
	"fmt"
	"os"
)

type place struct{ x, y, w, h int }

type box struct{ x0, y0, x1, y1 int }

func (p place) box(s int) box {
	x, y := p.x-s%2*p.w, p.y-s/2*p.h
	return box{x, y, x + p.w, y + p.h}
}

func (a box) meets(b box) bool {
	return a.x0 < b.x1 && b.x0 < a.x1 && a.y0 < b.y1 && b.y0 < a.y1
}

func (a box) isClear(obstacles []box, W, H int) bool {
	for _, b := range obstacles {
		if a.meets(b) {
			return false
		}
	}
	return a.x0 >= 0 && a.y0 >= 0 && a.x1 <= W && a.y1 <= H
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
	var obstacles []box
	for _, p := range places {
		obstacles = append(obstacles, box{p.x, p.y, p.x, p.y})
	}
	for _, p := range places {
		s := 0
		for s < 4 && !p.box(s).isClear(obstacles, W, H) {
			s++
		}
		if s < 4 {
			obstacles = append(obstacles, p.box(s))
		}
		fmt.Println(s)
	}
}
