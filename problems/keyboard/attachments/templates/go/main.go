package main

import (
	"bufio"
	"fmt"
	"os"
)

type key struct{ row, hand, finger, price int }

// arrange returns, for each key, the number of its letter, from 0.
func arrange(keys []key, counts []int, pairs [][]int) []int {
	on := make([]int, len(keys))
	for p := range on {
		on[p] = p // Valid, but earns nothing. Your search goes here.
	}
	return on
}

func main() {
	in := bufio.NewReader(os.Stdin)
	var k int
	fmt.Fscan(in, &k)
	keys, letters := make([]key, k), make([]string, k)
	for p := range keys {
		fmt.Fscan(in, &keys[p].row, &keys[p].hand, &keys[p].finger, &keys[p].price)
	}
	for a := range letters {
		fmt.Fscan(in, &letters[a])
	}
	rows := make([][]int, 1+k) // the counts, then the pairs
	for i := range rows {
		rows[i] = make([]int, k)
		for j := range rows[i] {
			fmt.Fscan(in, &rows[i][j])
		}
	}
	for _, a := range arrange(keys, rows[0], rows[1:]) {
		fmt.Println(letters[a])
	}
}
