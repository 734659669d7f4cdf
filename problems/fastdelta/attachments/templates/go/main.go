package main

import (
	"bufio"
	"fmt"
	"os"
)

type place struct{ x, y, w, h int }
type move struct{ label, state int }

// solve returns the starting energy, then each move's change. Labels count from 0.
func solve(width, height int, places []place, states []int, moves []move) []int {
	return make([]int, 1+len(moves)) // Your solution goes here.
}

func main() {
	in, out := bufio.NewReader(os.Stdin), bufio.NewWriter(os.Stdout)
	defer out.Flush()
	var n, width, height, q int
	fmt.Fscan(in, &n, &width, &height)
	places, states := make([]place, n), make([]int, n)
	for i := range places {
		var name string
		fmt.Fscan(in, &places[i].x, &places[i].y, &places[i].w, &places[i].h, &name)
	}
	for i := range states {
		fmt.Fscan(in, &states[i])
	}
	fmt.Fscan(in, &q)
	moves := make([]move, q)
	for k := range moves {
		fmt.Fscan(in, &moves[k].label, &moves[k].state)
		moves[k].label--
	}
	for _, answer := range solve(width, height, places, states, moves) {
		fmt.Fprintln(out, answer)
	}
}
