// racingline's reference: annealing with bumps. Each step waits for the last, so one car drives.
package main

import (
	"bufio"
	"bytes"
	"fmt"
	"os"
)

const (
	widest   = 5     // gates in a move
	hotShare = 0.005 // the first threshold, as a share of the time from one gate to the next
)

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

func main() {
	var G, rounds, cars int
	var rng splitMix
	fmt.Fscan(in, &G, &rounds, &cars, &rng)
	line := bytes.Repeat([]byte{'k'}, G)
	time := lapTime(line)
	hot := hotShare * time / float64(G)
	var first, width, side int
	for used, helped := 1, false; used < rounds; {
		if !helped { // a move that helped is tried again
			first, width, side = rng.below(G), 1+rng.below(widest), 2*rng.below(2)-1
		}
		trial := bumped(line, first, width, side)
		helped = false
		if bytes.Equal(trial, line) { // against the edge of the road: not worth a lap
			continue
		}
		told := lapTime(trial)
		used++
		helped = told < time
		left := 1 - float64(used)/float64(rounds)
		if told-time <= hot*left*left {
			line, time = trial, told
		}
	}
}
