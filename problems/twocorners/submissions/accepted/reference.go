// 2-SAT by propagation. Option 2i is label i in corner a, and option 2i+1 is it in corner b.
package main

import (
	"bufio"
	"fmt"
	"os"
	"strings"
)

type option struct{ corner, left, bottom, right, top int }

func (p option) overlaps(q option) bool {
	return p.left < q.right && q.left < p.right && p.bottom < q.top && q.bottom < p.top
}

// take takes an option with all that it forces, or nothing if that contradicts itself.
func take(first int, forces [][]int, taken []bool) bool {
	trial := []int{first}
	taken[first] = true
	for i := 0; i < len(trial); i++ {
		for _, q := range forces[trial[i]] {
			if taken[q^1] {
				for _, p := range trial {
					taken[p] = false
				}
				return false
			}
			if !taken[q] {
				taken[q] = true
				trial = append(trial, q)
			}
		}
	}
	return true
}

func main() {
	in := bufio.NewReader(os.Stdin)
	var n int
	fmt.Fscan(in, &n)
	var options []option
	for i := 0; i < n; i++ {
		var x, y, w, h, a, b int
		var name string
		fmt.Fscan(in, &x, &y, &w, &h, &a, &b, &name)
		for _, corner := range []int{a, b} {
			left, bottom := x-w*(corner%2), y-h*(corner/2)
			options = append(options, option{corner, left, bottom, left + w, bottom + h})
		}
	}

	// Taking p rules out each q that it overlaps, and so forces q's twin, q^1.
	forces := make([][]int, 2*n)
	for p := range options {
		for q := range options {
			if p/2 != q/2 && options[p].overlaps(options[q]) {
				forces[p] = append(forces[p], q^1)
			}
		}
	}
	taken := make([]bool, 2*n)
	var corners []string
	for p := 0; p < 2*n; p += 2 {
		if !(taken[p] || taken[p+1] || take(p, forces, taken) || take(p+1, forces, taken)) {
			fmt.Println("NO")
			return
		}
		chosen := options[p]
		if taken[p+1] {
			chosen = options[p+1]
		}
		corners = append(corners, fmt.Sprint(chosen.corner))
	}
	fmt.Println("YES")
	fmt.Println(strings.Join(corners, " "))
}
