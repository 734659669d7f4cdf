package main

import (
	"bufio"
	"fmt"
	"os"
)

type label struct{ x, y, w, h, a, b int }

// solve returns a corner for each label, or nil if they cannot be placed.
func solve(labels []label) []int {
	return nil // Your solution goes here.
}

func main() {
	in := bufio.NewReader(os.Stdin)
	var n int
	fmt.Fscan(in, &n)
	labels := make([]label, n)
	for i := range labels {
		l, name := &labels[i], ""
		fmt.Fscan(in, &l.x, &l.y, &l.w, &l.h, &l.a, &l.b, &name)
	}
	corners := solve(labels)
	if corners == nil {
		fmt.Println("NO")
		return
	}
	fmt.Println("YES")
	for _, corner := range corners {
		fmt.Print(corner, " ")
	}
	fmt.Println()
}
