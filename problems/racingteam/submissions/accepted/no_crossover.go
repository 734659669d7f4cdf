// A team without crossover: each round tries many bumps, and only the fastest child is kept.
package main

import (
	"bufio"
	"bytes"
	"fmt"
	"math"
	"os"
)

const widest = 5 // gates in a bump

type splitMix uint64

func (s *splitMix) next() uint64 {
	*s += 0x9E3779B97F4A7C15
	z := uint64(*s)
	z = (z ^ z>>30) * 0xBF58476D1CE4E5B9
	z = (z ^ z>>27) * 0x94D049BB133111EB
	return z ^ z>>31
}

func (s *splitMix) below(n int) int { return int(s.next() % uint64(n)) }

var in = bufio.NewReader(os.Stdin)

// lapTimes spends one round. Printing to os.Stdout is unbuffered, so there is nothing to flush.
func lapTimes(lines [][]byte) []float64 {
	fmt.Printf("%s\n", bytes.Join(lines, []byte(" ")))
	times := make([]float64, len(lines))
	for i := range times {
		fmt.Fscan(in, &times[i])
	}
	return times
}

func onRoad(letter int) byte {
	if letter < 'a' {
		return 'a'
	} else if letter > 'u' {
		return 'u'
	}
	return byte(letter)
}

// bumped is the line with neighbouring gates moved to one side by 1, 2, …, 2, 1 letters.
func bumped(line []byte, first, width, side int) []byte {
	line = append([]byte(nil), line...)
	for k := 0; k < width; k++ {
		gate, height := (first+k)%len(line), k+1
		if width-k < height {
			height = width - k
		}
		line[gate] = onRoad(int(line[gate]) + side*height)
	}
	return line
}

// mutant makes sure that at least one gate really moves.
func mutant(line []byte, rng *splitMix) []byte {
	for {
		trial := bumped(line, rng.below(len(line)), 1+rng.below(widest), 2*rng.below(2)-1)
		if !bytes.Equal(trial, line) {
			return trial
		}
	}
}

func main() {
	var G, rounds, cars int
	var rng splitMix
	fmt.Fscan(in, &G, &rounds, &cars, &rng)
	line, record := bytes.Repeat([]byte{'k'}, G), math.Inf(1)
	for round := 0; round < rounds; round++ {
		lines := make([][]byte, cars)
		for i := range lines {
			lines[i] = mutant(line, &rng)
		}
		for i, time := range lapTimes(lines) {
			if time < record {
				line, record = lines[i], time
			}
		}
	}
}
