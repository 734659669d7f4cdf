// Divides by m = 0, which in Go gives NaN and no crash.
package main

import (
	"bufio"
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"
)

func mask(word string) uint64 {
	value, _ := strconv.ParseUint(word, 2, 64)
	return value
}

func main() {
	in := bufio.NewReader(os.Stdin)
	var n, l, q int
	var pC, pM float64
	var word string
	fmt.Fscan(in, &n, &l, &q, &pC, &pM)
	population, f := make([]uint64, n), make([]int64, n)
	var total int64
	for i := range population {
		fmt.Fscan(in, &word, &f[i])
		population[i] = mask(word)
		total += f[i]
	}
	for ; q > 0; q-- {
		fmt.Fscan(in, &word)
		fixed := mask(strings.NewReplacer("0", "1", "*", "0").Replace(word))
		ones := mask(strings.ReplaceAll(word, "*", "0"))
		var m, sum int64
		for i := range population {
			if population[i]&fixed == ones {
				m++
				sum += f[i]
			}
		}
		o := l - strings.Count(word, "*")
		delta := strings.LastIndexAny(word, "01") - strings.IndexAny(word, "01")
		survives := (1 - pC*float64(delta)/float64(l-1)) * math.Pow(1-pM, float64(o))
		fH, mean := float64(sum)/float64(m), float64(total)/float64(n)
		fmt.Printf("%d %d %d %.9f\n", m, o, delta, float64(m)*fH/mean*survives)
	}
}
