// Knows which positions meet, but adds up the whole energy again after every move.
package main

import (
	"bufio"
	"fmt"
	"os"
	"strconv"
)

const hidden, clash = 4, 40

var input = bufio.NewScanner(os.Stdin)

func number() int {
	input.Scan()
	value, _ := strconv.Atoi(input.Text())
	return value
}

type place struct{ x, y, w, h int }
type box struct{ left, bottom, right, top int }

func (a place) label(s int) box {
	left, bottom := a.x-a.w*(s%2), a.y-a.h*(s/2)
	return box{left, bottom, left + a.w, bottom + a.h}
}

func (a box) meets(b box) bool {
	return a.left < b.right && b.left < a.right && a.bottom < b.top && b.bottom < a.top
}

func (a box) covers(b place) bool {
	return a.left < b.x && b.x < a.right && a.bottom < b.y && b.y < a.top
}

func main() {
	input.Split(bufio.ScanWords)
	n, width, height := number(), number(), number()
	places := make([]place, n)
	cellW, cellH := 0, 0
	for i := range places {
		places[i] = place{number(), number(), number(), number()}
		input.Scan() // the name
		if 2*places[i].w > cellW {
			cellW = 2 * places[i].w
		}
		if 2*places[i].h > cellH {
			cellH = 2 * places[i].h
		}
	}

	// price[p] is what position p costs whatever the other labels do.
	price := make([]int, 5*n)
	for i, a := range places {
		price[5*i+hidden] = 15
		for s := 0; s < 4; s++ {
			price[5*i+s] = s
			if b := a.label(s); b.left < 0 || b.bottom < 0 || b.right > width || b.top > height {
				price[5*i+s] += clash
			}
		}
	}

	rivals := make([][]int, 5*n)
	// look notes what each position of label i hits of place j.
	look := func(i, j int) {
		for s := 0; s < 4; s++ {
			p, b := 5*i+s, places[i].label(s)
			if b.covers(places[j]) {
				price[p] += clash
			}
			for t := 0; t < 4; t++ {
				if b.meets(places[j].label(t)) {
					rivals[p] = append(rivals[p], 5*j+t)
				}
			}
		}
	}

	// With cells twice the largest label, places that can clash are in adjacent cells at worst.
	grid := map[[2]int][]int{}
	for i, a := range places {
		column, row := a.x/cellW, a.y/cellH
		for c := column - 1; c <= column+1; c++ {
			for r := row - 1; r <= row+1; r++ {
				for _, j := range grid[[2]int{c, r}] {
					look(i, j)
					look(j, i)
				}
			}
		}
		cell := [2]int{column, row}
		grid[cell] = append(grid[cell], i)
	}

	state := make([]int, n)
	energy := func() int {
		total := 0
		for i, s := range state {
			total += price[5*i+s]
			for _, r := range rivals[5*i+s] {
				if r/5 < i && state[r/5] == r%5 {
					total += clash
				}
			}
		}
		return total
	}

	for i := range state {
		state[i] = number()
	}
	out := bufio.NewWriter(os.Stdout)
	defer out.Flush()
	before := energy()
	fmt.Fprintln(out, before)
	for q := number(); q > 0; q-- {
		i := number() - 1
		state[i] = number()
		after := energy()
		fmt.Fprintln(out, after-before)
		before = after
	}
}
