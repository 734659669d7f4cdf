// Annealing from the centre line with the plainest move: one gate shifts by up to three letters.
package main

import (
	"bufio"
	"bytes"
	"fmt"
	"math"
	"os"
)

const hot, cold = 0.1, 0.001 // seconds

type splitMix uint64

func (s *splitMix) next() uint64 {
	*s += 0x9E3779B97F4A7C15
	z := uint64(*s)
	z = (z ^ z>>30) * 0xBF58476D1CE4E5B9
	z = (z ^ z>>27) * 0x94D049BB133111EB
	return z ^ z>>31
}

func (s *splitMix) below(n int) int { return int(s.next() % uint64(n)) }

func (s *splitMix) random() float64 { return float64(s.next()>>11) / (1 << 53) }

var in = bufio.NewReader(os.Stdin)

// lapTime asks the judge. Printing to os.Stdout is unbuffered, so there is nothing to flush.
func lapTime(line []byte) (time float64) {
	fmt.Printf("%s\n", line)
	fmt.Fscan(in, &time)
	return time
}

func onRoad(letter int) byte {
	if letter < 'a' {
		return 'a'
	} else if letter > 'u' {
		return 'u'
	}
	return byte(letter)
}

func main() {
	var G, budget int
	var rng splitMix
	fmt.Fscan(in, &G, &budget, &rng)
	line := bytes.Repeat([]byte{'k'}, G)
	time := lapTime(line)
	for used := 1; used < budget; used++ {
		trial, gate := append([]byte(nil), line...), rng.below(G)
		trial[gate] = onRoad(int(trial[gate]) + (1+rng.below(3))*(2*rng.below(2)-1))
		T := hot * math.Pow(cold/hot, float64(used)/float64(budget))
		if told := lapTime(trial); rng.random() < math.Exp((time-told)/T) {
			line, time = trial, told
		}
	}
}
