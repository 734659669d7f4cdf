package main

import (
	"bufio"
	"fmt"
	"math"
	"os"
	"strings"
)

func matches(h, s string) bool {
	for i := 0; i < len(h); i++ {
		if h[i] != '*' && h[i] != s[i] {
			return false
		}
	}
	return true
}

func main() {
	reader := bufio.NewReader(os.Stdin)
	var n, l, q int
	var pc, pm float64
	fmt.Fscan(reader, &n, &l, &q, &pc, &pm)
	bits, fit, all := make([]string, n), make([]int, n), 0
	for i := 0; i < n; i++ {
		fmt.Fscan(reader, &bits[i], &fit[i])
		all += fit[i]
	}
	for ; q > 0; q-- {
		var h string
		fmt.Fscan(reader, &h)
		m, sum := 0, 0
		for i, s := range bits {
			if matches(h, s) {
				m, sum = m+1, sum+fit[i]
			}
		}
		o, delta := l-strings.Count(h, "*"), max(len(strings.Trim(h, "*"))-1, 0)
		survives := 1 - pc*float64(delta)/float64(l-1)
		b := float64(sum) * float64(n) / float64(all) * survives * math.Pow(1-pm, float64(o))
		fmt.Printf("%d %d %d %.9f\n", m, o, delta, b)
	}
}
