package main

import (
	"bufio"
	"fmt"
	"os"
)

const (
	topRight = iota
	topLeft
	bottomRight
	bottomLeft
	hidden
)

type place struct{ x, y, w, h int }

// placeLabels returns a state for each place.
func placeLabels(places []place, W, H int) []int {
	states := make([]int, len(places))
	for i := range states {
		states[i] = hidden // Valid, but earns nothing. Your search goes here.
	}
	return states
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
	for _, s := range placeLabels(places, W, H) {
		fmt.Println(s)
	}
}
