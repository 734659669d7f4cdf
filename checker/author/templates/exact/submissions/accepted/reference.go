package main

import (
	"bufio"
	"fmt"
	"os"
)

func main() {
	in := bufio.NewReader(os.Stdin)
	var n, first, lowest int
	fmt.Fscan(in, &n)
	for step := 1; step <= n; step++ {
		var energy int
		fmt.Fscan(in, &energy)
		if step == 1 || energy < lowest {
			first, lowest = step, energy
		}
	}
	fmt.Println(first, lowest)
}
