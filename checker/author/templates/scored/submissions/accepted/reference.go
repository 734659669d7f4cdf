// Descent from the baseline: swap two jobs while that narrows the gap between the loads.
package main

import (
	"fmt"
	"strings"
)

func main() {
	var n, gap int
	fmt.Scan(&n)
	lengths, machines := make([]int, n), make([]int, n)
	for i := range lengths {
		fmt.Scan(&lengths[i])
		machines[i] = 1 + i%2
		gap += lengths[i] * (1 - i%2*2)
	}
	for improved := true; improved; {
		improved = false
		for i := range lengths {
			for j := range lengths {
				after := gap - 2*(lengths[i]-lengths[j])
				if machines[i] == 1 && machines[j] == 2 && after*after < gap*gap {
					machines[i], machines[j], gap, improved = 2, 1, after, true
				}
			}
		}
	}
	fmt.Println(strings.Trim(fmt.Sprint(machines), "[]"))
}
