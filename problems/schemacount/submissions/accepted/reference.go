// A schema is two bit masks, so a match is one AND and one comparison.
package main

import (
	"bufio"
	"fmt"
	"math/bits"
	"os"
)

// masks returns a word's fixed positions and its ones.
func masks(word string) (fixed, ones uint64) {
	for _, symbol := range word {
		fixed, ones = fixed<<1, ones<<1
		if symbol != '*' {
			fixed |= 1
		}
		if symbol == '1' {
			ones |= 1
		}
	}
	return fixed, ones
}

func main() {
	in, out := bufio.NewReader(os.Stdin), bufio.NewWriter(os.Stdout)
	defer out.Flush()
	var n, l, q int
	var pC, pM float64
	fmt.Fscan(in, &n, &l, &q, &pC, &pM)
	population, f := make([]uint64, n), make([]int64, n)
	var word string
	var total int64
	for i := range population {
		fmt.Fscan(in, &word, &f[i])
		_, population[i] = masks(word)
		total += f[i]
	}

	// unmutated[o] = (1 − pM)^o. Products round alike in every language; powers need not.
	unmutated := []float64{1}
	for o := 0; o < l; o++ {
		unmutated = append(unmutated, unmutated[o]*(1-pM))
	}

	for ; q > 0; q-- {
		fmt.Fscan(in, &word)
		fixed, ones := masks(word)
		var m, sum int64
		for i, individual := range population {
			if individual&fixed == ones {
				m++
				sum += f[i]
			}
		}
		o, delta := bits.OnesCount64(fixed), 0
		if o > 0 {
			delta = bits.Len64(fixed) - 1 - bits.TrailingZeros64(fixed)
		}
		// In m · f(H) / f̄ the m cancels, which leaves nothing to divide by zero.
		selected := float64(int64(n)*sum) / float64(total)
		bound := selected * (1 - pC*float64(delta)/float64(l-1)) * unmutated[o]
		fmt.Fprintf(out, "%d %d %d %.9f\n", m, o, delta, bound)
	}
}
